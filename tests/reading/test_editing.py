"""Finding classes, and changing them in memory."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontodef import sdk
from ontodef.ontology.graph import Graph
from ontodef.ontology.ontology import graph_of
from ontodef.ontology.ownership import undefined_terms
from reading.samples import EX, KITCHEN, TURTLE, functional, kit, read


@pytest.fixture
def kitchen():
    return sdk.load_ontology(KITCHEN / "kitchen.obo")


@pytest.mark.parametrize(
    "name", [kit(2), f"<{kit(2)}>", "KIT:0000002", "kit:0000002", "KIT_0000002", " Pot ", "'pot'", "cooking pot"]
)
def test_a_class_answers_to_its_names(kitchen, name):
    assert kitchen.term(name).iri == kit(2)


@pytest.mark.parametrize("name", ["OEX:00000150", "OEX_00000150"])
def test_an_id_needs_no_declared_prefix(name):
    assert read(TURTLE + ':OEX_00000150 a owl:Class ; rdfs:label "energy" .').term(name).label == "energy"


def test_an_unknown_name_gets_the_closest_and_an_ambiguous_one_its_candidates(kitchen):
    with pytest.raises(sdk.TermError, match=r"Closest: steamer \(KIT:0000006\)"):
        kitchen.term("steemer")
    kitchen.put(sdk.Term("KIT:0000010", label="pot"))
    with pytest.raises(sdk.TermError, match=r"pot \(KIT:0000002\), pot \(KIT:0000010\)"):
        kitchen.term("pot")


def test_put_takes_ids_and_labels_and_remove_leaves_the_children(kitchen):
    wok = kitchen.put(sdk.Term("KIT:0000010", label="wok", parents=("pot", "KIT:0000008")))
    assert (wok.iri, wok.id, wok.parents) == (kit(10), "KIT:0000010", (kit(2), kit(8)))
    assert kitchen.term("wok") == wok
    kitchen.put(sdk.Term(wok.iri, label="deep wok", parents=("pot",)))
    kitchen.remove("pot")
    assert ("wok" in kitchen, "pot" in kitchen, kitchen.term("deep wok").parents) == (False, False, (kit(2),))


def test_a_put_that_fails_changes_nothing(kitchen):
    before = list(kitchen)
    with pytest.raises(sdk.TermError, match="No class 'cauldrun'"):
        kitchen.put(sdk.Term(kit(3), label="lid", parents=("cauldrun",)))
    assert list(kitchen) == before


def test_a_class_that_is_only_mentioned_belongs_to_the_missing_import():
    body = "Declaration(Class(:Tool)) SubClassOf(:Hook :Tool)"
    for imports, expected in (("", ["Hook", "Tool"]), (f"Import(<{EX}gone>)", ["Hook"])):
        assert [term.label for term in undefined_terms(graph_of(read(functional(imports + body))))] == expected


numbers = st.integers(1, 11)
edits = numbers | st.builds(
    sdk.Term,
    numbers.map(kit),
    label=st.sampled_from(["pot", "lid", "steel pot", "steel pan", "lidded pan"]),
    definition=st.sampled_from([None, "A pot that is made of steel.", "a pan with a lid", "TODO"]),
    parents=st.lists(numbers.map(kit), max_size=2).map(tuple),
    obsolete=st.sampled_from([False, False, True]),
)


@given(st.lists(edits, max_size=5))
def test_edits_give_the_suggestions_that_a_fresh_load_would(changes):
    edited = sdk.load_ontology(KITCHEN / "kitchen.obo")
    draft = sdk.Draft("steel lid")
    sdk.suggest_definition(edited, "lidded pot", model="none")  # makes the indexes
    for change in changes:
        if isinstance(change, sdk.Term):
            edited.put(change)
        elif kit(change) in edited:
            edited.remove(kit(change))
    graph = graph_of(edited)
    fresh = sdk.Ontology(Graph([*reversed(graph.terms.values()), *graph.obsolete.values()], graph.source))
    asked = [draft, *sorted(graph.terms)[::3]]
    assert list(sdk.suggest_definitions(edited, asked, model="none")) == list(
        sdk.suggest_definitions(fresh, asked, model="none")
    )
