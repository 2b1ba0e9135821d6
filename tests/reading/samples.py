"""One invented ontology, as the OWL API saves it in each syntax, and helpers to read small ones."""

from dataclasses import replace
from pathlib import Path

from ontodef.ontology.load import load_bytes
from ontodef.ontology.ontology import graph_of

KITCHEN = Path(__file__).parent / "kitchen"
WRITABLE = ("obo", "ofn", "omn", "owl", "owx", "ttl")
OBO = "http://purl.obolibrary.org/obo/"
EX = "http://example.org/"

TURTLE = f"""@prefix : <{EX}> .
@prefix obo: <{OBO}> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix dcterms: <http://purl.org/dc/terms/> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""
MANCHESTER = f"Prefix: : <{EX}>\nPrefix: obo: <{OBO}>\nOntology: <{EX}o>\n"


def functional(body):
    return f"Prefix(:=<{EX}>)\nPrefix(obo:=<{OBO}>)\nOntology(<{EX}o>\n{body}\n)\n"


def rdf_xml(body, prologue="", attributes=""):
    return f"""{prologue}<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xml:base="{EX}"{attributes}
  xmlns:owl="http://www.w3.org/2002/07/owl#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#">
{body}
</rdf:RDF>
"""


def owl_xml(body):
    return (
        f'<Ontology xmlns="http://www.w3.org/2002/07/owl#" xml:base="{EX}" ontologyIRI="{EX}">\n{body}\n</Ontology>\n'
    )


def kit(number):
    return f"{OBO}KIT_{number:07}"


def read(content, **options):
    return load_bytes(content if isinstance(content, bytes) else content.encode(), "sample", **options)


def source_of(ontology):
    return graph_of(ontology).source


def classes(ontology):
    """Live and obsolete ones, without what depends on the file."""
    graph = graph_of(ontology)
    return {iri: replace(term, file=None, line=None) for iri, term in (graph.terms | graph.obsolete).items()}
