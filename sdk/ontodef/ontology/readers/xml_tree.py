"""Streams an XML file's top-level elements, with their positions. Internal entities work; external ones never load."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.parsers import expat
from xml.sax.saxutils import escape

from ontodef.ontology import limits
from ontodef.ontology.readers.files import Input
from ontodef.results import Notice

_DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]*?encoding\s*=\s*["']([\w.-]+)""")
_IN_ATTRIBUTES = {'"': "&quot;", "\n": "&#10;", "\r": "&#13;", "\t": "&#9;"}


@dataclass(slots=True)
class Element:
    """Names keep their prefix. `start` and `close` are the byte offsets of the start tag and of the end tag."""

    name: str
    attributes: dict[str, str]
    line: int
    start: int
    close: int = 0  # for `<empty/>`, the offset after it
    content: list["str | Element"] = field(default_factory=list)

    @property
    def local_name(self) -> str:
        return self.name.rpartition(":")[2]

    @property
    def children(self) -> list["Element"]:
        return [item for item in self.content if not isinstance(item, str)]

    @property
    def text(self) -> str:
        return "".join([item if isinstance(item, str) else item.text for item in self.content])

    def start_tag(self) -> str:
        attributes = "".join([f' {key}="{escape(value, _IN_ATTRIBUTES)}"' for key, value in self.attributes.items()])
        return f"<{self.name}{attributes}>"

    def xml(self) -> str:
        """As plain XML, with its entities expanded."""
        content = [escape_text(item) if isinstance(item, str) else item.xml() for item in self.content]
        return f"{self.start_tag()}{''.join(content)}</{self.name}>"


def escape_text(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("\r", "&#13;")


def encoding_of(start: bytes) -> str:
    """Python's name for the encoding that the declaration gives. expat itself does not know spellings like `utf8`."""
    declared = _DECLARED_ENCODING.match(start)
    return codecs.lookup(declared[1].decode()).name if declared else "utf-8"


class XmlFile:
    """Iterating gives each child of `root`, which is set from the first one on and does not keep them."""

    def __init__(self, source: Input) -> None:
        self._source = source
        self.root = Element("", {}, 0, 0)
        self._external_entities: set[str] = set()

    def __iter__(self) -> Iterator[Element]:
        finished: list[Element] = []
        with self._source.binary() as stream:
            chunk = stream.read(1 << 16)
            try:
                parser = self._parser(encoding_of(chunk), finished)
                while chunk:
                    parser.Parse(chunk, False)
                    yield from finished
                    finished.clear()
                    # expat scans an unfinished token again with each chunk, so a huge one needs large chunks.
                    chunk = stream.read(1 << 20)
                parser.Parse(b"", True)
                yield from finished
            except expat.ExpatError as error:
                raise self._source.broken(error.lineno, _cause(error)) from error
            except (LookupError, ValueError) as error:
                raise self._source.broken(1, f"its encoding cannot be read ({error}). Save it as UTF-8") from error

    def warnings(self) -> list[Notice]:
        return [
            Notice("external-entity", "warning", f"{self._source.name}: the external entity {name} was left out.")
            for name in sorted(self._external_entities)
        ]

    def _parser(self, encoding: str, finished: list[Element]) -> expat.XMLParserType:
        parser = expat.ParserCreate(encoding)
        parser.buffer_text = True
        stack: list[Element] = []

        def enter(name: str, attributes: dict[str, str]) -> None:
            element = Element(name, attributes, parser.CurrentLineNumber, parser.CurrentByteIndex)
            if not stack:
                self.root = element
            elif len(stack) > 2 * limits.MAX_NESTING + 3:  # RDF/XML takes two elements for each level
                raise self._source.too_deep(element.line)
            elif len(stack) > 1:
                stack[-1].content.append(element)
            stack.append(element)

        def leave(_: str) -> None:
            element = stack.pop()
            element.close = parser.CurrentByteIndex
            if len(stack) == 1:
                finished.append(element)

        def text(data: str) -> None:
            if len(stack) > 1:
                stack[-1].content.append(data)

        def skip_external(_context: str | None, _base: str | None, system_id: str | None, _public: str | None) -> int:
            self._external_entities.add(system_id or "")
            return 1

        parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = enter, leave, text
        parser.ExternalEntityRefHandler = skip_external
        return parser


def _cause(error: expat.ExpatError) -> str:
    message = expat.ErrorString(error.code)
    if message in (expat.errors.XML_ERROR_NO_ELEMENTS, expat.errors.XML_ERROR_UNCLOSED_TOKEN):
        return "the XML ends too early; the file may be cut short"
    if message == expat.errors.XML_ERROR_MISPLACED_XML_PI:
        return "XML allows nothing before <?xml, not even a blank line. Delete what comes before it"
    if message == expat.errors.XML_ERROR_INVALID_TOKEN:
        return f"broken XML at column {error.offset + 1}: a bare < or &, or a character in another encoding"
    return f"broken XML at column {error.offset + 1}: {message}"
