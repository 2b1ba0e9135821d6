"""From all that was said about each entity to Terms: picks the language and the definition, and orders the rest."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache

from ontodef.errors import InputError, LimitError
from ontodef.ontology import limits
from ontodef.ontology.graph import Graph
from ontodef.ontology.identifiers import contract, expand, fragment, label_key
from ontodef.ontology.readers import vocabulary as v
from ontodef.ontology.readers.axioms import split_axioms
from ontodef.ontology.readers.collector import Annotation, Collector, Entry
from ontodef.ontology.readers.files import place
from ontodef.ontology.source import DEFINITION, Source
from ontodef.ontology.terms import Term
from ontodef.results import Notice
from ontodef.settings import GENERATED_MARK

_FOREIGN = 9  # the rank of a language that was not asked for
_DEFINING = frozenset({*v.DEFINITIONS, v.ELUCIDATION})


@dataclass(frozen=True, slots=True)
class ReadOptions:
    language: str = "en"
    definition_property: str | None = None  # an IRI, a CURIE or a label
    own_prefixes: tuple[str, ...] = ()
    mark: str = GENERATED_MARK


def assemble(collector: Collector, source: Source, options: ReadOptions) -> Graph:
    """Empties the collector as it goes, so that a large ontology is not held twice."""
    entries = collector.entries
    maker = TermMaker(collector.prefixes, options, _definition_properties(collector, source.file, options))
    terms, names, properties, aliases = [], {}, {}, {}
    for iri in list(entries):
        entry = entries.pop(iri)
        if entry.is_class and iri not in v.BUILT_IN_CLASSES:
            terms.append(maker.term(iri, entry))
        elif not entry.is_property and (label := maker.label(entry)):
            names[iri] = label
        if entry.is_property:
            properties[iri] = maker.label(entry) or collector.hints.pop(iri, "")
        for annotation in entry.annotations:
            if annotation[0] == v.ALTERNATIVE_ID or annotation[0] == v.SHORTHAND:
                aliases[annotation[1]] = iri
    graph = Graph(terms)
    for iri, hint in collector.hints.items():
        term = graph.get(iri)
        if iri not in properties and (term is None or term.label == fragment(iri)):
            names.setdefault(iri, hint)
    graph.source = replace(
        source,
        prefixes=collector.prefixes,
        own_prefixes=options.own_prefixes,
        names=names,
        properties=properties,
        aliases={name: iri for name, iri in aliases.items() if not graph.get(expand(name, collector.prefixes))}
        | collector.aliases,
        language=options.language,
        definition_property=_commonest(maker.properties_used, source.file) or maker.definition_properties[0],
        definition_language=_commonest(maker.languages_used, source.file) or None,
        reference_property=_commonest(maker.citations_used, source.file),
        warnings=(*collector.warnings, *maker.warnings(source.file)),
    )
    return graph


class TermMaker:
    """Makes Terms, and counts the habits that it sees in their definitions."""

    def __init__(self, prefixes: dict[str, str], options: ReadOptions, definition_properties: tuple[str, ...]) -> None:
        self.definition_properties = definition_properties
        self._prefixes = prefixes
        self._language = options.language
        self._marks = {GENERATED_MARK, options.mark}
        # Each count is kept by file, so that the main file's habits outweigh those of its imports.
        self.properties_used: dict[str | None, Counter[str]] = {}
        self.languages_used: dict[str | None, Counter[str]] = {}
        self.citations_used: dict[str | None, Counter[str]] = {}
        self._foreign_languages: Counter[str] = Counter()
        self._garbled: list[Term] = []

    def label(self, entry: Entry) -> str:
        labels = [annotation for annotation in entry.annotations if annotation[0] in v.LABELS and annotation[1].strip()]
        if len(labels) > 1:
            order = v.LABELS[::-1] if entry.is_concept else v.LABELS
            labels.sort(key=lambda a: (_label_rank(a[2], self._language), order.index(a[0]), a[1]))
        return " ".join(labels[0][1].split()) if labels else ""

    def term(self, iri: str, entry: Entry) -> Term:
        label = self.label(entry) or fragment(iri)
        definitions, exact, related, obsolete = [], set(), set(), False
        for annotation in entry.annotations:
            property_, value, tag, _ = annotation
            if property_ in self.definition_properties:
                definitions.append(annotation)
            elif tag and _rank(tag, self._language) == _FOREIGN:
                continue
            elif property_ in v.EXACT_SYNONYMS:
                exact.add(" ".join(value.split()))
            elif property_ in v.OTHER_SYNONYMS:
                related.add(" ".join(value.split()))
            elif property_ == v.DEPRECATED:
                obsolete = obsolete or value.strip().lower() in ("true", "1")
        if (longest := max(map(len, (label, *exact, *related)))) > limits.MAX_LABEL_LENGTH:
            raise LimitError(
                f"{place(entry.file, entry.line)}: a name of {iri} has {longest:,} characters; "
                f"the limit is {limits.MAX_LABEL_LENGTH:,}."
            )
        parents, relations, logical = split_axioms(iri, entry)
        texts, cited, generated = self._definition(entry, definitions) if definitions else ((), (), False)
        term = Term(
            iri,
            entry.id or contract(iri, self._prefixes),
            label,
            texts[0] if texts else None,
            parents,
            tuple(sorted(exact - {""})) if exact else (),
            tuple(sorted(related - {""})) if related else (),
            relations,
            logical,
            cited,
            generated,
            texts[1:],
            obsolete or v.OBSOLETE_PARENT in parents or iri == v.OBSOLETE_PARENT,
            entry.file,
            entry.line,
        )
        if "\ufffd" in label or (texts and "\ufffd" in texts[0]):
            self._garbled.append(term)
        return term

    def _definition(self, entry: Entry, found: list[Annotation]) -> tuple[tuple[str, ...], tuple[str, ...], bool]:
        """The definitions, best first; the sources of the first; and whether it is marked as generated."""
        usable = [a for a in found if a[1].strip() and _rank(a[2], self._language) != _FOREIGN]
        if not usable:
            self._foreign_languages.update(a[2] for a in found if a[1].strip())
            return (), (), False
        if len(usable) > 1:
            usable.sort(key=lambda a: (self.definition_properties.index(a[0]), _rank(a[2], self._language), a[1]))
        property_, text, tag, notes = usable[0]
        texts = (text.strip(),)
        if len(usable) > 1:
            notes = tuple(note for a in usable if a[:2] == (property_, text) for note in a[3])
            rivals = (a[1].strip() for a in usable if a[0] == property_ and a[2] in (tag, "") and a[0] != v.COMMENT)
            texts = tuple(dict.fromkeys((*texts, *rivals)))  # type: ignore[assignment]
        cited = [note for note in notes if note[0] in v.REFERENCES]
        generated = any(value in self._marks for _, value in notes)
        if not cited:  # many ontologies cite beside the definition and not on it
            cited = [a[:2] for a in entry.annotations if a[0] in v.REFERENCES and a[0] != v.XREF]
            generated = generated or any(value in self._marks for _, value in cited)
        _count(self.properties_used, entry.file, property_)
        _count(self.languages_used, entry.file, tag)
        if cited:
            _count(self.citations_used, entry.file, min(cited)[0])
        return texts, tuple(sorted({value for _, value in cited} - self._marks - {""})), generated

    def warnings(self, file: str | None) -> Iterator[Notice]:
        if self._garbled:
            first = self._garbled[0]
            yield Notice(
                "not-utf8",
                "warning",
                f"{place(first.file, first.line)}: {first.id} has a character that was not saved as UTF-8, shown as "
                f"\ufffd (classes affected: {len(self._garbled):,}). Save the file as UTF-8.",
            )
        if self._foreign_languages and not self.properties_used:
            tags = ", ".join(tag for tag, _ in self._foreign_languages.most_common(5))
            yield Notice(
                "other-language",
                "warning",
                f"{place(file, None)} has no definitions in {self._language!r}, but has some in: {tags}. "
                "Choose one with --language.",
            )


def _count(counts: dict[str | None, Counter[str]], file: str | None, key: str) -> None:
    if file not in counts:
        counts[file] = Counter()
    counts[file][key] += 1


def _commonest(counts: dict[str | None, Counter[str]], main_file: str | None) -> str | None:
    counter = counts.get(main_file) or sum(counts.values(), Counter())
    return max(sorted(counter), key=counter.__getitem__, default=None)


@cache
def _rank(tag: str, wanted: str) -> int:
    tag, wanted = tag.lower(), wanted.lower().replace("_", "-")
    if tag == wanted:
        return 0
    if tag.partition("-")[0] == wanted.partition("-")[0]:
        return 1
    return _FOREIGN if tag else 2


def _label_rank(tag: str, wanted: str) -> tuple[int, int, str]:
    """A label in another language is still better than an opaque id."""
    return _rank(tag, wanted), _rank(tag, "en"), tag


def _definition_properties(collector: Collector, file: str | None, options: ReadOptions) -> tuple[str, ...]:
    """The properties whose values are definitions, best first."""
    if options.definition_property:
        return with_elucidation(_property_named(collector, options.definition_property))
    classes = [entry for entry in collector.entries.values() if entry.is_class]
    own = [entry for entry in classes if entry.file == file] or classes
    defined = sum(not _DEFINING.isdisjoint([a[0] for a in entry.annotations]) for entry in own)
    usual = (*v.DEFINITIONS, v.ELUCIDATION)
    if defined * 10 <= len(own):
        for description in v.DESCRIPTIONS:
            described = sum(any(a[0] == description for a in entry.annotations) for entry in own)
            # A few comments are remarks. Only where many classes have one are they the definitions.
            if described > 10 * defined and (description != v.COMMENT or described * 3 >= len(own)):
                return (*usual, description)
    return usual if defined or not any(entry.is_concept for entry in own) else (v.SKOS + "definition", *usual)


def with_elucidation(definition_property: str) -> tuple[str, ...]:
    return (DEFINITION, v.ELUCIDATION) if definition_property == DEFINITION else (definition_property,)


def _property_named(collector: Collector, name: str) -> str:
    name = name.strip().removeprefix("<").removesuffix(">")
    used = Counter(a[0] for entry in collector.entries.values() if entry.is_class for a in entry.annotations)
    if name == "def":
        return DEFINITION
    if ":" in name and not re.search(r"\s", name):
        iri = expand(name, v.WELL_KNOWN | collector.prefixes)
        if iri in used or iri in collector.entries or iri in _DEFINING or iri in v.DESCRIPTIONS:
            return iri

    def names_of(iri: str) -> Iterable[str]:
        annotations = collector.entries[iri].annotations if iri in collector.entries else ()
        return (fragment(iri), *(a[1] for a in annotations if a[0] in v.LABELS))

    declared = [iri for iri, entry in collector.entries.items() if entry.is_property]
    for iri in (*(iri for iri, _ in used.most_common()), *declared):
        if label_key(name) in map(label_key, names_of(iri)):
            return iri
    commonest = ", ".join(contract(iri, v.WELL_KNOWN | collector.prefixes) for iri, _ in used.most_common(8))
    raise InputError(f"The definition property {name!r} is not in this ontology. Its classes use: {commonest}.")
