"""Writes into Turtle, in the statement that describes the class."""

from collections.abc import Container, Mapping, Sequence

import pyoxigraph as ox

from ontodef.apply import reification
from ontodef.apply.edits import Edit, Layout
from ontodef.apply.turtle_text import Scope, Statement, Token, statements
from ontodef.apply.writer import XSD_STRING, Assertion, Found, NoPlaceError, literal, name_of, prefixed, rank_among
from ontodef.ontology.readers.vocabulary import RDF
from ontodef.ontology.source import Source


class TurtleWriter:
    def __init__(self, layout: Layout, source: Source, wanted: Container[str]) -> None:
        self._layout = layout
        self._statements: dict[str, list[Statement]] = {}
        self._axioms: dict[str, list[Found]] = {}
        for statement in statements(layout.plain):
            scope = statement.scope
            if (iri := scope.iri(statement.subject)) in wanted:
                self._statements.setdefault(iri, []).append(statement)
            elif not iri:
                about = {scope.iri(pair.predicate[0]): pair.objects[0] for pair in statement.pairs()}
                if not about.keys() >= {reification.SOURCE, reification.PROPERTY, reification.TARGET}:
                    continue
                if (iri := scope.iri(about[reification.SOURCE][0][0])) in wanted:
                    property_ = scope.iri(about[reification.PROPERTY][0][0])
                    found = _found(property_, statement.start, statement.end, about[reification.TARGET][0], scope)
                    self._axioms.setdefault(iri, []).append(found)

    def annotations(self, iri: str) -> Sequence[Found]:
        """Each spans its object alone, which may be one of a list."""
        return [
            _found(statement.scope.iri(pair.predicate[0]), run[0].start(), run[-1].end(), run[0], statement.scope)
            for statement in self._statements.get(iri, ())
            for pair in statement.pairs()
            for run in pair.objects
        ]

    def add(self, iri: str, assertion: Assertion) -> list[Edit]:
        if iri not in self._statements:
            raise NoPlaceError("no statement in this file opens with it")
        home = max(self._statements[iri], key=lambda statement: len(statement.tokens))
        scope, layout, pairs = home.scope, self._layout, home.pairs()
        siblings = [_found(scope.iri(p.predicate[0]), p.predicate.start(), 0, p.objects[0][0], scope) for p in pairs]
        rank = rank_among(siblings, assertion)
        value = _literal(assertion.text, assertion.language, assertion.typed, scope.prefixes)
        line = f"{name_of(assertion.property, scope.prefixes)} {value}"
        own_lines = [index for index, sibling in enumerate(siblings) if layout.opens_line(sibling.start)]
        if not own_lines:
            edit = layout.after(home.end, [f"{layout.indent(home.start)}{home.subject} {line} ."])
        elif rank == len(siblings) and home.tokens[-2][0] == ";" and layout.opens_line(home.tokens[-1].start()):
            edit = layout.before(home.tokens[-1].start(), [f"{layout.indent(siblings[own_lines[-1]].start)}{line} ;"])
        else:  # never after the last, whose stop would have to become a semicolon
            start = siblings[next((index for index in own_lines if index >= rank), own_lines[-1])].start
            edit = layout.before(start, [f"{layout.indent(start)}{line} ;"])
        return [edit, *self._new_axiom(iri, home, assertion)]

    def overwrite(self, iri: str, old: Found, assertion: Assertion) -> list[Edit]:
        home = next(statement for statement in self._statements[iri] if statement.end > old.end)
        value = _literal(assertion.text, assertion.language, assertion.typed, home.scope.prefixes)
        edits = [self._layout.instead(old.start, old.end, [value])]
        outdated = reification.repeating(old, self._axioms.get(iri, ()))
        for axiom in outdated:
            lines = _axiom(home, assertion) if assertion.notes and axiom is outdated[0] else []
            edits.append(self._layout.instead(axiom.start, axiom.end, lines))
        return edits if outdated else edits + self._new_axiom(iri, home, assertion)

    def _new_axiom(self, iri: str, home: Statement, assertion: Assertion) -> list[Edit]:
        place = reification.axiom_place(home.end, self._axioms.get(iri, ()), assertion)
        return [self._layout.after(place, ["", *_axiom(home, assertion)])] if assertion.notes else []


def _found(property_: str, start: int, end: int, token: Token, scope: Scope) -> Found:
    value = scope.value(token[0]) if token[0][0] in "\"'" else None
    if not isinstance(value, ox.Literal):
        return Found(property_, start, end)
    typed = value.datatype.value == XSD_STRING and token[0][-1] not in "\"'"
    return Found(property_, start, end, value.value, value.language or "", typed)


def _literal(text: str, language: str, typed: bool, prefixes: Mapping[str, str]) -> str:
    return literal(text, language, typed, prefixes).replace("\n", "\\n")


def _axiom(home: Statement, assertion: Assertion) -> list[str]:
    """Laid out as the OWL API does."""
    prefixes, typed = home.scope.prefixes, assertion.typed
    lines = [
        f"[ {prefixed(RDF + 'type', prefixes) or 'a'} {name_of(reification.AXIOM, prefixes)}",
        f"   {name_of(reification.SOURCE, prefixes)} {home.subject}",
        f"   {name_of(reification.PROPERTY, prefixes)} {name_of(assertion.property, prefixes)}",
        f"   {name_of(reification.TARGET, prefixes)} {_literal(assertion.text, assertion.language, typed, prefixes)}",
    ]
    previous = ""
    lines[:-1] = [f"{line} ;" for line in lines[:-1]]
    for property_, value in assertion.notes:
        name = name_of(property_, prefixes)
        lines[-1] += " ," if name == previous else " ;"
        lines.append(f"   {' ' * len(name) if name == previous else name} {_literal(value, '', typed, prefixes)}")
        previous = name
    return [*lines, " ] ."]
