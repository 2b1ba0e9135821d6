"""One indexed graph that many clients share, each seeing only its own edits.

A copy of GO for each client would cost hundreds of megabytes. Instead, whoever takes the graph's lock first swaps
the last reader's edits out and its own in, which costs as much as a few calls of `put`.
"""

from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from ontodef.ontology.drafts import normalised
from ontodef.ontology.graph import Graph
from ontodef.ontology.ownership import undefined_terms
from ontodef.ontology.terms import Term
from ontodef.settings import Settings
from ontodef_server.priority import Checkpoint, acquired, carry_on
from ontodef_server.weights import names_weight, term_weight

Vocabulary = dict[str, dict[str, str]]  # a field of Source -> entries to add to it


@dataclass(eq=False, slots=True)
class Edits:
    """Never changed once a handle has it, so that a call sees one state from start to end."""

    terms: dict[str, Term | None] = field(default_factory=dict)  # None: removed
    vocabulary: Vocabulary = field(default_factory=dict)
    weight: int = 0


@dataclass(frozen=True, slots=True)
class Change:
    vocabulary: Vocabulary
    remove: list[str]
    put: list[Term]


class Base:
    """An ontology as it was opened, with no edits."""

    def __init__(self, graph: Graph, settings: Settings, weight: int, terms: Mapping[str, Term] | None = None) -> None:
        self.source = graph.source
        self.terms: Mapping[str, Term] = graph.terms | graph.obsolete if terms is None else terms
        self.settings = settings
        self.weight = weight
        self._graph = graph
        self._shown = Edits()

    def copy_in(self, graph: Graph) -> "Base":
        """`graph` must hold the same classes."""
        return Base(graph, self.settings, self.weight, self.terms)

    def is_copy_of(self, other: "Base") -> bool:
        return self.terms is other.terms

    @contextmanager
    def showing(self, edits: Edits, checkpoint: Checkpoint = carry_on) -> Iterator[Graph]:
        with acquired(self._graph.lock, checkpoint):
            checkpoint()
            if edits is not self._shown:
                self._swap(edits)
            yield self._graph

    def edited(self, edits: Edits, change: Change) -> tuple[Edits, list[Term]]:
        """New edits with the change on top, and its classes as stored. If it fails, `edits` is as good as before."""
        vocabulary, weight = edits.vocabulary, edits.weight
        for kind, entries in change.vocabulary.items():
            old = vocabulary.get(kind, {})
            vocabulary = vocabulary | {kind: old | entries}
            weight += names_weight(entries) - names_weight({key: old[key] for key in entries if key in old})
        new, stored = Edits(dict(edits.terms), vocabulary, weight), []
        with self.showing(new) as graph:
            for name in change.remove:
                self._record(new, normalised(graph, Term(iri=name)).iri, None)
            for term in change.put:
                stored.append(normalised(graph, term))
                self._record(new, stored[-1].iri, stored[-1])
        return new, stored

    def _record(self, edits: Edits, iri: str, term: Term | None) -> None:
        old = edits.terms.get(iri)
        edits.weight += (term_weight(term) if term else 0) - (term_weight(old) if old else 0)
        if term or iri in self.terms:
            edits.terms[iri] = term
        else:
            edits.terms.pop(iri, None)
        self._set(iri, term)

    def _swap(self, edits: Edits) -> None:
        for iri in self._shown.terms.keys() | edits.terms.keys():
            self._set(iri, edits.terms.get(iri, self.terms.get(iri)))
        if edits.vocabulary is not self._shown.vocabulary:
            names: dict[str, Any] = {
                kind: ChainMap(entries, getattr(self.source, kind)) for kind, entries in edits.vocabulary.items()
            }
            self._graph.source = replace(self.source, **names) if names else self.source
        self._shown = edits

    def _set(self, iri: str, term: Term | None) -> None:
        if self._graph.get(iri) is term:
            return
        if term:
            self._graph.put(term)
        else:
            self._graph.remove(iri)


@dataclass(frozen=True, slots=True)
class View:
    """What one call sees."""

    base: Base
    edits: Edits

    @contextmanager
    def graph(self, checkpoint: Checkpoint = carry_on) -> Iterator[Graph]:
        """Every other user of this base waits while this is held, so `checkpoint` must not pause."""
        with self.base.showing(self.edits, checkpoint) as graph:
            yield graph

    def undefined_terms(self) -> list[Term]:
        """Chosen on a graph of its own, since that reads every class."""
        return undefined_terms(Graph(self.live_terms(), self.base.source))

    def live_terms(self) -> Iterable[Term]:
        """In the file's order, then the new ones. The graph's own order depends on what has been swapped in."""
        return (term for term in ({**self.base.terms, **self.edits.terms}).values() if term and not term.obsolete)
