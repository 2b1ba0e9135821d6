"""Requests for a class's likely parents."""

from itertools import islice

from ontodef.errors import InputError
from ontodef.ontology.drafts import resolve
from ontodef.ontology.load import as_ontology
from ontodef.ontology.ontology import graph_of
from ontodef.ontology.terms import Draft, Term
from ontodef.placement.results import ParentSuggestion


def suggest_parents(ontology: object, term: str | Term | Draft, *, limit: int = 5) -> tuple[ParentSuggestion, ...]:
    """Likely parents, best first, judged by the label, the exact synonyms and the definition.

    Its present parents get no advantage. The class itself, its descendants and obsolete classes are never suggested.
    """
    from ontodef.placement.ranking import label_encoder, rank_parents  # ONNX Runtime is slow to import
    from ontodef.placement.reasons import reasons_for

    if not isinstance(limit, int) or limit < 1:
        raise InputError(f"The limit must be a whole number from 1 up, not {limit!r}.")
    graph = graph_of(as_ontology(ontology))
    subject = resolve(graph, term)
    encoder = label_encoder(graph)
    with graph.lock:
        ranking = rank_parents(graph, subject, encoder)
        return tuple(
            ParentSuggestion(
                iri,
                graph.curie(iri),
                graph.terms[iri].label,
                score,
                reasons_for(graph, subject, iri, ranking.candidates),
            )
            for iri, score in islice(ranking.scores.items(), limit)
        )
