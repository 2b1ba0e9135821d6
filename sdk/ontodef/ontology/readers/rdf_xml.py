"""RDF/XML. expat deals with entities, encodings and positions; pyoxigraph reads each top-level element."""

import pyoxigraph as ox

from ontodef.ontology.readers.collector import Collector, Header
from ontodef.ontology.readers.files import Input
from ontodef.ontology.readers.triples import TripleReader
from ontodef.ontology.readers.turtle import DEFAULT_BASE, add_quads, syntax_error_cause
from ontodef.ontology.readers.xml_tree import Element, XmlFile


def read_rdf_xml(source: Input, collector: Collector) -> Header:
    header, file = Header("rdf/xml"), XmlFile(source)
    reader = TripleReader(collector, header)
    opening = ""
    for element in file:
        if file.root.local_name != "RDF":
            raise source.broken(file.root.line, f"the root element is <{file.root.name}>, not <rdf:RDF> or <Ontology>")
        opening = opening or file.root.start_tag()
        try:
            add_quads(reader, quads_of(element, opening, file.root), element.line)
        except SyntaxError as error:
            raise source.broken(element.line, f"in this <{element.name}>: {syntax_error_cause(error)}") from error
    for name, base in file.root.attributes.items():
        if name.startswith("xmlns"):
            collector.add_prefix(name.partition(":")[2], base)
    collector.warnings += file.warnings()
    reader.finish()
    return header


def quads_of(element: Element, opening: str, root: Element) -> list[ox.Quad]:
    _flatten_markup(element)
    document = f"{opening}{element.xml()}</{root.name}>"
    return list(ox.parse(document, ox.RdfFormat.RDF_XML, base_iri=DEFAULT_BASE, lenient=True))


def _flatten_markup(node: Element) -> None:
    """Turns markup inside a literal into its text. Strict RDF/XML only allows it under parseType="Literal"."""
    for property_ in node.children:
        children = property_.children
        if not children:
            continue
        syntax = {key.rpartition(":")[2]: value for key, value in property_.attributes.items()}
        has_text = any(isinstance(item, str) and item.strip() for item in property_.content)
        if has_text or "datatype" in syntax or syntax.get("parseType") == "Literal":
            property_.content = [" ".join(property_.text.split())]
            property_.attributes = {key: value for key, value in property_.attributes.items() if key.startswith("xml")}
        else:
            for child in [property_] if syntax.get("parseType") == "Resource" else children:
                _flatten_markup(child)
