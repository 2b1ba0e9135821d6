"""The text of an RDF literal."""

import html
import re

from ontodef.ontology.readers.vocabulary import RDF

_MARKUP_TYPES = (RDF + "XMLLiteral", RDF + "HTML")
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")


def text_and_language(value: str, datatype: str, language: str = "") -> tuple[str, str]:
    if datatype in _MARKUP_TYPES:
        return " ".join(html.unescape(_TAG.sub("", value)).split()), language
    if datatype == RDF + "PlainLiteral" and (match := re.fullmatch(r"(?s)(.*)@([A-Za-z]{2,3}(?:-\w+)*|)", value)):
        return match[1], match[2]
    return value, language
