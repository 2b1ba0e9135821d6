"""Ranks the candidates with the shipped network."""

from dataclasses import dataclass

import numpy as np

from ontodef.granularity import shipped
from ontodef.granularity.encoder import Encoder, encoder_if_any
from ontodef.granularity.mlp import softmax
from ontodef.ontology.graph import Graph
from ontodef.ontology.terms import Term
from ontodef.placement.candidates import Candidates, candidates_for
from ontodef.placement.index import MAX_EMBEDDED_CLASSES, embed_labels


@dataclass(frozen=True, slots=True)
class Ranking:
    scores: dict[str, float]  # by IRI, best first; they add up to 1
    candidates: Candidates


def label_encoder(graph: Graph) -> Encoder | None:
    """The encoder, with the graph's labels embedded. None means ranking by wording alone."""
    encoder = encoder_if_any() if len(graph.terms) <= MAX_EMBEDDED_CLASSES else None
    if encoder:
        embed_labels(graph, encoder)
    return encoder


def rank_parents(graph: Graph, term: Term, encoder: Encoder | None, also: tuple[str, ...] = ()) -> Ranking:
    """As if the class had no parents. `also` are scored even if nothing points to them. Call it under `graph.lock`."""
    candidates = candidates_for(graph, term, encoder, also)
    if not candidates.iris:
        return Ranking({}, candidates)
    scores = softmax(shipped.run(shipped.PARENTS, candidates.features))
    return Ranking({candidates.iris[i]: float(scores[i]) for i in np.argsort(-scores, kind="stable")}, candidates)
