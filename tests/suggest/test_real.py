"""What must hold of every answer, on ontologies in several styles."""

import re

import pytest

from ontodef import sdk

FILES = ["syntaxes/symp.obo", "syntaxes/oeo-physical.omn", "syntaxes/fibo-Debt.rdf", "train/cl-edit.owl.gz"]


@pytest.mark.parametrize("name", FILES)
def test_answers_are_well_formed_and_the_same_alone_or_in_a_batch(shared, name):
    ontology = sdk.load_ontology(shared / "data" / name)
    terms = sorted(term.iri for term in ontology)
    terms = terms[:: max(len(terms) // 40, 1)]
    suggestions = list(sdk.suggest_definitions(ontology, terms))
    holders = {term.definition: term.iri for term in ontology}
    for iri, suggestion in zip(terms, suggestions, strict=True):
        for one in (suggestion, *suggestion.alternatives):
            assert one.complete == ("…" not in one.text) and one.text.count("…") <= 2
            assert 0 <= one.confidence <= 1
            assert holders.get(one.text, iri) == iri
            assert not re.search(r"\b(an?|the) (that|which|of|and)\b|… …|  ", one.text), one.text
        assert iri not in [item.term for item in suggestion.evidence if item.role == "neighbour"]
    assert [sdk.suggest_definition(ontology, iri) for iri in terms[::3]] == suggestions[::3]
