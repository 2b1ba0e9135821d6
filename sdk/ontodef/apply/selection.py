"""Decides which rows may be written, and why the others may not."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from ontodef.apply.rows import Row
from ontodef.errors import InputError, TermError
from ontodef.ontology.graph import Graph
from ontodef.ontology.identifiers import label_key
from ontodef.ontology.lookup import find_term
from ontodef.ontology.terms import Term
from ontodef.text.faults import duplicate_key, has_gap, is_placeholder

_EXPLAINED_SKIPS = 20  # with more, the table is probably for another ontology
_TYPED_GAP = re.compile(r"(?:^|\s)\.{3,}(?:\s|$)")
_UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\ufffd-\uffff]")  # XML has no way to hold most of these
_SPREADSHEET_ERROR = re.compile(r"#(?:NAME\?|REF!|VALUE!|ERROR!|DIV/0!|NUM!|NULL!|N/A)|Err:\d+")


@dataclass(frozen=True, slots=True)
class Skip:
    row: Row
    reason: str


@dataclass(slots=True)
class Selection:
    chosen: dict[str, Row] = field(default_factory=dict)  # by the class's IRI
    skipped: list[Skip] = field(default_factory=list)
    present: int = 0  # rows that the ontology has already

    def skip(self, iri: str, reason: str) -> None:
        self.skipped.append(Skip(self.chosen.pop(iri), reason))


def select(graph: Graph, rows: Iterable[Row], may_replace: bool, mark: str) -> Selection:
    selection = Selection()
    by_class: defaultdict[str, list[Row]] = defaultdict(list)
    for row in rows:
        try:
            term = find_term(graph, row.name, with_closest=len(selection.skipped) < _EXPLAINED_SKIPS)
        except (TermError, InputError) as error:
            selection.skipped.append(Skip(row, str(error).removesuffix(".") if row.name else "it has no id"))
            continue
        if reason := _fault_of_text(row) or _fault_of_class(graph, term, row):
            selection.skipped.append(Skip(row, reason))
        else:
            by_class[term.iri].append(row)
    for iri, its_rows in by_class.items():
        term = graph.terms[iri]
        row = replace(its_rows[0], references=tuple({ref for row in its_rows for ref in row.references} - {mark}))
        if len({row.text for row in its_rows}) > 1:
            lines = ", ".join(str(row.line) for row in its_rows[:10])
            selection.skipped += [Skip(row, f"lines {lines} give this class different texts") for row in its_rows]
        elif term.definition == row.text and set(row.references) <= set(term.references):
            selection.present += 1
        elif reason := _fault_of_definition(term, row, may_replace):
            selection.skipped.append(Skip(row, reason))
        else:
            selection.chosen[iri] = row
    return selection


def skip_duplicates(graph: Graph, selection: Selection) -> None:
    """No two classes may end up with one text. A class whose row is skipped keeps its old one, hence the loop."""
    while twins := _twins(graph, selection.chosen):
        for iri, other in twins.items():
            selection.skip(iri, f"it has the same text as {graph.terms[other].id} ({graph.terms[other].label})")


def _twins(graph: Graph, chosen: Mapping[str, Row]) -> dict[str, str]:
    holders: defaultdict[str, list[str]] = defaultdict(list)
    for iri, term in graph.terms.items():
        if text := chosen[iri].text if iri in chosen else term.definition:
            holders[duplicate_key(text)].append(iri)
    groups = {iri: holders[duplicate_key(row.text)] for iri, row in chosen.items()}
    return {iri: group[group[0] == iri] for iri, group in groups.items() if len(group) > 1}


def _fault_of_text(row: Row) -> str | None:
    if has_gap(row.text) or _TYPED_GAP.search(row.text):
        return "its definition still has a gap"
    if broken := next(filter(_SPREADSHEET_ERROR.fullmatch, (row.text, *row.references)), None):
        return f"the spreadsheet turned a cell into {broken}"
    if is_placeholder(row.text):
        return f"{row.text!r} is a placeholder" if row.text else "its definition is empty"
    if odd := _UNWRITABLE.search(" ".join((row.text, *row.references))):
        return f"it has the unprintable character U+{ord(odd[0]):04X}"
    return None


def _fault_of_class(graph: Graph, term: Term, row: Row) -> str | None:
    if term.obsolete:
        return "the class is obsolete"
    if term.file != graph.source.file:
        return f"the module {term.file} declares it, so its definition belongs there or in that module's source"
    # Sorting one column of a sheet by itself gives every class another one's text.
    if label_key(row.label) != label_key(term.label) and (others := graph.labelled(row.label)):
        return f"its id is that of {term.label!r}, but its label is that of {graph.terms[min(others)].id}"
    return None


def _fault_of_definition(term: Term, row: Row, may_replace: bool) -> str | None:
    if term.definition is None:
        return None
    if may_replace:
        return "the class has several definitions; delete all but one" if term.extra_definitions else None
    if term.definition == row.text:
        return "the class has this definition, with other references; --replace writes over it"
    kind = f"the placeholder {term.definition!r}" if is_placeholder(term.definition) else "a definition"
    return f"the class has {kind}; --replace writes over it"
