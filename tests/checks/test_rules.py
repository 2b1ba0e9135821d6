from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontodef import sdk
from ontodef.checks.codes import SEVERITIES


def codes(ontology, term):
    return [finding.code for finding in sdk.check_term(ontology, term, rules_only=True)]


def changed(ontology, label, /, **fields):
    return ontology.put(replace(ontology.term(label), **fields)).iri


def test_a_sound_ontology_lacks_only_its_missing_definitions(garden):
    found = {term.label: found for term in garden if (found := codes(garden, term.iri))}
    undefined = ("billhook", "apple tree leaf", "tomato bed", "decreased soil salinity")
    assert found == {label: ["definition-missing"] for label in undefined}


@pytest.mark.parametrize(
    ("label", "definition", "code"),
    [
        ("billhook", "  ", "definition-missing"),
        ("billhook", "TODO", "definition-placeholder"),
        ("billhook", "To be defined.", "definition-placeholder"),
        ("billhook", "A cutting tool that …", "definition-gap"),
        ("billhook", "A cutting tool that has … for hedges.", "definition-gap"),
        ("billhook", "A cutting tool that ...", "definition-gap"),
        ("billhook", "A cutting tool that has a toothed blade for thick branches.", "definition-shared"),
        ("billhook", "A billhook that has a hooked blade.", "definition-circular"),
        ("billhook", "A cutting tool that has a  hooked blade.", "stray-whitespace"),
        ("billhook", "A cutting tool that has a hooked blade. ", "stray-whitespace"),
        ("billhook", "A cutting tool that has a hooked\u200b blade.", "stray-whitespace"),
        ("billhook", "a cutting tool that has a hooked blade.", "style-capital"),
        ("billhook", "A cutting tool that has a hooked blade", "style-final-stop"),
        ("billhook", "A billhook is a cutting tool that has a hooked blade.", "style-opening"),
        ("billhook", "Cutting tool that has a hooked blade.", "style-opening"),
        ("billhook", "A garden bed that has a hooked blade.", "genus-not-ancestor"),
        ("apple tree leaf", "A root that is part of an apple tree.", "logical-definition-conflict"),
        ("apple tree leaf", "A leaf that is part of a tomato.", "logical-definition-conflict"),
        ("apple tree leaf", "A leaf that is not part of an apple tree.", "logical-definition-conflict"),
        ("decreased soil salinity", "A soil condition in which salinity is higher than usual.", "direction-conflict"),
        ("decreased soil salinity", "A soil condition with an increased salinity.", "direction-conflict"),
    ],
)
def test_each_fault_gives_its_code_alone(garden, label, definition, code):
    assert codes(garden, changed(garden, label, definition=definition, references=("PMID:1",))) == [code]


@pytest.mark.parametrize(
    ("label", "definition"),
    [
        ("billhook", "A garden tool that has a hooked blade."),
        ("billhook", "A cutting tool of size 1, 2, …, n."),
        ("billhook", "A cutting tool that has a hooked blade.  It lays hedges."),
        ("billhook", "A cutting tool that has a hooked blade. (Wikipedia)"),
        ("billhook", "A cutting tool that has a hooked blade. PMID:123"),
        ("billhook", "A rose or hedge cutter with a hooked blade."),
        ("apple tree leaf", "A leaf that is part of an apple tree and shades a tomato."),
        ("apple tree leaf", "A leaf that is part of a plant of the genus Malus."),
        ("decreased soil salinity", "A soil condition in which salinity is lower, after higher rainfall."),
    ],
)
def test_sound_definitions_raise_no_alarm(garden, label, definition):
    assert codes(garden, changed(garden, label, definition=definition, references=("PMID:1",))) == []


@pytest.mark.parametrize(
    ("label", "definition", "conflicts"),
    [
        ("upper floret", "A plant part that lies above the lower floret.", False),
        ("upper floret", "The lower floret of a spikelet.", True),
        ("receptor antagonist activity", "The activity that keeps the receptor agonist from binding.", False),
        ("positive regulation of growth", "Any process that decreases the rate of growth.", True),
        ("leaf hyperplasia", "A leaf hypoplasia in a young plant.", True),
    ],
)
def test_an_opposite_counts_only_if_it_is_said_of_the_same_thing(garden, label, definition, conflicts):
    assert ("direction-conflict" in codes(garden, sdk.Draft(label, definition=definition))) == conflicts


def test_a_direction_in_a_parents_name_is_no_conflict(garden):
    garden.put(sdk.Term("EX:1", label="lateral line"))
    garden.put(sdk.Term("EX:2", label="lateral line nucleus"))
    draft = sdk.Draft("medial nucleus", ["EX:2"], definition="A lateral line nucleus in the cerebellum.")
    assert codes(garden, draft) == []
    garden.put(sdk.Term("EX:3", label="medial line"))
    assert codes(garden, draft) == ["direction-conflict"]


def test_a_count_must_agree_with_the_logical_definition(garden):
    three = sdk.Expression("exactly", ("root",), "part of", 3)
    draft = sdk.Draft("clump", logical_definition=["plant", three], definition="A plant that has two roots.")
    assert codes(garden, draft) == ["logical-definition-conflict"]
    assert codes(garden, replace(draft, definition="A plant that has three roots.")) == []


def test_a_second_definition(garden):
    assert codes(garden, changed(garden, "rose", extra_definitions=("A shrub.",))) == ["definition-repeated"]


@pytest.mark.parametrize("references", [(), ("ontodef:generated",)])
def test_the_generated_mark_is_no_source(garden, references):
    assert codes(garden, changed(garden, "rose", references=references)) == ["source-missing"]


def test_habits_are_the_ontologys_own(garden):
    for term in garden:
        if term.definition:
            garden.put(replace(term, definition=term.definition.lower().rstrip("."), references=()))
    assert codes(garden, "rose") == []
    usual = changed(garden, "rose", definition="A plant that has thorns.")
    assert codes(garden, usual) == ["style-capital", "style-final-stop"]


def test_a_label_that_another_class_has(garden):
    changed(garden, "hedge shears", synonyms=("clippers",), related_synonyms=("scissors",))
    definition = "A cutting tool that is small."
    (twin,) = sdk.check_term(garden, sdk.Draft("Pruning  saw", definition=definition), rules_only=True)
    assert (twin.code, twin.severity, twin.related) == ("label-duplicate", "error", (garden.term("pruning saw").iri,))
    assert (twin.iri, twin.id, twin.line) == ("", "", None)
    assert codes(garden, sdk.Draft("clippers", definition=definition)) == ["label-is-synonym"]
    assert codes(garden, sdk.Draft("scissors", definition=definition)) == []


def test_findings_follow_edits_to_other_classes(garden):
    assert codes(garden, "rose") == []
    changed(garden, "tulip", definition=garden.term("rose").definition)
    assert codes(garden, "rose") == ["definition-shared"]
    garden.remove("tulip")
    assert codes(garden, "rose") == []


def test_imported_and_obsolete_classes_are_left_alone(garden):
    garden.put(sdk.Term("PO:0025034", label="imported leaf", definition="TODO"))
    assert codes(garden, "PO:0025034") == []
    assert codes(garden, replace(garden.term("billhook"), obsolete=True)) == []


def test_any_text_can_be_checked(garden):
    words = "a the is of that not increased lower left right leaf rose part hypo - ( ) . … 2 \t".split(" ")  # noqa: SIM905
    texts = st.text(max_size=30) | st.lists(st.sampled_from(words), max_size=12).map(" ".join)

    @given(texts.filter(str.strip), texts)
    def check(label, definition):
        draft = sdk.Draft(label, logical_definition=["leaf", ("part of", "rose")], definition=definition)
        found = codes(garden, draft)
        assert set(found) <= set(SEVERITIES)
        assert ("definition-missing" in found) == (not definition.strip())

    check()


def test_the_manual_lists_every_code_with_its_severity(example):
    manual = (example.parents[1] / "docs" / "checks.md").read_text(encoding="utf-8")
    assert [code for code, severity in SEVERITIES.items() if f"| `{code}` | {severity}" not in manual] == []


def test_real_faults_in_pato(shared):
    pato = sdk.load_ontology(shared / "data" / "syntaxes" / "pato-edit.obo")
    opposed = {term.label for term in pato if "direction-conflict" in codes(pato, term.iri)}
    assert opposed == {"increased radioactivity", "decreased radioactivity"}


def test_a_missing_import_excuses_a_genus_only_if_it_has_a_parent(garden):
    changed(garden, "garden entity", parents=("BFO:0000040",))
    stray = changed(garden, "rose", definition="A garden tool that has thorns.")
    assert codes(garden, stray) == ["genus-not-ancestor"]
    assert codes(garden, changed(garden, "rose", parents=("plant", "NCBITaxon:3764"))) == []
