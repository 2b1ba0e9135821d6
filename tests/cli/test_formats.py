"""Each format, read back by the program that it is written for."""

import io
import json
from dataclasses import replace
from pathlib import Path

import rdflib
from hypothesis import given, settings
from hypothesis import strategies as st

from cli.batches import AWKWARD, TOMATO_BED, answered, texts
from ontodef.batch.output import writer_for
from ontodef.ontology.readers.vocabulary import XREF
from ontodef.ontology.source import DEFINITION
from ontodef.tables import read_table

OBO = "http://purl.obolibrary.org/obo/"


def written(format_name, task, entries):
    out, left_out = io.StringIO(), {}
    writer_for(format_name, None)(out, task, entries, lambda entry, why: left_out.update({entry.suggestion.text: why}))
    return out.getvalue(), left_out


@given(st.lists(texts, max_size=4))
def test_tables_json_lines_and_the_page_hold_any_text(tmp_path_factory, definitions):
    path = tmp_path_factory.getbasetemp() / "any-text"
    task, entries = answered(path, definitions)
    expected = [(text, text) for text in definitions]
    for format_name in ("tsv", "csv"):
        path.write_bytes(written(format_name, task, entries)[0].encode())
        assert [(row["label"], row["definition"]) for row in read_table(path, ["id"]).rows] == expected
    records = map(json.loads, written("jsonl", task, entries)[0].splitlines())
    assert [(record["label"], record["text"]) for record in records] == expected
    data = written("html", task, entries)[0].partition('type="application/json">')[2].partition("<")[0]
    assert [(row["label"], row["text"]) for row in json.loads(data)["rows"]] == expected


@settings(max_examples=25)
@given(st.lists(texts | st.sampled_from([*AWKWARD, "A pool that …"]), max_size=3))
def test_kgcl_holds_a_text_exactly_or_reports_it(definitions):
    from kgcl_schema.grammar.parser import parse

    text, left_out = written("kgcl", *answered(Path("ex.obo"), definitions))
    kept = [(f"EX:{number}", text) for number, text in enumerate(definitions) if text not in left_out]
    assert [(change.about_node, change.new_value) for change in parse(text)] == kept
    assert set(left_out) == {text for text in definitions if set(text) & set("'\n\u2028…")}


def test_kgcl_from_the_command(ontodef, garden):
    garden.with_name("ids").write_text("tomato bed\nrose bed\nbillhook\n")
    result = ontodef("batch", garden, "--terms", garden.with_name("ids"), "-o", out := garden.with_name("out.kgcl"))
    assert out.read_text() == f"add definition '{TOMATO_BED}' to GARDEN:0000024\n"
    assert "because it has a gap: GARDEN:0000006" in result.stderr
    assert "because the class has a definition: GARDEN:0000021" in result.stderr


def test_robot_reads_the_templates(ontodef, robot, garden, tmp_path):
    garden.with_name("ontodef.toml").write_text('[apply]\nmark = "team:robot"\n')
    ontodef("batch", garden, "--under", "garden bed", "--under", "garden tool", "-o", tmp_path / "a.robot.csv")
    task, entries = answered(garden, AWKWARD)
    task.graph.source = replace(task.graph.source, definition_property="http://ex.org/def", definition_language="en")
    text, left_out = written("robot", task, entries)
    (tmp_path / "b.tsv").write_text(text, encoding="utf-8")
    assert set(left_out) == {text for text in AWKWARD if text[0] in "='-"}

    robot("template", "-t", tmp_path / "a.robot.csv", "-t", tmp_path / "b.tsv", "-o", tmp_path / "out.ttl")
    graph = rdflib.Graph().parse(tmp_path / "out.ttl")

    def values(iri):
        return {str(subject): value for subject, value in graph.subject_objects(rdflib.URIRef(iri))}

    assert values(DEFINITION) == {f"{OBO}GARDEN_0000024": rdflib.Literal(TOMATO_BED)}
    assert values("http://ex.org/def") == {
        f"{OBO}EX_{number}": rdflib.Literal(text, lang="en")
        for number, text in enumerate(AWKWARD)
        if text not in left_out
    }
    # An OBO ontology cites on the definition, and another beside it.
    ((axiom, mark),) = graph.subject_objects(rdflib.URIRef(XREF))
    assert (str(mark), str(graph.value(axiom, rdflib.OWL.annotatedTarget))) == ("team:robot", TOMATO_BED)
    marked = dict.fromkeys(values("http://ex.org/def"), rdflib.Literal("ontodef:generated"))
    assert values(rdflib.DCTERMS.source) == marked
