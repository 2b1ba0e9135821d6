"""A label or a definition that another class has too."""

import re
import unicodedata
from collections.abc import Iterator

from ontodef.checks.codes import Fault
from ontodef.checks.phrasing import listed
from ontodef.ontology.graph import Graph, Groups, by_synonym
from ontodef.ontology.identifiers import fragment, label_key
from ontodef.ontology.terms import Term

_CAPITALISED_WORD = re.compile(r"^An?\b|\b[A-Z][a-z]{2,}\b")


def _spelling(text: str) -> str:
    """Ignores spacing and capitalised words, but keeps CD4+ from CD4-, and Co from CO."""
    text = " ".join(unicodedata.normalize("NFC", text).replace("_", " ").split())
    return _CAPITALISED_WORD.sub(lambda word: word[0].lower(), text).rstrip(". ")


def _by_definition() -> Groups:
    return Groups(lambda term: (_spelling(term.definition),) if term.definition else ())


def shared_definition(graph: Graph, term: Term) -> Iterator[Fault]:
    if others := graph.index(_by_definition)[_spelling(term.definition or "")] - {term.iri}:
        yield Fault("definition-shared", f"The definition is also that of {listed(graph, others)}.", others)


def shared_label(graph: Graph, term: Term) -> Iterator[Fault]:
    if term.label in (fragment(term.iri), term.id):  # it has no label
        return
    label = _spelling(term.label)
    twins = {iri for iri in graph.labelled(term.label) - {term.iri} if _spelling(graph.terms[iri].label) == label}
    if twins:
        yield Fault("label-duplicate", f"The label is also that of {listed(graph, twins)}.", twins)
    others = graph.index(by_synonym)[label_key(term.label)] - twins - {term.iri}
    if others := {iri for iri in others if label in map(_spelling, graph.terms[iri].synonyms)}:
        yield Fault("label-is-synonym", f"The label is an exact synonym of {listed(graph, others)}.", others)
