"""Turtle, N-Triples and JSON-LD, through pyoxigraph."""

import io
import re
from collections.abc import Iterable
from typing import IO, Any

import pyoxigraph as ox

from ontodef.ontology.readers.collector import Collector, Header
from ontodef.ontology.readers.files import Input
from ontodef.ontology.readers.literals import text_and_language
from ontodef.ontology.readers.nesting import check_json_nesting
from ontodef.ontology.readers.triples import Node, TripleReader

# For relative IRIs in a file that gives no base. It is not the file's path, so that moving the file renames nothing.
DEFAULT_BASE = "file:///ontology"


def read_turtle(source: Input, collector: Collector) -> Header:
    return _read(source, collector, Header("turtle"), ox.RdfFormat.TURTLE)


def read_n_triples(source: Input, collector: Collector) -> Header:
    return _read(source, collector, Header("n-triples"), ox.RdfFormat.TURTLE)  # of which it is a subset


def read_json_ld(source: Input, collector: Collector) -> Header:
    with source.text() as stream:
        check_json_nesting(stream.read(), source)
    return _read(source, collector, Header("json-ld"), ox.RdfFormat.JSON_LD)


def add_quads(reader: TripleReader, quads: Iterable[ox.Quad], line: int) -> None:
    for quad in quads:
        _add(reader, quad, line)


def syntax_error_cause(error: SyntaxError) -> str:
    cause = re.sub(r"^Parser error (?:at|between) [^:]*: ", "", error.msg)
    return "its @context is a URL, and ontodef never downloads" if "LoadDocumentCallback" in cause else cause[:300]


def _read(source: Input, collector: Collector, header: Header, rdf_format: ox.RdfFormat) -> Header:
    reader = TripleReader(collector, header)
    with source.binary() as stream:
        lines = _LineByLine(stream, source)
        quads = ox.parse(lines, rdf_format, base_iri=DEFAULT_BASE, lenient=True)  # type: ignore[arg-type]
        try:
            for quad in quads:
                _add(reader, quad, lines.number)
        except SyntaxError as error:
            raise source.broken(error.lineno or lines.number, syntax_error_cause(error)) from error
        except (MemoryError, ValueError) as error:  # a literal that never ends fills the parser's buffer
            raise source.broken(lines.number, str(error)) from error
    for prefix, base in quads.prefixes.items():
        collector.add_prefix(prefix, base)
    reader.finish()
    return header


def _add(reader: TripleReader, quad: ox.Quad, line: int) -> None:
    subject, value = _node(quad.subject), _node(quad.object)
    if isinstance(subject, str) and value is not None:
        reader.add(subject, quad.predicate.value, value, line)


def _node(term: object) -> Node | None:
    if isinstance(term, ox.NamedNode):
        return term.value
    if isinstance(term, ox.Literal):
        return text_and_language(term.value, term.datatype.value, term.language or "")
    return "_:" + term.value if isinstance(term, ox.BlankNode) else None


class _LineByLine(io.RawIOBase):
    """Hands the parser one line at a time, so that `number` is the line of the triple that it has just read."""

    def __init__(self, stream: IO[bytes], source: Input) -> None:
        self._lines = io.TextIOWrapper(stream, encoding="utf-8-sig", errors="replace")
        self._source = source
        self._pending = io.BytesIO()
        self.number = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if count := self._pending.readinto(buffer):
            return count
        line = self._lines.readline()
        self.number += bool(line)
        self._pending = io.BytesIO(line.encode())
        return self._pending.readinto(buffer)
