"""Splits functional syntax into its statements, with their positions. The reader and `apply` share it."""

import re
from collections.abc import Iterator, Mapping
from string import ascii_letters
from typing import NamedTuple

from ontodef.ontology import limits
from ontodef.ontology.readers.files import Input
from ontodef.ontology.readers.nesting import STRING, line_at

IRI = r"<[^<>\n]*>"
NAME = rf'{IRI}|[^\s()<>"=]+'

# Up to and including the next parenthesis that is not in a string, an IRI or a comment.
_TO_PARENTHESIS = re.compile(rf'(?:[^()"<#]++|{STRING}|{IRI}|#[^\n]*+)*+(.|\Z)', re.S)
_BETWEEN = re.compile(rf"(?:\s++|#[^\n]*+|({NAME}))")
_OPERANDS = re.compile(rf"\s*({NAME})(?:\s*\(\s*|\s+)?({NAME})?")
_PREFIX = re.compile(r"Prefix\s*\(\s*([^\s:]*):\s*=\s*<([^<>]*)>")


class Statement(NamedTuple):
    """A prefix, an import, an ontology annotation or an axiom. Offsets count characters."""

    keyword: str
    start: int
    end: int
    line: int
    first: str  # the first two names after its annotations, as written: `Class`, `:A` for Declaration(Class(:A))
    second: str
    operands: int = 0  # where they start

    @property
    def subject(self) -> str:
        return self.second if self.keyword in ("Declaration", "AnnotationAssertion") else self.first


def statements(text: str, source: Input) -> Iterator[Statement]:
    """`Ontology(` is given as a statement that only reaches to the end of its IRIs."""
    depth = level = start = operands = counted = 0  # `level` is 1 inside Ontology(…)
    line, keyword = 1, ""
    for match in _TO_PARENTHESIS.finditer(text):
        mark, position = match[1], match.start(1)
        if mark == "(":
            if depth == level:
                before = text[match.start() : position].rstrip()
                keyword = before[len(before.rstrip(ascii_letters)) :]
                start, operands = match.start() + len(before) - len(keyword), match.end()
                line, counted = line + text.count("\n", counted, start), start
                if keyword == "Ontology" and depth == 0:
                    level = 1
                    yield _ontology(text, start, match.end(), line)
            depth += 1
            if depth > limits.MAX_NESTING + 2:
                raise source.too_deep(line)
        elif mark == ")":
            depth -= 1
            if depth == level + 1 and text[operands : operands + 200].lstrip().startswith("Annotation("):
                operands = match.end()
            elif depth == level:
                names = _OPERANDS.match(text, operands)
                first, second = names.groups("") if names else ("", "")
                yield Statement(keyword, start, match.end(), line, first, second, operands)
            elif depth < 0:
                raise source.broken(line_at(text, position), "a closing parenthesis too many, here or above")
            elif depth < level:
                level = 0
        elif mark:
            raise source.broken(line_at(text, position), f"this {mark} is never closed, or one above it is not")
        if not mark:
            break
    if depth:
        raise source.broken(line, "a parenthesis is never closed; the file may be cut short")


def _ontology(text: str, start: int, position: int, line: int) -> Statement:
    names: list[str] = []
    end = position
    while len(names) < 2 and (match := _BETWEEN.match(text, position)) and (not match[1] or ":" in match[1]):
        position = match.end()
        if match[1]:
            names.append(match[1])
            end = position
    first, second, *_ = (*names, "", "")
    return Statement("Ontology", start, end, line, first, second)


def prefix_of(text: str, statement: Statement) -> tuple[str, str] | None:
    match = _PREFIX.match(text, statement.start)
    return (match[1], match[2]) if match else None


def full_iri(name: str, prefixes: Mapping[str, str]) -> str:
    """For functional and Manchester syntax. A name with an unknown prefix stays as it is."""
    if name.startswith("<"):
        return name[1:-1]
    prefix, _, local = name.partition(":") if ":" in name else ("", "", name)
    return prefixes[prefix] + local if prefix in prefixes else name
