from dataclasses import replace

import pytest

from ontodef import sdk
from ontodef.ontology.graph import Graph
from ontodef.ontology.ontology import graph_of


@pytest.fixture(params=["encoder", "no_encoder"])
def either_way(request):
    request.getfixturevalue(request.param)


def labels(ontology, term, **options):
    return [parent.label for parent in sdk.suggest_parents(ontology, term, **options)]


@pytest.mark.parametrize(
    ("draft", "parent", "reason"),
    [
        (sdk.Draft("tomato leaf"), "leaf", "The label ends with 'leaf'."),
        (sdk.Draft("leek bed"), "garden bed", "It is the parent of similar classes"),
        (sdk.Draft("increased soil density"), "soil condition", "It is the parent of similar classes"),
        (sdk.Draft("sickle", definition="A cutting tool that is curved."), "cutting tool", "The definition opens"),
    ],
)
def test_the_likeliest_parent_and_why(garden, either_way, draft, parent, reason):
    first, *rest = sdk.suggest_parents(garden, draft)
    assert (first.label, first.id) == (parent, garden.term(parent).id)
    assert first.reasons[0].startswith(reason)
    scores = [suggestion.score for suggestion in (first, *rest)]
    assert scores == sorted(scores, reverse=True)
    assert 0 < sum(scores) <= 1 + 1e-9


def test_the_encoder_finds_a_parent_that_shares_no_word(garden, encoder):
    assert "plant" in labels(garden, sdk.Draft("daffodil"), limit=3)


def test_no_suggestion_makes_a_cycle_or_is_obsolete(garden, either_way):
    assert not {"leaf", "rose leaf", "tulip leaf"} & set(labels(garden, "leaf", limit=100))
    garden.put(replace(garden.term("leaf"), obsolete=True))
    assert "leaf" not in labels(garden, sdk.Draft("tomato leaf"), limit=100)


def test_present_parents_get_no_advantage(garden, either_way):
    placed = sdk.suggest_parents(garden, "tomato bed")
    garden.remove("tomato bed")
    new = sdk.suggest_parents(garden, sdk.Draft("tomato bed", ["rose"]))
    assert [parent.iri for parent in placed] == [parent.iri for parent in new]
    assert [parent.score for parent in placed] == pytest.approx([parent.score for parent in new], rel=1e-3)
    assert placed[0].reasons[0] == "It is a parent already."


def test_an_edited_ontology_answers_as_a_fresh_one(garden, either_way):
    draft = sdk.Draft("stone garden path")
    sdk.suggest_parents(garden, draft)
    garden.put(sdk.Term("GARDEN:99", label="garden path", parents=("garden entity",)))
    garden.remove("rose bed")
    fresh = sdk.Ontology(Graph(reversed(list(garden)), graph_of(garden).source))
    assert labels(garden, draft) == labels(fresh, draft)
    assert "garden path" in labels(garden, draft, limit=2)


def test_limits(garden, either_way):
    assert len(labels(garden, "rose leaf", limit=2)) == 2
    assert labels(sdk.Ontology(), sdk.Draft("leaf")) == []
    with pytest.raises(sdk.InputError, match="limit"):
        sdk.suggest_parents(garden, "rose leaf", limit=0)


def test_no_guess_about_a_sound_ontology(garden, either_way):
    assert [finding for term in garden for finding in sdk.check_term(garden, term) if finding.guess] == []


def test_a_misplaced_draft_is_shown_a_better_parent(garden, encoder):
    findings = sdk.check_term(garden, sdk.Draft("increased soil density", ["pruning saw"]))
    assert [(f.code, f.related) for f in findings if f.guess] == [
        ("better-parent", (garden.term("soil condition").iri,))
    ]


def test_a_definition_that_is_more_general_than_the_parents(garden, encoder):
    def codes(definition):
        return [
            f.code for f in sdk.check_term(garden, sdk.Draft("young rose leaf", ["rose leaf"], definition=definition))
        ]

    assert codes("A garden entity that is found outdoors.") == ["definition-too-general"]
    assert codes("A rose leaf that has not yet unfolded.") == []
