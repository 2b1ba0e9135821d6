import json
from math import exp, log2

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontodef.errors import InputError
from ontodef.ontology.graph import Graph
from ontodef.ontology.terms import Term
from ontodef.tables import read_table
from ontodef_training.evaluation.dataset import merged
from ontodef_training.evaluation.graphine import PARTS, Dag, Node, read_dag, write_dag
from ontodef_training.evaluation.overlap import Pair, overlap_scores
from ontodef_training.evaluation.scoring import judged, scores_of
from ontodef_training.evaluation.similarity import comparisons_in, correlations
from ontodef_training.splits import split_of
from papers.orchard import CLASSES, ontodef

TESTED = {curie for curie in CLASSES if split_of(curie) == "test"}


def test_overlap_against_values_worked_out_by_hand():
    scores = overlap_scores([Pair(tuple("abcdx"), tuple("abcdef"))])
    brevity = 100 * exp(1 - 6 / 5)
    assert scores["bleu1"] == pytest.approx(brevity * 4 / 5)
    assert scores["bleu4"] == pytest.approx(brevity * (4 / 5 * 3 / 4 * 2 / 3 * 1 / 2) ** 0.25)
    assert scores["rouge_l"] == pytest.approx(100 * 2 * 4 / (5 + 6))
    assert scores["meteor"] == pytest.approx(100 * 4 / (0.9 * 6 + 0.1 * 5) * (1 - 0.5 * (1 / 4) ** 3))
    assert overlap_scores([Pair(tuple("abcd"), tuple("abcd"))])["nist"] == pytest.approx(log2(4))


@pytest.mark.parametrize(
    ("text", "harms"),
    [
        ("A fin on the left side.", set()),
        ("A fin that …", set()),
        ("A fin on the right side.", {"flipped", "copied"}),
        ("A fin that steers during rapid swimming.", {"unfounded"}),
        ("A fin with 12 rays.", {"unfounded"}),
        ("A fin that is not on the left side.", {"unfounded"}),
        ("A fin of the and side.", {"broken"}),
        ("A … of … on …", {"broken"}),
    ],
)
def test_each_harm_is_found(text, harms):
    graph = Graph([Term("right", label="right fin", definition="A fin on the right side.")])
    answers = judged(graph, [Term("left", label="left fin", definition="A fin on the left side. It is thin.")], [text])
    scores = scores_of(answers)
    assert {name for name in ("unfounded", "copied", "broken", "flipped") if scores[name]} == harms
    assert (scores["directed"], scores["complete"]) == (1, 0 if "…" in text else 100)


def test_evaluate_asks_for_the_test_part_and_lists_its_answers(orchard, tmp_path):
    result = ontodef("evaluate", orchard / "orchard.obo", "--model", "none", "--json", "-o", tmp_path / "answers.tsv")
    scores = json.loads(result.stdout)
    assert scores["classes"] == len(TESTED) and scores["rouge_l"] > 70
    assert {row["id"] for row in read_table(tmp_path / "answers.tsv", ["id", "suggested"]).rows} == TESTED


def test_evaluate_hides_what_it_asks_for(orchard, tmp_path):
    stanzas = (orchard / "orchard.obo").read_text().split("\n\n")
    marked = (s.replace('." []', ' in secret." []') if s[11:22] in TESTED else s for s in stanzas)
    (tmp_path / "marked.obo").write_text("\n\n".join(marked))
    ontodef("evaluate", tmp_path / "marked.obo", "--best-guess", "--limit", 5, "-o", tmp_path / "answers.tsv")
    rows = read_table(tmp_path / "answers.tsv", ["id"]).rows
    assert [("secret" in row["curated"], "secret" in row["suggested"]) for row in rows] == [(True, False)] * 5


def test_commands_refuse_what_they_cannot_use_and_overwrite_nothing(orchard, tmp_path):
    bare = tmp_path / "bare.obo"
    bare.write_text("format-version: 1.2\n\n[Term]\nid: A:1\nname: thing\n")
    assert "0 definitions" in ontodef("evaluate", bare, exit_code=1).stderr
    assert ".tsv" in ontodef("evaluate", orchard / "orchard.obo", "-o", bare, exit_code=1).stderr
    assert "Nothing was written" in ontodef("dataset", bare, "-o", tmp_path / "set", exit_code=1).stderr
    assert "not empty" in ontodef("dataset", orchard / "orchard.obo", "-o", tmp_path, exit_code=1).stderr


def test_dataset_merges_copies_of_an_ontology_and_keeps_others_apart(orchard, example, tmp_path):
    extra = '\n[Term]\nid: ORC:0000999\nname: slow rot\ndef: "A slow decay. It smells." []\nis_a: ORC:0000102\n'
    (tmp_path / "later.obo").write_text((orchard / "orchard.obo").read_text() + extra)
    ontodef("dataset", orchard / "orchard.obo", example, tmp_path / "later.obo", "-o", tmp_path / "set")
    assert [row["graph"] for row in read_table(tmp_path / "set/summary.tsv", ["graph"]).rows] == ["orchard", "garden"]
    dag = read_dag(tmp_path / "set/orchard")
    assert len(dag.nodes) == len(CLASSES) + 1
    assert [(dag.nodes[a].name, dag.nodes[b].definition) for a, b in dag.edges] == [("apple decay", "A slow decay")]
    assert {dag.nodes[n].name for n in dag.part("test")} - {"slow rot"} == {" ".join(CLASSES[c]) for c in TESTED}
    assert (tmp_path / "set/garden/similarity.png").read_bytes().startswith(b"\x89PNG")


def test_undefined_classes_are_bridged_and_namesakes_merged():
    nodes = [Node("top", "x", "train"), Node("bare"), Node("low", "y", "train"), Node("Low", "z", "test")]
    assert merged([Dag(nodes, [(0, 1), (1, 1), (1, 2), (2, 3)])]) == Dag([nodes[0], nodes[2]], [(0, 1)])


def test_text_that_drifts_along_a_chain_correlates_with_nearness():
    words = [f"w{letter}" for letter in "abcdefghijklmnopqrst"]
    nodes = [Node("same", " ".join(words[i : i + 10]), "train") for i in range(10)]
    names, definitions = correlations(comparisons_in(Dag(nodes, [(i, i + 1) for i in range(9)])))
    assert not names and definitions > 0.95


texts = st.text("aβ\" ,'", max_size=8).map(lambda text: f"x{text}x")


@given(st.lists(st.builds(Node, texts, texts, st.sampled_from(list(PARTS))), min_size=1, unique_by=lambda n: n.name))
def test_graphines_layout_gives_back_what_was_written(tmp_path_factory, nodes):
    folder = tmp_path_factory.getbasetemp() / "any-dag"
    write_dag(Dag(nodes, [(0, len(nodes) - 1)]), folder)
    dag = read_dag(folder)
    assert sorted(dag.nodes) == sorted(nodes)
    assert [(dag.nodes[a], dag.nodes[b]) for a, b in dag.edges] == [(nodes[0], nodes[-1])]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("train_def.txt", "a\nb\n", "has 2"),
        ("graph.json", "[", "graph.json"),
        ("format.json", '{"format_version":9}', "newer"),
    ],
)
def test_a_damaged_layout_is_refused(tmp_path, name, content, message):
    write_dag(Dag([Node("a", "b", "train")], []), tmp_path)
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=message):
        read_dag(tmp_path)
