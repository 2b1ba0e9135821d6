"""The classes that could be a class's parent, each described by numbers for the ranker.

The class's present parents are no input to these numbers, and neither is anything below it.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from math import log1p
from typing import get_args

import numpy as np

from ontodef.granularity.cache import Array
from ontodef.granularity.encoder import Encoder
from ontodef.granularity.mlp import softmax
from ontodef.ontology.graph import Graph
from ontodef.ontology.terms import Term
from ontodef.placement.index import MEASURES, Likeness
from ontodef.placement.patterns import Match, Pattern, matches_for
from ontodef.text.direction import Side, sides_taken
from ontodef.text.tokens import content_stems, words_of

_NEIGHBOURS = 24
_NEIGHBOURS_AS_CANDIDATES = 8
_LOOKALIKES = 12
_TEMPERATURE = 0.06
_PATTERNS = {pattern: column for column, pattern in enumerate(get_args(Pattern))}


@dataclass(frozen=True, slots=True)
class Candidates:
    iris: list[str]
    features: Array  # (candidates, features)
    matches: dict[str, list[Match]]
    neighbours: list[list[str]]  # the most similar classes by each measure, best first


def candidates_for(graph: Graph, term: Term, encoder: Encoder | None, also: tuple[str, ...] = ()) -> Candidates:
    """`also` are classes to describe even if nothing points to them. Call it under `graph.lock`."""
    likeness = graph.index(Likeness)
    excluded = self_and_descendants(graph, term.iri)
    similarities = likeness.similarities(term, encoder)
    similarities[:, [likeness.rows[iri] for iri in excluded if iri in likeness.rows]] = 0
    nearest = [_nearest(similarity, likeness.tie_breaks) for similarity in similarities]
    neighbours = [[likeness.iris[row] for row in rows] for rows in nearest]

    matches = defaultdict(list)
    for match in matches_for(graph, term, [graph.terms[iri] for iri in neighbours[0][:_LOOKALIKES]]):
        if match.through not in excluded:
            matches[match.iri].append(match)
    votes = [
        _votes(graph, iris, similarity[rows])
        for iris, similarity, rows in zip(neighbours, similarities, nearest, strict=True)
    ]
    proposed = {*matches, *also}
    for iris, (for_parents, for_grandparents) in zip(neighbours, votes, strict=True):
        proposed.update(iris[:_NEIGHBOURS_AS_CANDIDATES], for_parents)
        proposed.update(iri for iri, share in for_grandparents.items() if share > 0.05)
    iris = sorted(iri for iri in proposed - excluded if iri in graph.terms)
    if not iris:
        return Candidates([], np.zeros((0, 0), np.float32), {}, neighbours)

    children = [sorted(graph.children(iri) - excluded) for iri in iris]
    shares = np.array([[tally.get(iri, 0.0) for pair in votes for tally in pair] for iri in iris])
    own = _name(term.label)
    columns = [
        _likeness_features(likeness, similarities, iris, children),
        shares,
        np.log(shares + 1e-3) / 4 + 1,
        [_pattern_features(matches.get(iri, [])) for iri in iris],
        [_name_features(own, _name(graph.terms[iri].label)) for iri in iris],
        [
            (log1p(len(below)) / 2, not below, not graph.terms[iri].parents)
            for iri, below in zip(iris, children, strict=True)
        ],
    ]
    return Candidates(iris, np.hstack(columns).astype(np.float32), matches, neighbours)


def self_and_descendants(graph: Graph, iri: str) -> set[str]:
    found, queue = {iri}, [iri]
    while queue:
        new = graph.children(queue.pop()) - found
        found |= new
        queue += new
    return found


def _nearest(similarity: Array, tie_breaks: Array) -> Array:
    rows = np.flatnonzero(similarity > similarity.max(initial=0) / 4)
    order = -(similarity[rows] + tie_breaks[rows])
    best = np.argpartition(order, _NEIGHBOURS)[:_NEIGHBOURS] if len(rows) > _NEIGHBOURS else np.arange(len(rows))
    return rows[best[np.argsort(order[best])]]


def _votes(graph: Graph, neighbours: list[str], similarity: Array) -> tuple[dict[str, float], dict[str, float]]:
    """The share of the neighbours, by weight, that have each class as a parent, and as a grandparent."""
    for_parents: defaultdict[str, float] = defaultdict(float)
    for_grandparents: defaultdict[str, float] = defaultdict(float)
    weights = softmax(similarity / _TEMPERATURE).tolist() if neighbours else []
    for iri, weight in zip(neighbours, weights, strict=True):
        for parent in graph.terms[iri].parents:
            for_parents[parent] += weight
    for iri, weight in for_parents.items():
        for parent in graph.terms[iri].parents if iri in graph.terms else ():
            for_grandparents[parent] += weight
    return for_parents, for_grandparents


def _likeness_features(likeness: Likeness, similarities: Array, iris: list[str], children: list[list[str]]) -> Array:
    """By each measure: its own similarity, and its children's best, mean and least; then each against the best."""
    itself = similarities[:, [likeness.rows[iri] for iri in iris]]
    counts = np.array([len(below) for below in children])
    of_children = np.zeros((3, len(MEASURES), len(iris)))
    if counts.any():
        below = similarities[:, [likeness.rows[iri] for group in children for iri in group]]
        starts = (np.cumsum(counts) - counts)[counts > 0]
        of_children[:, :, counts > 0] = [
            np.maximum.reduceat(below, starts, axis=1),
            np.add.reduceat(below, starts, axis=1) / counts[counts > 0],
            np.minimum.reduceat(below, starts, axis=1),
        ]
    best = similarities.max(axis=1, keepdims=True)
    plain = np.concatenate([itself[None], of_children])  # (4, measures, candidates)
    relative = plain / np.maximum(best, 0.01)
    return np.vstack([*plain, *relative, np.repeat(best, len(iris), axis=1)]).T


def _pattern_features(matches: list[Match]) -> list[float]:
    counts = [0] * len(_PATTERNS)
    for match in matches:
        counts[_PATTERNS[match.pattern]] += 1
    return [log1p(count) for count in counts]


@dataclass(frozen=True, slots=True)
class _Name:
    stems: frozenset[str]
    sides: frozenset[Side]
    first: str
    last: str
    numbers: frozenset[str]


@lru_cache(maxsize=1 << 14)
def _name(label: str) -> _Name:
    words = words_of(label) or ("",)
    return _Name(content_stems(words), sides_taken(words), words[0], words[-1], frozenset(filter(str.isdigit, words)))


def _name_features(own: _Name, other: _Name) -> tuple[float, ...]:
    shared = len(own.stems & other.stems)
    return (
        shared / (len(own.stems) or 1),
        shared / (len(other.stems) or 1),
        other.stems < own.stems,
        other.stems >= own.stems,
        log1p(len(other.stems) - shared),
        log1p(len(own.stems) - shared),
        own.first == other.first,
        own.last == other.last,
        own.last.endswith(other.last) and own.last != other.last,
        any((axis, -sign) in own.sides for axis, sign in other.sides),
        bool(other.sides - own.sides),
        bool(other.sides & own.sides),
        bool(other.numbers - own.numbers),
    )
