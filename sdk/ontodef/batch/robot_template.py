"""What the columns of a ROBOT template mean, as far as a definition needs them."""

import re
from dataclasses import dataclass
from typing import Literal

from ontodef.ontology.graph import Graph
from ontodef.ontology.identifiers import label_key
from ontodef.ontology.lookup import match_property

Field = Literal["id", "label", "definition", "parents", "logical definition", "synonyms", "notes", "genes", "type"]

_SPLIT = re.compile(r"\s*SPLIT=(.+)$")
_ANNOTATION = re.compile(r"A[LT]? +'?(.+?)'?(?:@([A-Za-z-]+)|\^\^\S+)?")
_ANNOTATIONS: dict[Field, tuple[str, ...]] = {
    "label": ("rdfs:label", "label", "skos:preflabel"),
    "definition": ("iao:0000115", "obo:iao 0000115", "definition", "skos:definition"),
    "synonyms": (
        "oboinowl:hasexactsynonym",
        "has exact synonym",
        "iao:0000118",
        "alternative term",
        "alternative label",
    ),
}


@dataclass(frozen=True, slots=True)
class Column:
    """A cell is cut at `split`, and each piece takes the place of the `%` in `pattern`."""

    index: int
    field: Field | Literal["class type", "class"]  # "class" is one of the fields, as the row's class type says
    pattern: str = "%"
    split: str = ""


def is_template_row(cells: tuple[str, ...]) -> bool:
    return any(cell in ("ID", "LABEL") for cell in cells) and any(
        re.match(r">*(?:A[LTI]?|SC|EC|C)\s+\S", cell) for cell in cells
    )


def template_columns(graph: Graph, cells: tuple[str, ...]) -> list[Column]:
    columns = []
    for index, cell in enumerate(cells):
        split = match[1] if (match := _SPLIT.search(cell)) else ""
        template = " ".join(_SPLIT.sub("", cell).split())
        keyword, _, pattern = template.partition(" ")
        match keyword:
            case "ID":
                columns.append(Column(index, "id"))
            case "LABEL":
                columns.append(Column(index, "label"))
            case "TYPE":
                columns.append(Column(index, "type"))
            case "CLASS_TYPE":
                columns.append(Column(index, "class type"))
            case "SC":
                columns.append(Column(index, "parents", pattern, split))
            case "EC":
                columns.append(Column(index, "logical definition", pattern, split))
            case "C":
                columns.append(Column(index, "class", pattern, split))
            case _:
                if field := _annotation_field(graph, template):
                    columns.append(Column(index, field, split=split))
    return columns


def _annotation_field(graph: Graph, template: str) -> Field | None:
    match = _ANNOTATION.fullmatch(template)
    if not match or (match[2] and match[2].split("-")[0].lower() != graph.source.language.split("-")[0].lower()):
        return None
    iri = match_property(graph, match[1]) or match[1]
    if iri == graph.source.definition_property:
        return "definition"
    names = {label_key(match[1]), label_key(graph.curie(iri))}
    return next((field for field, known in _ANNOTATIONS.items() if names.intersection(known)), None)
