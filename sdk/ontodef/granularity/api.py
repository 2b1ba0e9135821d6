"""Granularity requests."""

import numpy as np

from ontodef.errors import InputError, LimitError
from ontodef.granularity.aligned import level_distribution
from ontodef.granularity.cache import Array
from ontodef.granularity.encoder import load_encoder
from ontodef.granularity.fitting import depth_distributions
from ontodef.granularity.results import Granularity, GranularityComparison, Scale
from ontodef.ontology.limits import MAX_NOTES_LENGTH
from ontodef.ontology.load import as_ontology
from ontodef.ontology.ontology import graph_of


def predict_granularity(text: str, ontology: object = None) -> Granularity:
    """How deep a sentence reads: its depth in the ontology, or without one, its level on a scale that many share.

    The first request about an ontology learns its depths, which is cached. Raises ModelError if the sentence encoder
    can be neither found nor downloaded.
    """
    scale, (distribution,) = _distributions([text], ontology)
    return Granularity(likeliest_level(distribution), tuple(distribution.tolist()), scale)


def compare_granularity(a: str, b: str, ontology: object = None) -> GranularityComparison:
    """The probability that `a` is finer than `b`. Swapping them gives the complement."""
    scale, distributions = _distributions([a, b], ontology)
    return GranularityComparison(probability_finer(*distributions), scale)


def likeliest_level(distribution: Array) -> int:
    return int(distribution.argmax()) + 1


def probability_finer(a: Array, b: Array) -> float:
    """A tie counts as half for each."""
    lead = a @ np.cumsum(b) - b @ np.cumsum(a)
    return float(np.clip(0.5 + lead / 2, 0, 1))


def _distributions(texts: list[str], ontology: object) -> tuple[Scale, list[Array]]:
    for text in texts:
        if not isinstance(text, str) or not text.strip():
            raise InputError(f"Expected a sentence, not {text!r:.80}.")
        if len(text) > MAX_NOTES_LENGTH:
            raise LimitError(f"The text has {len(text):,} characters; the limit is {MAX_NOTES_LENGTH:,}.")
    graph = None if ontology is None else graph_of(as_ontology(ontology))
    encoder = load_encoder()
    if graph is None:
        return "aligned", [level_distribution(text, encoder.embed(text)) for text in texts]
    return "ontology", depth_distributions(graph, texts, encoder)
