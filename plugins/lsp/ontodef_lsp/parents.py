"""Finds the classes whose label a user has begun to type after `is_a:` or a relation."""

import re
from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from ontodef.ontology.graph import Graph
from ontodef.ontology.identifiers import is_curie, is_iri, label_key
from ontodef.ontology.terms import Term
from ontodef_lsp.document import Document

MAX_CHOICES = 50

_KEY_LENGTH = 3
_WORD = re.compile(r"[^\W_]+")
_REFERENCE = re.compile(r"\s*(is_a|intersection_of|relationship|union_of|disjoint_from|equivalent_to):\s*")

_Entry = tuple[int, str, str]  # sorts the shortest label first; then its words, each after a space, and its IRI


class LabelWords:
    """An index from a word's first letters to the labels and exact synonyms that have such a word."""

    def __init__(self) -> None:
        self._entries: defaultdict[str, list[_Entry]] = defaultdict(list)
        self._sorted: set[str] = set()  # a list is sorted when it is first read, and kept so from then on

    def add(self, term: Term) -> None:
        for key, entry in _entries_of(term):
            if key in self._sorted:
                insort(self._entries[key], entry)
            else:
                self._entries[key].append(entry)

    def discard(self, term: Term) -> None:
        for key, entry in _entries_of(term):
            entries = self._in_order(key)
            del entries[bisect_left(entries, entry)]

    def matching(self, typed: str) -> Iterator[str]:
        """The classes in one of whose names each typed word begins a word. One may come more than once."""
        words = _words(typed)
        if words:
            rarest = min((word[:_KEY_LENGTH] for word in words), key=lambda key: len(self._entries.get(key, ())))
            starts = [f" {word}" for word in words]
            yield from (iri for _, name, iri in self._in_order(rarest) if all(start in name for start in starts))

    def _in_order(self, key: str) -> list[_Entry]:
        if key not in self._sorted:
            self._entries[key].sort()
            self._sorted.add(key)
        return self._entries[key]


def _words(text: str) -> list[str]:
    return _WORD.findall(label_key(text))


def _entries_of(term: Term) -> Iterator[tuple[str, _Entry]]:
    for name in {term.label, *term.synonyms}:
        words = _words(name)
        entry = (len(name), "".join(f" {word}" for word in words), term.iri)
        for key in {word[:length] for word in words for length in range(1, _KEY_LENGTH + 1)}:
            yield key, entry


def typed_label(document: Document, before_cursor: str) -> tuple[int, bool] | None:
    """The column at which a label is being typed, and whether it is a parent's. None where no class belongs."""
    match = _REFERENCE.match(before_cursor)
    if match is None or "!" in before_cursor:
        return None
    first = re.compile(r"(\S+)\s+").match(before_cursor, match.end())
    if match[1] == "relationship":
        return (first.end(), False) if first else None
    if match[1] == "intersection_of" and first and _is_relation(document, first[1]):
        return first.end(), False
    return match.end(), match[1] in ("is_a", "intersection_of")


def is_next_line(after_cursor: str) -> bool:
    """Whether the user is typing in front of a heading or a clause, which a completion must not overwrite."""
    return bool(re.match(r"\s*(?:\[|\w+:\s)", after_cursor))


def _is_relation(document: Document, word: str) -> bool:
    return document.declares_relation(word) or is_curie(word) or is_iri(word) or "_" in word


def choices(graph: Graph, typed: str, own_iri: str | None, as_parent: bool) -> list[Term]:
    """Shortest first. A class is never offered itself, nor as a parent one of its descendants."""

    def distinct() -> Iterator[Term]:
        seen = {own_iri}
        for iri in graph.index(LabelWords).matching(typed):
            if iri not in seen:
                seen.add(iri)
                if not (as_parent and own_iri and own_iri in graph.ancestors(graph.terms[iri])):
                    yield graph.terms[iri]

    with graph.lock:
        return list(islice(distinct(), MAX_CHOICES))
