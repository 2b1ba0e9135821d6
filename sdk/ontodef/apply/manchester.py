"""Writes into Manchester syntax, in the `Annotations:` section of the class's frame."""

from collections.abc import Container, Sequence

from ontodef.apply.edits import Edit, Layout
from ontodef.apply.writer import LITERAL, Assertion, Found, NoPlaceError, found_with, literal, name_of, rank_among
from ontodef.ontology.readers.files import Input
from ontodef.ontology.readers.functional_text import full_iri
from ontodef.ontology.readers.manchester_text import ENTITY_FRAMES, Frame, annotations_of, frames, prefix_of
from ontodef.ontology.readers.vocabulary import WELL_KNOWN
from ontodef.ontology.source import Source

_STEP = "    "
_KEYWORD = "Annotations: "


class ManchesterWriter:
    def __init__(self, layout: Layout, source: Source, wanted: Container[str]) -> None:
        self._layout = layout
        self._declared: dict[str, str] = {}
        self._prefixes = dict(WELL_KNOWN)
        self._frames: dict[str, list[Frame]] = {}
        for frame in frames(layout.plain, Input(source.file or "")):
            if pair := prefix_of(frame):
                self._declared[pair[0]] = self._prefixes[pair[0]] = pair[1]
            elif frame.keyword in ENTITY_FRAMES and (iri := full_iri(frame.name, self._prefixes)) in wanted:
                self._frames.setdefault(iri, []).append(frame)

    def annotations(self, iri: str) -> Sequence[Found]:
        return [found for frame in self._frames.get(iri, ()) for found in self._annotations_in(frame)]

    def add(self, iri: str, assertion: Assertion) -> list[Edit]:
        homes = [frame for frame in self._frames.get(iri, ()) if frame.keyword == "Class:"]
        if not homes:
            raise NoPlaceError("it has no Class: frame in this file")
        frame = max(homes, key=lambda frame: len(frame.tokens))
        siblings = self._annotations_in(frame)
        # Never last, since the line above would need a comma.
        following = siblings[min(rank_among(siblings, assertion), len(siblings) - 1)] if siblings else None
        if following is None or not self._layout.opens_line(following.start):
            return [self._new_section(frame, assertion)]
        preceding = frame.tokens[[token.start for token in frame.tokens].index(following.start) - 1]
        *lines, last = self._item(assertion, self._indent(frame, following))
        return [self._layout.after(preceding.end, [*lines, last + ","])]

    def overwrite(self, iri: str, old: Found, assertion: Assertion) -> list[Edit]:
        frame = next(frame for frame in self._frames[iri] if frame.tokens[-1].end >= old.end)
        lines = self._item(assertion, self._indent(frame, old))
        if not self._layout.opens_line(old.start):
            return [self._layout.instead(old.start, old.end, lines)]
        lines = lines[bool(assertion.notes) :]
        edit = self._layout.instead(old.start, old.end, lines)
        indent = lines[0].removesuffix(lines[0].lstrip())
        return [Edit(self._layout.line_start(old.start), edit.end, indent + edit.text)]

    def _annotations_in(self, frame: Frame) -> list[Found]:
        tokens, prefixes = frame.tokens, self._prefixes
        return [
            found_with(
                full_iri(tokens[property_].text, prefixes),
                tokens[first].start,
                tokens[property_ + 1].end,
                LITERAL.match(tokens[property_ + 1].text),
                prefixes,
            )
            for first, property_ in annotations_of(frame)
        ]

    def _indent(self, frame: Frame, item: Found) -> str:
        """That of the item's property, since its own annotations are set further in."""
        property_ = frame.tokens[[token.end for token in frame.tokens].index(item.end) - 1]
        return self._layout.indent(property_.start)

    def _new_section(self, frame: Frame, assertion: Assertion) -> Edit:
        name, rest = frame.tokens[1], frame.tokens[2:]
        has_own_lines = bool(rest) and self._layout.opens_line(rest[0].start)
        indent = self._layout.indent(rest[0].start) if has_own_lines else self._layout.indent(name.start) + _STEP
        lines = [indent + _KEYWORD, *self._item(assertion, indent + _STEP)]
        if has_own_lines:
            return self._layout.before(rest[0].start, [*lines, indent])
        return self._layout.after(frame.tokens[-1].end, lines)

    def _item(self, assertion: Assertion, indent: str) -> list[str]:
        """Laid out as the OWL API does."""
        notes = [self._pair(property_, value, "", assertion.typed) for property_, value in assertion.notes]
        lines = [
            f"{indent}{_STEP}{' ' * len(_KEYWORD) if index else _KEYWORD}{note}{',' * (index + 1 < len(notes))}"
            for index, note in enumerate(notes)
        ]
        own = indent + self._pair(assertion.property, assertion.text, assertion.language, assertion.typed)
        return [indent, *lines, own] if notes else [own]

    def _pair(self, property_: str, text: str, language: str, typed: bool) -> str:
        return (
            f"{name_of(property_, self._declared).removeprefix(':')} {literal(text, language, typed, self._declared)}"
        )
