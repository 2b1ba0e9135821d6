"""Reads a whole file with another project's parser, as the set of all that it says."""

import hashlib
import re
from collections import Counter

import obonet
import pyhornedowl
import rdflib

from ontodef.ontology.readers.vocabulary import OWL, RDF

_HORNED = {".ofn": "ofn", ".omn": "omn", ".owx": "owx"}


def facts(path, suffix=None):
    """An annotation is (subject, property, text, its own annotations); anything else is opaque."""
    suffix = suffix or path.suffix
    if suffix == ".obo":
        return Counter(_obo_facts(path))
    if suffix in _HORNED:
        axioms = pyhornedowl.open_ontology_from_string(path.read_bytes().decode(), _HORNED[suffix]).get_axioms()
        return Counter(map(_horned_fact, axioms))
    return Counter(_rdf_facts(rdflib.Graph().parse(path, format="ttl" if suffix == ".ttl" else "xml")))


def added_lines(before, after):
    """Fails unless `after` is `before` with more lines."""
    old, added = iter(before.splitlines(keepends=True)), []
    wanted = next(old)
    for line in after.splitlines(keepends=True):
        if line == wanted:
            wanted = next(old, None)
        else:
            added.append(line)
    assert wanted is None, f"lost {wanted!r}"
    return added


def _obo_facts(path):
    def unescape(text):
        return re.sub(r"\\(.)", lambda match: "\n" if match[1] == "n" else match[1], text)

    graph = obonet.read_obo(path, ignore_obsolete=False)
    yield from map(repr, graph.graph.items())
    for name, tags in graph.nodes(data=True):
        yield from (repr((name, tag, value)) for tag, value in tags.items() if tag != "def")
        if match := re.fullmatch(r'"((?:[^"\\]|\\.)*)" \[(.*)\]', tags.get("def", "")):
            xref = "http://www.geneontology.org/formats/oboInOwl#hasDbXref"
            notes = frozenset((xref, unescape(value)) for value in re.split(r"(?<!\\), ", match[2]) if value)
            obo = "http://purl.obolibrary.org/obo/"
            yield obo + name.replace(":", "_"), obo + "IAO_0000115", unescape(match[1]), notes
        elif "def" in tags:
            yield repr((name, tags["def"]))


def _horned_fact(annotated):
    axiom = annotated.component
    if type(axiom).__name__ != "AnnotationAssertion" or not hasattr(axiom.ann.av, "literal"):
        return str(axiom), frozenset(map(str, annotated.ann))
    notes = frozenset((str(note.ap.first), getattr(note.av, "literal", str(note.av))) for note in annotated.ann)
    return str(axiom.subject), str(axiom.ann.ap.first), axiom.ann.av.literal, notes


def _rdf_facts(graph):
    def name(node):
        if not isinstance(node, rdflib.BNode):
            return str(node)
        parts = sorted(f"{key} {name(value)}" for key, value in graph.predicate_objects(node))
        return hashlib.sha1(repr(parts).encode()).hexdigest()

    notes = {}
    for axiom in graph.subjects(rdflib.RDF.type, rdflib.OWL.Axiom):
        triple = tuple(graph.value(axiom, rdflib.OWL[f"annotated{key}"]) for key in ("Source", "Property", "Target"))
        pairs = {(str(key), name(value)) for key, value in graph.predicate_objects(axiom)}
        notes.setdefault(triple, set()).update(pair for pair in pairs if not pair[0].startswith((OWL, RDF)))
    for triple in {*graph, *notes}:  # an axiom that has lost its triple shows too
        if (triple[0], rdflib.RDF.type, rdflib.OWL.Axiom) not in graph:
            yield *map(name, triple), frozenset(notes.get(triple, ()))
