"""Refuses deep nesting before a native parser sees it, since its stack would overflow."""

import re

from ontodef.ontology import limits
from ontodef.ontology.readers.files import Input

STRING = r'"[^"\\]*+(?:\\[\s\S][^"\\]*+)*+"'

_JSON = re.compile(rf'(?:[^"\[\]{{}}]++|{STRING})*+(?:([\[{{])|([\]}}])|(?s:.*))')


def check_json_nesting(text: str, source: Input) -> None:
    depth = 0
    for match in _JSON.finditer(text):
        depth += bool(match[1]) - bool(match[2])
        if depth > limits.MAX_NESTING:
            raise source.too_deep(line_at(text, match.end()))


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1
