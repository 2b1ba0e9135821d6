"""Puts the depths of several ontologies on one scale, with the terms that they share as anchors."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from math import log1p
from statistics import median

import numpy as np

from ontodef.granularity.aligned import LEVEL_COUNT
from ontodef.granularity.depth import depths_of
from ontodef.ontology.graph import Graph
from ontodef.ontology.identifiers import label_key
from ontodef.ontology.terms import Term

_PULL_TO_ZERO = 1.0  # as strong as about two shared terms; it alone places an ontology that shares none

Anchors = dict[str, int]  # label -> depth


def anchors_of(graph: Graph) -> Anchors:
    """A label that two classes have is none. Nor is a class on its own, which is a stub of an import."""
    depths = depths_of(graph)
    return {
        label_key(term.label): depths[term.iri]
        for term in graph.terms.values()
        if len(graph.labelled(term.label)) == 1 and (depths[term.iri] > 1 or graph.children(term.iri))
    }


def offsets_of(ontologies: Sequence[Anchors]) -> list[int]:
    """What to add to each one's depths so that shared terms agree, by least squares. The middle offset is 0."""
    size = len(ontologies)
    normal, target = _PULL_TO_ZERO * np.eye(size), np.zeros(size)
    for (i, first), (j, second) in combinations(enumerate(ontologies), 2):
        if differences := [second[label] - first[label] for label in first.keys() & second.keys()]:
            weight, direction = log1p(len(differences)), np.eye(size)[i] - np.eye(size)[j]
            normal += weight * np.outer(direction, direction)
            target += weight * median(differences) * direction
    offsets = np.linalg.solve(normal, target)
    return [round(offset) for offset in offsets - np.median(offsets)]


def offset_against(anchors: Anchors, aligned: Sequence[Anchors], offsets: Sequence[int]) -> int:
    """For a further ontology, leaving the scale as it is."""
    differences = defaultdict(list)
    for other, offset in zip(aligned, offsets, strict=True):
        for label in anchors.keys() & other.keys():
            differences[label].append(other[label] + offset - anchors[label])
    return round(median(map(median, differences.values()))) if differences else 0


def aligned_level(graph: Graph, term: Term, offset: int) -> int:
    return min(max(depths_of(graph)[term.iri] + offset, 1), LEVEL_COUNT)
