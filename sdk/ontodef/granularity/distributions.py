"""A sentence's distribution over levels, and what follows from it."""

import numpy as np

from ontodef.granularity.aligned import level_distribution
from ontodef.granularity.cache import Array
from ontodef.granularity.encoder import load_encoder
from ontodef.granularity.fitting import head_for, sentence_in
from ontodef.ontology.graph import Graph


def distribution_of(text: str, graph: Graph | None) -> Array:
    """Over the graph's depths, or else the aligned levels."""
    encoder = load_encoder()
    vector = encoder.embed(text)
    if graph is None:
        return level_distribution(text, vector)
    return head_for(graph, encoder).distribution(sentence_in(graph, text, vector))


def likeliest_level(distribution: Array) -> int:
    return int(distribution.argmax()) + 1


def probability_finer(a: Array, b: Array) -> float:
    """A tie counts as half for each."""
    size = max(len(a), len(b))
    a, b = np.pad(a, (0, size - len(a))), np.pad(b, (0, size - len(b)))
    lead = a @ np.cumsum(b) - b @ np.cumsum(a)
    return float(np.clip(0.5 + lead / 2, 0, 1))
