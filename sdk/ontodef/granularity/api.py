"""Granularity requests. The models are imported on first use, since ONNX Runtime and the tokenizer load slowly."""

from ontodef.errors import InputError, LimitError
from ontodef.granularity.results import Granularity, GranularityComparison
from ontodef.ontology.graph import Graph
from ontodef.ontology.limits import MAX_NOTES_LENGTH
from ontodef.ontology.load import as_ontology
from ontodef.ontology.ontology import graph_of


def predict_granularity(text: str, ontology: object = None) -> Granularity:
    """How deep a sentence reads: its depth in the ontology, or without one, its level on a scale that many share.

    The first request about an ontology learns its depths, which is cached. Raises ModelError if the sentence encoder
    can be neither found nor downloaded.
    """
    from ontodef.granularity.distributions import distribution_of, likeliest_level

    _require_sentence(text)
    graph = _graph_if_any(ontology)
    distribution = distribution_of(text, graph)
    return Granularity(likeliest_level(distribution), tuple(distribution.tolist()), "ontology" if graph else "aligned")


def compare_granularity(a: str, b: str, ontology: object = None) -> GranularityComparison:
    """The probability that `a` is finer than `b`. Swapping them gives the complement."""
    from ontodef.granularity.distributions import distribution_of, probability_finer

    _require_sentence(a)
    _require_sentence(b)
    graph = _graph_if_any(ontology)
    probability = probability_finer(distribution_of(a, graph), distribution_of(b, graph))
    return GranularityComparison(probability, "ontology" if graph else "aligned")


def _graph_if_any(ontology: object) -> Graph | None:
    return None if ontology is None else graph_of(as_ontology(ontology))


def _require_sentence(text: str) -> None:
    if not isinstance(text, str) or not text.strip():
        raise InputError(f"Expected a sentence, not {text!r:.80}.")
    if len(text) > MAX_NOTES_LENGTH:
        raise LimitError(f"The text has {len(text):,} characters; the limit is {MAX_NOTES_LENGTH:,}.")
