"""Writes into OWL/XML, whose annotation assertions are sorted by subject and then by property."""

from collections.abc import Container, Sequence

from ontodef.apply.edits import Edit, Layout
from ontodef.apply.writer import XSD_STRING, Assertion, Found, prefixed, rank_among
from ontodef.apply.xml_text import XmlText, escaped
from ontodef.ontology.readers.owl_xml import operand_iris
from ontodef.ontology.readers.vocabulary import WELL_KNOWN
from ontodef.ontology.readers.xml_tree import Element
from ontodef.ontology.source import Source


class OwlXmlWriter:
    def __init__(self, layout: Layout, source: Source, wanted: Container[str]) -> None:
        self._layout, self._xml = layout, XmlText(layout, source.file)
        self._declared: dict[str, str] = {}
        self._annotations: dict[str, list[Found]] = {}
        self._subjects: dict[str, Element] = {}  # how the file names each class
        self._last_assertions: dict[str, int] = {}  # subject -> where its last one ends
        prefixes = dict(WELL_KNOWN)
        for element in self._xml.file:
            self._last = element
            if element.local_name == "Prefix":
                name = element.attributes.get("name", "")
                self._declared[name] = prefixes[name] = element.attributes.get("IRI", "")
            elif element.local_name == "AnnotationAssertion":
                property_, iri, *_ = operand_iris(element, prefixes, self._xml.file.root)
                self._last_assertions[iri] = self._xml.end(element)
                if iri in wanted:
                    self._annotations.setdefault(iri, []).append(self._found(property_, element))
                    self._subjects[iri] = element.children[-2]

    def annotations(self, iri: str) -> Sequence[Found]:
        return self._annotations.get(iri, ())

    def add(self, iri: str, assertion: Assertion) -> list[Edit]:
        siblings, lines = self.annotations(iri), self._axiom(iri, assertion)
        if rank := rank_among(siblings, assertion):
            return [self._layout.after(siblings[rank - 1].end, lines)]
        if siblings:
            return [self._layout.before(siblings[0].start, lines)]
        earlier = max((subject for subject in self._last_assertions if subject < iri), default="")
        return [self._layout.after(self._last_assertions.get(earlier) or self._xml.end(self._last), lines)]

    def overwrite(self, iri: str, old: Found, assertion: Assertion) -> list[Edit]:
        return [self._layout.instead(old.start, old.end, self._axiom(iri, assertion))]

    def _found(self, property_: str, element: Element) -> Found:
        value, span = element.children[-1], (element.start, self._xml.end(element))
        if value.local_name != "Literal":
            return Found(property_, *span)
        typed = value.attributes.get("datatypeIRI") == XSD_STRING
        return Found(property_, *span, value.text, value.attributes.get("xml:lang", ""), typed)

    def _axiom(self, iri: str, assertion: Assertion) -> list[str]:
        owl = self._last.name.removesuffix(self._last.local_name)
        indent, step = self._layout.indent(self._last.start), self._xml.step(self._last)

        def wrapped(name: str, inner: list[str]) -> list[str]:
            return [f"<{owl}{name}>", *(step + line for line in inner), f"</{owl}{name}>"]

        def named(property_: str) -> str:
            short = prefixed(property_, self._declared)
            name = f'abbreviatedIRI="{short}"' if short else f'IRI="{escaped(property_)}"'
            return f"<{owl}AnnotationProperty {name}/>"

        def literal(text: str, language: str = "") -> str:
            kind = f' xml:lang="{language}"' if language else f' datatypeIRI="{XSD_STRING}"' * assertion.typed
            return f"<{owl}Literal{kind}>{escaped(text)}</{owl}Literal>"

        subject = self._subjects[iri].xml() if iri in self._subjects else f"<{owl}IRI>{escaped(iri)}</{owl}IRI>"
        inner = [line for name, text in assertion.notes for line in wrapped("Annotation", [named(name), literal(text)])]
        inner += [named(assertion.property), subject, literal(assertion.text, assertion.language)]
        return self._xml.encoded([indent + line for line in wrapped("AnnotationAssertion", inner)])
