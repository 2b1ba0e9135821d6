"""A broken file gets its name, line and cause; one past a limit is refused."""

import bz2
import gzip

import pytest

from ontodef.errors import InputError, LimitError, OntologyError
from ontodef.ontology import limits
from ontodef.ontology.load import load_ontology
from reading.samples import EX, KITCHEN, MANCHESTER, TURTLE, functional, owl_xml, rdf_xml, read

DEEP = limits.MAX_NESTING + 5


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('[Term]\nid: EX:1\ndef: "Open [X:1]\n', "line 3: the definition's closing quote is missing"),
        ("[Term]\nname: hook\n", "line 1: this [Term] has no id"),
        ("[Term]\nid: EX:1\n\nid: EX:2\n", "line 4: a second id"),
        ("[Term]\nid: EX:1\n<<<<<<< HEAD\nname: a\n=======\nname: b\n>>>>>>> theirs\n", "line 3: a merge conflict"),
        (functional("SubClassOf(:A :B)\nSubClassOf(:A)"), "line 5: syntax error"),
        (functional("SubClassOf(:A nope:B)"), "line 4: "),
        (functional('AnnotationAssertion(rdfs:label :A "open)'), 'line 4: this " is never closed'),
        (functional("SubClassOf(:A :B)")[:-3], "cut short"),
        (MANCHESTER + "Class: A\n  SubClassOf:\n    p some some B\n", "line 6: syntax error, at 'B'"),
        (TURTLE + ":A a owl:Class\n:B a owl:Class .", "line 9: "),
        (TURTLE + ":A a nope:Class .", "line 8: The prefix nope: has not been declared"),
        (rdf_xml("<owl:Class>\n</owl:Clas>"), "line 4: broken XML at column 3: mismatched tag"),
        (rdf_xml("<owl:Class><rdfs:label>a & b</rdfs:label></owl:Class>"), "line 3: broken XML at column 27: a bare"),
        (rdf_xml("", '\n<?xml version="1.0"?>'), "line 2: XML allows nothing before <?xml"),
        (functional("SubClassOf(:A :B)\n" * 9000 + "<<<<<<< HEAD"), "line 9004: a merge conflict"),
        (rdf_xml("<owl:Class/>")[:-12], "cut short"),
        (owl_xml('<SubClassOf><Class IRI="A"/></SubClassOf>'), "line 2: "),
        ('{"graphs": [\n{"nodes": [,]}]}', "line 2: JSON is malformed"),
        ('{"graphs": [{"nodes": [{"lbl": "a"}]}]}', "missing required field `id`"),
        ('{"@context": "context.jsonld", "@id": "a:b"}', "never downloads"),
        ("", "the file is empty"),
        ("id\tlabel\n", "line 1: not an ontology"),
        ("<!DOCTYPE html>\n<html><body>Not found</body></html>", "a web page"),
        ("version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        ("[Term]".encode("utf-16"), "UTF-16"),
        (bz2.compress(b"[Term]"), "bzip2"),
        (gzip.compress((KITCHEN / "kitchen.obo").read_bytes())[:-20], "damaged or cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_a_broken_file(content, message):
    with pytest.raises(OntologyError, match=r"^sample") as raised:
        read(content)
    assert message in str(raised.value)


def test_what_is_no_file(tmp_path):
    with pytest.raises(OntologyError, match="No such file"):
        load_ontology(tmp_path / "gone.obo")
    with pytest.raises(OntologyError, match="Is a directory"):
        load_ontology(tmp_path)
    with pytest.raises(InputError, match="never downloads"):
        load_ontology("https://example.invalid/go.obo")
    with pytest.raises(InputError, match="not int"):
        load_ontology(5)


def test_a_broken_import_names_both_files(tmp_path):
    (tmp_path / "main.obo").write_text("import: part.obo\n[Term]\nid: EX:1\n")
    (tmp_path / "part.obo").write_text("[Term]\nname: hook\n")
    with pytest.raises(OntologyError, match=r"part.obo, line 1: .* imported by .*main.obo"):
        load_ontology(tmp_path / "main.obo")


def test_finding_no_classes_is_never_silent():
    assert [notice.code for notice in read(TURTLE).warnings] == ["no-classes"]


def nested(depth):
    step = "<ObjectComplementOf>", "</ObjectComplementOf>"
    rdf = "<owl:Class><owl:complementOf>" * depth, "</owl:complementOf></owl:Class>" * depth
    return [
        functional(f"SubClassOf(:A {'ObjectComplementOf(' * depth}:B{')' * depth})"),
        f"{MANCHESTER}Class: A SubClassOf: {'not (' * depth}B{')' * depth}",
        f"{TURTLE}:A rdfs:subClassOf {'[ owl:complementOf ' * depth}:B{']' * depth} .",
        owl_xml(f'<SubClassOf><Class IRI="A"/>{step[0] * depth}<Class IRI="B"/>{step[1] * depth}</SubClassOf>'),
        rdf_xml(
            f'<owl:Class rdf:about="A"><rdfs:subClassOf>{rdf[0]}<owl:Class rdf:about="B"/>{rdf[1]}'
            "</rdfs:subClassOf></owl:Class>"
        ),
    ]


@pytest.mark.parametrize("syntax", range(5))
def test_nesting(syntax):
    assert read(nested(limits.MAX_NESTING)[syntax]).term(EX + "A").relations[0].operator == "not"
    for depth in (DEEP, 5000):
        with pytest.raises(LimitError, match="nested more than 100 deep"):
            read(nested(depth)[syntax])


@pytest.mark.parametrize("content", ['{"graphs": [], "x": %s}', '{"@id": "a:b", "a:p": %s}'])
def test_nesting_in_json(content):
    with pytest.raises(LimitError, match="nested"):
        read(content % ("[" * 100_000 + "]" * 100_000))


def test_an_axiom_that_unfolds_without_end():
    levels = " ".join(f"_:n{i} owl:unionOf (_:n{i + 1} _:n{i + 1}) ." for i in range(40))
    with pytest.raises(LimitError, match="parts"):
        read(f"{TURTLE}:A rdfs:subClassOf _:n0 . {levels}")


def test_entities_that_unfold_without_end():
    entities = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(10))
    body = '<owl:Class rdf:about="A"><rdfs:label>&e10;</rdfs:label></owl:Class>'
    with pytest.raises(OntologyError, match="amplification"):
        read(rdf_xml(body, f'<!DOCTYPE rdf:RDF [<!ENTITY e0 "{"a" * 100}">{entities}]>'))


def test_label_length():
    assert len(read(f"[Term]\nid: EX:1\nname: {'a' * limits.MAX_LABEL_LENGTH}\n")) == 1
    with pytest.raises(LimitError, match=r"line 1: .* 20,001 characters"):
        read(f"[Term]\nid: EX:1\nname: {'a' * (limits.MAX_LABEL_LENGTH + 1)}\n")


def test_size_counts_after_unzipping(tmp_path):
    content = (KITCHEN / "kitchen.obo").read_bytes()
    assert len(read(gzip.compress(content), max_bytes=len(content))) == 8
    with pytest.raises(LimitError, match="after unzipping"):
        read(gzip.compress(content), max_bytes=len(content) - 1)
    with (huge := tmp_path / "huge.obo").open("wb") as sparse:
        sparse.truncate(limits.MAX_FILE_BYTES + 1)
    with pytest.raises(LimitError, match="over the limit"):
        load_ontology(huge)


def test_a_file_that_unzips_to_far_more_than_any_ontology_does():
    with pytest.raises(LimitError, match="200 times its size"):
        read(gzip.compress(b"[Term]\nid: EX:1\nname: " + b"a" * (limits.ZIP_RATIO_FROM_BYTES + 2**20)))
