"""Class expressions as people type them on a command line or in a template: `pool and 'part of' some shore`.

This is Manchester syntax with entities named by label or id. A label needs quotes only if it contains a keyword or a
parenthesis.
"""

import re
from typing import Literal, cast

from ontodef.errors import InputError, LimitError
from ontodef.ontology.limits import MAX_NESTING
from ontodef.ontology.terms import Expression, Operator

_TOKEN = re.compile(r"""'.+?'(?=[\s()]|$)|".+?"(?=[\s()]|$)|[()]|[^\s()]+""")
_CARDINALITIES = ("min", "max", "exactly")
_RESTRICTIONS = ("some", "only", "value", *_CARDINALITIES)
_SYNTAX = frozenset({"and", "or", "not", "(", ")", "", *_RESTRICTIONS})


def parse_expression(text: str) -> str | Expression:
    """The expression, with its names as they were typed."""
    parser = _Parser(text)
    expression = parser.joined("or", 0)
    parser.expect("")
    return expression


def conjuncts(expression: str | Expression) -> tuple[str | Expression, ...]:
    """The parts of an intersection, or else the expression alone."""
    if isinstance(expression, Expression) and expression.operator == "and":
        return tuple(part for operand in expression.operands for part in conjuncts(operand))
    return (expression,)


class _Parser:
    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = ["", *reversed(_TOKEN.findall(text))]  # a stack, with "" for the end

    def joined(self, operator: Literal["and", "or"], depth: int) -> str | Expression:
        operands = []
        while True:
            operands.append(self.joined("and", depth) if operator == "or" else self._primary(depth))
            if not self._take(operator):
                return Expression(operator, tuple(operands)) if len(operands) > 1 else operands[0]

    def expect(self, token: str) -> None:
        if not self._take(token):
            raise self._error(repr(token) if token else "the end")

    def _primary(self, depth: int) -> str | Expression:
        if depth > MAX_NESTING:
            raise LimitError(f"A class expression is nested more than {MAX_NESTING} deep.")
        if self._take("not"):
            return Expression("not", (self._primary(depth + 1),))
        if self._take("("):
            inner = self.joined("or", depth + 1)
            self.expect(")")
            return inner
        name = self._name()
        if self._tokens[-1] not in _RESTRICTIONS:
            return name
        operator = cast(Operator, self._tokens.pop())
        if operator not in _CARDINALITIES:
            return Expression(operator, (self._primary(depth + 1),), name)
        if not re.fullmatch("[0-9]{1,9}", self._tokens[-1]):
            raise self._error("a number")
        count = int(self._tokens.pop())
        unqualified = self._tokens[-1] in ("", ")", "and", "or")
        return Expression(operator, () if unqualified else (self._primary(depth + 1),), name, count)

    def _name(self) -> str:
        words = []
        while self._tokens[-1] not in _SYNTAX:
            words.append(self._tokens.pop())
        if not words:
            raise self._error("a name")
        name = " ".join(words)
        return name[1:-1] if len(words) == 1 and name[0] == name[-1] and name[0] in "'\"" else name

    def _take(self, token: str) -> bool:
        found = self._tokens[-1] == token
        if found:
            self._tokens.pop()
        return found

    def _error(self, expected: str) -> InputError:
        found = repr(self._tokens[-1]) if self._tokens[-1] else "the end"
        return InputError(
            f"Cannot read {self._text[:200]!r}: expected {expected}, found {found}. "
            "An example: pool and 'part of' some shore."
        )
