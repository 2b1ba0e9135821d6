"""Generated ontologies read back as they were written, and damaged ones never crash a reader."""

import contextlib

import pytest
import rdflib
from hypothesis import given, settings
from hypothesis import strategies as st
from rdflib import OWL, RDF, RDFS

from ontodef.errors import OntodefError
from ontodef.ontology.readers.obo_lines import def_line, escape_prose
from ontodef.ontology.source import DEFINITION
from reading.samples import KITCHEN, MANCHESTER, functional, kit, read

MARKS = [*"\"'\\\n\t!{}[]()<>#,:;&=@ ", "Class:", "[Term]", "é", "\U0001f372", "\u2028"]
texts = st.lists(st.sampled_from(MARKS) | st.text("abn", min_size=1, max_size=3), max_size=8).map("".join)
words = texts.map(lambda text: " ".join(f"a{text}".split()))
ontologies = st.lists(
    st.tuples(words, texts.map(lambda text: f"A{text}".strip()), st.sets(st.integers(0, 4))), min_size=1, max_size=4
)


def quoted(text):
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def as_obo(entries):
    return "".join(
        f"[Term]\nid: KIT:{n:07}\nname: {escape_prose(label)}\n{def_line(text)}\n"
        + "".join(f"is_a: KIT:{parent:07}\n" for parent in parents)
        for n, (label, text, parents) in enumerate(entries)
    )


def as_functional(entries):
    return functional(
        "".join(
            f"Declaration(Class(<{kit(n)}>)) AnnotationAssertion(rdfs:label <{kit(n)}> {quoted(label)})\n"
            f"AnnotationAssertion(obo:IAO_0000115 <{kit(n)}> {quoted(text)})\n"
            + "".join(f"SubClassOf(<{kit(n)}> <{kit(parent)}>)" for parent in parents)
            for n, (label, text, parents) in enumerate(entries)
        )
    )


def as_manchester(entries):
    return MANCHESTER + "".join(
        f"Class: <{kit(n)}>\n Annotations: rdfs:label {quoted(label)}, obo:IAO_0000115 {quoted(text)}\n"
        + "".join(f" SubClassOf: <{kit(parent)}>\n" for parent in parents)
        for n, (label, text, parents) in enumerate(entries)
    )


def by_rdflib(rdf_format):
    def write(entries):
        graph = rdflib.Graph()
        for n, (label, text, parents) in enumerate(entries):
            says = [(RDF.type, OWL.Class), (RDFS.label, rdflib.Literal(label))]
            says += [(rdflib.URIRef(DEFINITION), rdflib.Literal(text))]
            for pair in says + [(RDFS.subClassOf, rdflib.URIRef(kit(parent))) for parent in parents]:
                graph.add((rdflib.URIRef(kit(n)), *pair))
        return graph.serialize(format=rdf_format)

    return pytest.param(write, id=rdf_format)


@pytest.mark.parametrize("write", [as_obo, as_functional, as_manchester, *map(by_rdflib, ["xml", "turtle", "nt"])])
@given(entries=ontologies)
def test_what_is_written_is_read(write, entries):
    found = {term.iri: (term.label, term.definition, set(term.parents)) for term in read(write(entries))}
    assert found == {
        kit(n): (label, text, set(map(kit, parents - {n}))) for n, (label, text, parents) in enumerate(entries)
    }


@given(references=st.sets(words, max_size=3))
def test_obo_references_survive(references):
    assert set(read(f"[Term]\nid: EX:1\n{def_line('A.', references)}").term("EX:1").references) == references


@pytest.mark.parametrize("path", sorted(KITCHEN.iterdir()), ids=lambda path: path.suffix)
@settings(max_examples=100)
@given(
    where=st.floats(0, 1), cut=st.sampled_from([0, 1, 7, 60, 10**6]), put=texts.map(str.encode) | st.binary(max_size=3)
)
def test_damage_gives_classes_or_a_message(path, where, cut, put):
    content = path.read_bytes()
    at = int(where * len(content))
    with contextlib.suppress(OntodefError):
        ontology = read(content[:at] + put + content[at + cut :])
        assert len(ontology) or ontology.warnings
