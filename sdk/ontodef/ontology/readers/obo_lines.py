"""The OBO format's stanzas, lines and values, with positions. It is lenient, since few published files are strict."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

Clause = tuple[str, str, int]  # the tag, the raw text after its colon, and the line's number

_TAG_ORDER = (
    *("id", "is_anonymous", "name", "namespace", "alt_id", "def", "comment", "subset", "synonym", "xref", "builtin"),
    *("is_a", "intersection_of", "union_of", "equivalent_to", "disjoint_from", "relationship", "property_value"),
)
_COMMON_TAGS = frozenset(_TAG_ORDER)
_TAG = re.compile(r"[\w./-]+")
_HEADING = re.compile(r"\[\s*(\w+)\s*\]\s*(?:!.*)?")
_STRING = r'"[^"\\]*(?:\\.[^"\\]*)*"'
_QUOTED = re.compile(_STRING, re.S)
_AFTER_QUOTE = re.compile(r"\s*(?:$|[\[{!]|\w[\w:#/.-]*(?:\s+\S+)?\s*(?:$|[\[{!]))")
_LAST_QUOTE = re.compile(r'".*?"(?=\s*\[)|".*"', re.S)
_ESCAPE = re.compile(r"\\(.)", re.S)
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "W": " "}
_PLAIN_XREFS = re.compile(r' \[([^\s,"\\{\]]++(?:, [^\s,"\\{\]]++)*+)\]')  # nearly all are
_XREF_LIST = re.compile(rf"[^\[{{!]*\[((?:{_STRING}|\\.|\[[^\[\]]*\]|[^\]\\])*+)\]", re.S)
_XREF = re.compile(rf'((?:\\.|[^,"{{\\])*+)(?:{_STRING}|\{{(?:{_STRING}|[^}}])*+\}}|\\.|[^,])*+,?', re.S)
_QUALIFIER = rf"([^\s=,{{}}]+)\s*=\s*({_STRING}|[^\s,}}]*)"
_QUALIFIERS = re.compile(rf"(?<!\\)\{{((?:\s*{_QUALIFIER}\s*,?)++)\s*\}}")
_COMMENT_OR_QUALIFIERS = re.compile(rf"\\.|!|{_QUALIFIERS.pattern}")


@dataclass(slots=True)
class Stanza:
    """`kind` is "Term", "Typedef", "Instance", or "" for the header. `line` is that of its heading, from 1."""

    kind: str
    line: int
    clauses: list[Clause] = field(default_factory=list)
    strays: tuple[int, ...] = ()  # lines that are neither `tag: value`, a comment nor blank

    def first(self, tag: str) -> Clause | None:
        return next((clause for clause in self.clauses if clause[0] == tag), None)


class Value(NamedTuple):
    text: str
    qualifiers: tuple[tuple[str, str], ...] = ()
    comment: str = ""


def stanzas(lines: Iterable[str], first_line: int = 1, skip: Container[str] = ()) -> Iterator[Stanza]:
    """The header, even if it is empty, and then each stanza. Lines whose tag is in `skip` are left out."""
    stanza = Stanza("", first_line)
    clauses = stanza.clauses
    for number, line in enumerate(lines, first_line):
        tag, colon, value = line.partition(":")
        if tag in skip:
            continue
        if tag in _COMMON_TAGS and colon:
            clauses.append((tag, value.strip(), number))
            continue
        tag = tag.strip()
        if not tag or tag[0] == "!":
            continue
        if tag[0] == "[" and (heading := _HEADING.fullmatch(line.strip())):
            yield stanza
            stanza = Stanza(heading[1].capitalize(), number)
            clauses = stanza.clauses
        elif colon and _TAG.fullmatch(tag):
            clauses.append((tag.lower(), value.strip(), number))
        else:
            stanza.strays += (number,)
    yield stanza


def definition_place(stanza: Stanza, tag: str = "def") -> int:
    """The number of the line after which a new line with this tag belongs, in the order of the OBO specification."""
    earlier = _TAG_ORDER[: _TAG_ORDER.index(tag) + 1]
    leading = list(takewhile(lambda clause: clause[0] in earlier, stanza.clauses))
    names = [clause for clause in stanza.clauses if clause[0] in ("id", "name")]
    return max((line for _, _, line in (*leading, *names)), default=stanza.line)


def unescape(text: str) -> str:
    return _ESCAPE.sub(lambda match: _ESCAPES.get(match[1], match[1]), text) if "\\" in text else text


def plain(raw: str, is_prose: bool = False) -> Value:
    """An unquoted value. In prose a `!` only starts a comment after a space: "Yahoo! search" is one name."""
    if "{" not in raw and "\\" not in raw and not (is_prose and "!" in raw):
        text, _, comment = raw.partition("!")
        return Value(text.rstrip(), (), comment.strip())
    for match in _COMMENT_OR_QUALIFIERS.finditer(raw):
        before, after = raw[: match.start()], raw[match.end() :].strip()
        if match[0] == "!" and not (is_prose and before[-1:].strip()):
            return Value(unescape(before.rstrip()), (), after)
        if match[1] and after[:1] in ("", "!"):
            return Value(unescape(before.rstrip()), _qualifiers(match[1]), after[1:].strip())
    return Value(unescape(raw))


def quoted(raw: str) -> tuple[str, str] | None:
    """The quoted text that a value opens with, and the raw rest. None if there is no closing quote."""
    before, _, rest = raw.partition('"')
    text, quote, rest = rest.partition('"')
    if quote and not before and '"' not in rest and "\\" not in text:
        return text, rest
    match = _QUOTED.match(raw)
    if match and not _AFTER_QUOTE.match(raw, match.end()):
        match = _LAST_QUOTE.match(raw)  # the text has quotes of its own, not escaped
    return (unescape(match[0][1:-1]), raw[match.end() :]) if match else None


def definition_parts(raw: str) -> tuple[str, str]:
    """Like `quoted`, but a quote left open runs to the end, and there may be none, as OBO 1.0 editors allowed."""
    if raw.startswith('"'):
        return quoted(raw) or (raw[1:], "")
    text, bracket, rest = raw.rpartition("[") if raw.endswith("]") else (raw, "", "")
    return plain(text, True).text, bracket + rest


def xrefs_and_qualifiers(rest: str) -> tuple[list[str], tuple[tuple[str, str], ...]]:
    """What follows the text on a `def:` or `synonym:` line."""
    if match := _PLAIN_XREFS.fullmatch(rest):
        return match[1].split(", "), ()
    match = _XREF_LIST.match(rest)
    listed, tail = (match[1], rest[match.end() :]) if match else ("", rest)
    if '"' in listed or "\\" in listed or "{" in listed:
        xrefs = [unescape(xref.strip()) for xref in _XREF.findall(listed)]
    else:
        xrefs = [xref.strip() for xref in listed.split(",")]
    return [xref for xref in xrefs if xref], plain(tail).qualifiers if "{" in tail else ()


def _qualifiers(block: str) -> tuple[tuple[str, str], ...]:
    pairs = re.findall(_QUALIFIER, block)
    return tuple((key, unescape(value[1:-1] if value[:1] == '"' else value)) for key, value in pairs)


def escape_text(text: str) -> str:
    """What goes between the quotes."""
    return re.sub(r"\r\n?|\n", r"\\n", text.replace("\\", "\\\\").replace('"', '\\"'))


def def_line(text: str, xrefs: Sequence[str] = (), qualifiers: Sequence[tuple[str, str]] = ()) -> str:
    """A whole `def:` line without its line end, with the xrefs in the order that the OWL API writes them."""
    escaped = [_escape_xref(xref) for xref in sorted(set(xrefs), key=lambda xref: (xref.lower(), xref))]
    return f'def: "{escape_text(text)}" [{", ".join(escaped)}]{qualifier_block(qualifiers)}'


def escape_prose(text: str) -> str:
    """An unquoted value, such as a `comment:`."""
    return re.sub(r"[{}!]", r"\\\g<0>", escape_text(text))


def qualifier_block(qualifiers: Sequence[tuple[str, str]]) -> str:
    block = ", ".join(f'{key}="{escape_text(value)}"' for key, value in qualifiers)
    return f" {{{block}}}" if block else ""


def _escape_xref(xref: str) -> str:
    prefix, colon, local = re.sub(r'[\\",\[\]{}! ]', r"\\\g<0>", " ".join(xref.split())).partition(":")
    return prefix + colon + local.replace(":", "\\:")  # as the OWL API does
