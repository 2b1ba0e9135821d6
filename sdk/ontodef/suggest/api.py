"""The SDK's two suggesting functions."""

import os
from collections.abc import Iterable, Iterator
from itertools import islice

from ontodef.ontology.load import as_ontology
from ontodef.ontology.ontology import graph_of
from ontodef.ontology.ownership import undefined_terms
from ontodef.ontology.terms import Draft, Term
from ontodef.results import Suggestion
from ontodef.suggest.engine import engine_for

_LARGEST_BATCH = 64


def suggest_definition(
    ontology: object,
    term_iri: str | Term | Draft,
    *,
    best_guess: bool = False,
    model: str | os.PathLike[str] | None = None,
    device: str = "auto",
    raw: bool = False,
) -> Suggestion:
    """Suggest a definition for one class. Its present definition, if it has one, plays no part.

    `ontology` is a path, a loaded Ontology, a live owlready2 ontology or an rdflib Graph. `term_iri` is an IRI, a
    CURIE, a label or a Draft. `best_guess` fills every gap. `model` is an exported folder, "general" (the bundled
    one) or "none"; `device` is "auto", "cpu" or "cuda". `raw` gives the model's own words, unchecked.
    """
    return engine_for(model, device).suggest(graph_of(as_ontology(ontology)), [term_iri], best_guess, raw)[0]


def suggest_definitions(
    ontology: object,
    terms: Iterable[str | Term | Draft] | None = None,
    *,
    best_guess: bool = False,
    model: str | os.PathLike[str] | None = None,
    device: str = "auto",
    raw: bool = False,
) -> Iterator[Suggestion]:
    """Lazily suggest a definition for each of `terms`, or for each of the ontology's own classes that lacks one."""
    engine, graph = engine_for(model, device), graph_of(as_ontology(ontology))
    if terms is None:
        terms = [term.iri for term in undefined_terms(graph)]
    pending = iter([terms] if isinstance(terms, str | Term | Draft) else terms)

    def suggestions() -> Iterator[Suggestion]:
        size = 1  # the first answer comes at once, and later ones in ever larger batches
        while batch := list(islice(pending, size)):
            yield from engine.suggest(graph, batch, best_guess, raw)
            size = min(4 * size, _LARGEST_BATCH)

    return suggestions()
