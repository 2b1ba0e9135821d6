"""Every syntax, and every way to hand over an ontology, gives the same classes."""

import gzip
import io

import owlready2
import pytest
import rdflib

from ontodef.ontology.load import load_ontology
from ontodef.ontology.readers.vocabulary import XREF
from ontodef.ontology.terms import Expression, Term
from reading.samples import KITCHEN, OBO, classes, kit, read, source_of

HAS_LID = Expression("some", (kit(3),), OBO + "BFO_0000051")
POT = 'A utensil that is "deep", holds > 1 l & heats crème.'
SYNTAXES = {
    "obo": "obo",
    "ofn": "functional",
    "omn": "manchester",
    "owl": "rdf/xml",
    "owx": "owl/xml",
    "ttl": "turtle",
    "json": "obographs",
    "nt": "turtle",  # told apart only by a file's name
    "json-ld": "json-ld",
}


def term(number, label, definition=None, parents=(), **fields):
    return Term(kit(number), f"KIT:{number:07}", label, definition, tuple(map(kit, parents)), **fields)


EXPECTED = {
    expected.iri: expected
    for expected in (
        term(1, "utensil", "An object that is used to prepare food.", references=("KIT:cooks", "PMID:1")),
        term(2, "pot", POT, [1], synonyms=("cooking pot",), related_synonyms=("cauldron",), references=("KIT:cooks",)),
        term(3, "lid", None, [1]),
        term(4, "lidded pot", None, [2], logical_definition=(kit(2), HAS_LID)),
        term(5, "sieve", "A utensil that has a mesh.", [1], generated=True),
        term(6, "steamer", None, [2, 5], synonyms=("steam pot",), relations=(HAS_LID,)),
        term(7, "obsolete spit", obsolete=True),
        term(8, "pan", None, [9]),
        term(9, "skillet", None, [8]),
    )
}


def sample(suffix):
    if suffix in ("nt", "json-ld"):
        return rdflib.Graph().parse(KITCHEN / "kitchen.ttl").serialize(format=suffix, encoding="utf-8")
    return (KITCHEN / f"kitchen.{suffix}").read_bytes()


SAVED_AS = {
    "plain": lambda data: data,
    "gzip": gzip.compress,
    "bom and crlf": lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"),
    "cr": lambda data: data.replace(b"\n", b"\r"),
    "blank lines first": lambda data: data if data.startswith(b"<?xml") else b"\n \n" + data,
    "trailing spaces": lambda data: data.replace(b"\n", b" \t\n").rstrip(),
}


@pytest.mark.parametrize("saved_as", SAVED_AS)
@pytest.mark.parametrize("suffix", SYNTAXES)
def test_each_syntax_gives_the_same_classes(suffix, saved_as):
    ontology = read(SAVED_AS[saved_as](sample(suffix)))
    assert classes(ontology) == EXPECTED
    source = source_of(ontology)
    assert (source.syntax, source.iri, source.warnings) == (SYNTAXES[suffix], OBO + "kit.owl", ())
    assert (source.reference_property, source.cites_beside) == (XREF, False)
    assert source.properties[HAS_LID.property] == "has part"


@pytest.mark.parametrize("suffix", ["obo", "ofn", "omn", "owl", "owx", "ttl"])
def test_a_class_knows_its_file_and_line(suffix):
    path = KITCHEN / f"kitchen.{suffix}"
    lid = load_ontology(path).term("lid")
    assert lid.file == str(path)
    assert "0000003" in " ".join(path.read_text().split("\n")[lid.line - 1 : lid.line + 1])


def test_a_live_rdflib_graph_is_read_as_it_is_now():
    graph = rdflib.Graph().parse(KITCHEN / "kitchen.ttl")
    size = len(graph)
    assert classes(load_ontology(graph)) == EXPECTED
    graph.set((rdflib.URIRef(kit(3)), rdflib.RDFS.label, rdflib.Literal("cover")))
    assert load_ontology(graph).term(kit(3)).label == "cover"
    assert len(graph) == size


def test_a_live_owlready2_ontology_is_read_as_it_is_now():
    world = owlready2.World()
    live = world.get_ontology(OBO + "kit.owl").load(fileobj=io.BytesIO(sample("owl")), only_local=True)
    assert classes(load_ontology(live)) == EXPECTED
    with live:
        type("GlassLid", (world[kit(3)],), {})
    assert load_ontology(live).term("glass lid").parents == (kit(3),)
