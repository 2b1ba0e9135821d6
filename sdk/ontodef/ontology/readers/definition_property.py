"""Decides which annotation properties hold an ontology's definitions."""

from collections import Counter
from collections.abc import Iterator

from ontodef.errors import InputError
from ontodef.ontology.identifiers import contract, expand, fragment, label_key
from ontodef.ontology.readers import vocabulary as v
from ontodef.ontology.readers.collector import Collector
from ontodef.ontology.source import DEFINITION

USUAL = (*v.DEFINITIONS, v.ELUCIDATION)


def definition_properties(collector: Collector, main_file: str | None, asked_for: str | None) -> tuple[str, ...]:
    """Best first. The first is also where a new definition goes if there are none yet."""
    if asked_for:
        named = _property_named(collector, asked_for)
        return (DEFINITION, v.ELUCIDATION) if named == DEFINITION else (named,)
    classes = [entry for entry in collector.entries.values() if entry.is_class]
    own = [entry for entry in classes if entry.file == main_file] or classes
    defined = 0
    for entry in own:
        defined += any(annotation[0] in USUAL for annotation in entry.annotations)
        if defined * 10 > len(own):
            return USUAL
    for description in v.DESCRIPTIONS:
        described = sum(any(annotation[0] == description for annotation in entry.annotations) for entry in own)
        # A few comments are remarks. Only where many classes have one are they the definitions.
        if described > 10 * defined and (description != v.COMMENT or described * 3 >= len(own)):
            return (*USUAL, description)
    return (v.SKOS + "definition", *USUAL) if any(entry.is_concept for entry in own) else USUAL


def _property_named(collector: Collector, name: str) -> str:
    """`name` is an IRI, a CURIE, a label, an IRI's last part, or OBO's `def`."""
    name, entries = name.strip().removeprefix("<").removesuffix(">"), collector.entries
    prefixes = v.WELL_KNOWN | collector.prefixes
    used = Counter(annotation[0] for entry in entries.values() if entry.is_class for annotation in entry.annotations)
    iri = DEFINITION if name == "def" else expand(name, prefixes)
    if iri in used or iri in (*USUAL, *v.DESCRIPTIONS) or (iri in entries and entries[iri].is_property):
        return iri

    def names_of(iri: str) -> Iterator[str]:
        yield fragment(iri)
        yield from (label[1] for label in entries[iri].labels) if iri in entries else ()

    declared = [iri for iri, entry in entries.items() if entry.is_property]
    ranked = sorted(used, key=lambda iri: (-used[iri], iri))
    for iri in (*ranked, *declared):
        if label_key(name) in map(label_key, names_of(iri)):
            return iri
    commonest = ", ".join(contract(iri, prefixes) for iri in ranked[:8])
    raise InputError(
        f"The definition property {name!r} is not in this ontology."
        + (f" Its classes use: {commonest}." if commonest else "")
    )
