"""Splits Manchester syntax into its frames and their sections, with positions. The reader and `apply` share it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ontodef.ontology import limits
from ontodef.ontology.readers.files import Input
from ontodef.ontology.readers.functional_text import IRI
from ontodef.ontology.readers.nesting import STRING

ENTITY_FRAMES = frozenset({"Class:", "Individual:", "ObjectProperty:", "DataProperty:", "AnnotationProperty:"})
_FRAMES = frozenset(
    {*ENTITY_FRAMES, "Prefix:", "Ontology:", "Import:", "Datatype:", "Rule:", "EquivalentClasses:", "DisjointClasses:"}
    | {"EquivalentProperties:", "DisjointProperties:", "SameIndividual:", "DifferentIndividuals:"}
)
KEYWORDS = _FRAMES | (
    {"Annotations:", "SubClassOf:", "EquivalentTo:", "DisjointWith:", "DisjointUnionOf:", "HasKey:", "Types:", "Facts:"}
    | {"SameAs:", "DifferentFrom:", "Domain:", "Range:", "Characteristics:", "InverseOf:", "SubPropertyOf:"}
    | {"SubPropertyChain:"}
)

_NAME = r'[^\s,()\[\]{}"<>]++'
_TOKEN = re.compile(rf"#[^\n]*+|({STRING}(?:\^\^(?:{IRI}|{_NAME})|@[\w-]+)?|<(?![=\s\d]){IRI[1:]}|{_NAME}|\S)")


class Token(NamedTuple):
    text: str
    start: int
    end: int
    line: int


@dataclass(slots=True)
class Frame:
    """`tokens` starts with the frame's keyword, such as `Class:`, and then its name."""

    tokens: list[Token] = field(default_factory=list)

    @property
    def keyword(self) -> str:
        return self.tokens[0].text

    @property
    def name(self) -> str:
        return self.tokens[1].text if len(self.tokens) > 1 else ""


class Annotation(NamedTuple):
    """One item of an `Annotations:` section, as indexes into its frame's tokens. `first` includes its own notes."""

    first: int
    property: int  # its value is the next token


def frames(text: str, source: Input) -> Iterator[Frame]:
    frame = Frame()
    line, counted, depth, run = 1, 0, 0, 0
    for match in _TOKEN.finditer(text):
        word = match[1]
        if word is None:
            continue
        line, counted = line + text.count("\n", counted, match.start()), match.start()
        if word == '"':
            raise source.broken(line, 'this " is never closed, or one above it is not')
        if word in _FRAMES and frame.tokens:
            yield frame
            frame, depth = Frame(), 0
        # `a some b some c` and `not not a` nest without any parentheses.
        depth = max(depth + (word == "(") - (word == ")"), 0)
        if word in ("some", "only", "min", "max", "exactly", "not", "Annotations:"):
            run += 1
        elif word in (",", "and", "or", ")") or word in KEYWORDS:
            run = 0
        if max(depth, run) > limits.MAX_NESTING:
            raise source.too_deep(line)
        frame.tokens.append(Token(word, match.start(), match.end(), line))
    if frame.tokens:
        yield frame


def annotations_of(frame: Frame) -> list[Annotation]:
    """The annotations of the frame's entity, without those of its axioms."""
    words = [token.text for token in frame.tokens]

    def read_list(position: int, found: list[Annotation]) -> int:
        while position < len(words):
            first = position
            if words[position] == "Annotations:":
                position = read_list(position + 1, [])
            if position + 1 >= len(words) or not KEYWORDS.isdisjoint(words[position : position + 2]):
                break
            found.append(Annotation(first, position))
            position += 2
            if words[position : position + 1] != [","]:
                break
            position += 1
        return position

    found: list[Annotation] = []
    position = 2
    while position < len(words):
        if words[position] == "Annotations:":
            is_on_axiom = words[position - 1] in KEYWORDS or words[position - 1] == ","
            position = read_list(position + 1, [] if is_on_axiom else found)
        else:
            position += 1
    return found


def prefix_of(frame: Frame) -> tuple[str, str] | None:
    if frame.keyword != "Prefix:" or len(frame.tokens) < 3:
        return None
    return frame.name.removesuffix(":"), frame.tokens[2].text[1:-1]
