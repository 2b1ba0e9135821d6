"""Splits valid Turtle into its statements, with positions, which no RDF parser gives."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

import pyoxigraph as ox

from ontodef.ontology.readers.turtle import DEFAULT_BASE
from ontodef.ontology.readers.vocabulary import RDF

Token = re.Match[str]

_NAME = r"""(?:[^\s;,()\[\]{}<>"'#\\.]++|\\.)(?:[^\s;,()\[\]{}<>"'#\\.]++|\\.|\.++(?=[\w:%\\-]))*+"""
_STRING = "|".join(
    [rf"{q * 3}(?:[^{q}\\]++|\\[\s\S]|{q}(?!{q}{q}))*+{q * 3}|{q}(?:[^{q}\\\n]++|\\.)*+{q}" for q in "\"'"]
)
_TOKEN = re.compile(rf"#[^\n]*+|(?:{_STRING})(?:\s*@[\w-]+|\s*\^\^\s*(?:<[^<>]*>|{_NAME}))?|<[^<>\n]*>|{_NAME}|\S")
_SPARQL_DIRECTIVES = {"prefix": 3, "base": 2}  # their number of tokens, since they end without a stop


@dataclass(frozen=True, slots=True)
class Scope:
    """The base and the prefixes in force at a statement."""

    base: str = DEFAULT_BASE
    prefixes: Mapping[str, str] = field(default_factory=dict)

    def iri(self, name: str) -> str:
        """ "" for what is no IRI."""
        if name == "a":
            return RDF + "type"
        if name.startswith("<") and name.endswith(">"):
            node = None if "://" in name and "\\" not in name else self.value(name)
            return node.value if isinstance(node, ox.NamedNode) else name[1:-1]
        prefix, colon, local = name.partition(":")
        return self.prefixes[prefix] + local.replace("\\", "") if colon and prefix in self.prefixes else ""

    def value(self, token: str) -> object:
        prefix = token.rpartition("^^")[2].strip().partition(":")[0]
        declaration = f"PREFIX {prefix}: <{self.prefixes[prefix]}> " if prefix in self.prefixes else ""
        triple = f"{declaration}<urn:s> <urn:p> {token} .".encode(errors="replace")
        return next(ox.parse(triple, ox.RdfFormat.TURTLE, base_iri=self.base, lenient=True)).object


@dataclass(frozen=True, slots=True)
class Pair:
    """A predicate and its objects, each a run of tokens."""

    predicate: Token
    objects: list[Sequence[Token]]


@dataclass(frozen=True, slots=True)
class Statement:
    tokens: Sequence[Token]  # with the final stop
    scope: Scope

    @property
    def subject(self) -> str:
        return self.tokens[0][0]

    @property
    def start(self) -> int:
        return self.tokens[0].start()

    @property
    def end(self) -> int:
        return self.tokens[-1].end()

    def pairs(self) -> list[Pair]:
        """Of `[ … ] .`, those between the brackets."""
        body = self.tokens[1:-1]
        if self.subject == "[":
            body = body[1:] if body[0][0] == "]" else body[:-1]
        return [Pair(run[0], _split(run[1:], ",")) for run in _split(body, ";")]


def statements(text: str) -> Iterator[Statement]:
    scope = Scope()
    tokens: list[Token] = []
    for token in _TOKEN.finditer(text):
        if token[0][0] == "#":
            continue
        tokens.append(token)
        opening = tokens[0][0].lower()
        if token[0] != "." and len(tokens) != _SPARQL_DIRECTIVES.get(opening):
            continue
        if opening in ("@prefix", "prefix"):
            scope = replace(scope, prefixes={**scope.prefixes, tokens[1][0][:-1]: scope.iri(tokens[2][0])})
        elif opening in ("@base", "base"):
            scope = replace(scope, base=scope.iri(tokens[1][0]))
        else:
            yield Statement(tokens, scope)
        tokens = []


def _split(tokens: Sequence[Token], separator: str) -> list[Sequence[Token]]:
    """At each separator outside brackets."""
    cuts, depth = [-1], 0
    for index, token in enumerate(tokens):
        depth += (token[0] in ("[", "(", "{")) - (token[0] in ("]", ")", "}"))
        if token[0] == separator and not depth:
            cuts.append(index)
    return [tokens[left + 1 : right] for left, right in pairwise([*cuts, len(tokens)]) if right > left + 1]
