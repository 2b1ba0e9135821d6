"""Says what speaks for a candidate, in words that a curator can check."""

from collections.abc import Iterator

from ontodef.ontology.graph import Graph
from ontodef.ontology.terms import Term
from ontodef.placement.candidates import Candidates
from ontodef.placement.index import MEASURES
from ontodef.placement.patterns import Pattern

_MOST_REASONS = 3
_NEIGHBOURS_CITED = 8

_SAYINGS: dict[Pattern, str] = {
    "bare genus": "The definition opens with '{parent}'.",
    "genus": "The definition opens with a kind of '{parent}'.",
    "longest ending": "The label ends with '{parent}'.",
    "ending": "The label ends with '{parent}'.",
    "broader part": "It has the same label, but for a parent of '{through}'.",
    "analogy": "'{through}' is placed in the same way.",
    "words dropped": "It has the same label, less some words.",
    "synonym ending": "A name of this class ends with a name of '{parent}'.",
    "opening": "The label starts with '{parent}'.",
    "inside": "The label contains '{parent}'.",
    "mention": "The definition mentions '{parent}'.",
}


def reasons_for(graph: Graph, term: Term, iri: str, candidates: Candidates) -> tuple[str, ...]:
    reasons = list(dict.fromkeys([*_from_patterns(graph, iri, candidates), *_from_neighbours(graph, iri, candidates)]))
    reasons = reasons[:_MOST_REASONS] or ["Nothing in particular points to it."]
    return ("It is a parent already.", *reasons) if iri in term.parents else tuple(reasons)


def _from_patterns(graph: Graph, iri: str, candidates: Candidates) -> Iterator[str]:
    found = {match.pattern: match.through for match in reversed(candidates.matches.get(iri, []))}
    if "bare genus" in found or "genus" in found:
        found.pop("mention", None)
    for pattern, saying in _SAYINGS.items():
        if pattern in found:
            yield saying.format(parent=graph.terms[iri].label, through=graph.wording(found[pattern]))


def _from_neighbours(graph: Graph, iri: str, candidates: Candidates) -> Iterator[str]:
    by_rank = sorted((rank, other) for iris in candidates.neighbours for rank, other in enumerate(iris))
    similar = [graph.terms[other] for other in dict.fromkeys(other for _, other in by_rank)]
    if children := [other for other in similar if iri in other.parents]:
        yield f"It is the parent of similar classes: {_labels(children)}."
    elif grandchildren := [other for other in similar if not graph.children(iri).isdisjoint(other.parents)]:
        yield f"It is above similar classes: {_labels(grandchildren)}."
    for saying, iris in zip(MEASURES.values(), candidates.neighbours, strict=True):
        if iri in iris[:_NEIGHBOURS_CITED] and iri not in candidates.matches:
            yield saying
            break


def _labels(terms: list[Term]) -> str:
    return ", ".join(f"'{term.label}'" for term in terms[:2])
