"""The table of accepted definitions."""

import re
from dataclasses import dataclass
from pathlib import Path

from ontodef.batch.formats import FORMAT_VERSION
from ontodef.errors import InputError
from ontodef.ontology.identifiers import is_curie, is_iri
from ontodef.tables import read_table

_ALIASES = {
    **dict.fromkeys(("term id", "class id"), "id"),
    **dict.fromkeys(("reference", "xref", "xrefs"), "references"),
    **dict.fromkeys(("accepted", "accept?", "accepted?"), "accept"),
}


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    name: str
    text: str
    references: tuple[str, ...] = ()
    label: str = ""


@dataclass(frozen=True, slots=True)
class Accepted:
    rows: tuple[Row, ...]
    unmarked: int  # rows that the accept column leaves out


def read_accepted(path: Path) -> Accepted:
    table = read_table(path, ("id", "definition"), _ALIASES)
    rows = []
    for row in table.rows:
        if not re.fullmatch(rf"(?:{FORMAT_VERSION}(?:[.,]0+)?)?", version := row["format version"]):
            raise InputError(
                f"{path}, line {row.line}: format_version is {version!r}, and this ontodef reads {FORMAT_VERSION}. "
                "Upgrade ontodef, or mend the cell."
            )
        if "accept" not in table or table.is_marked(row, "accept"):
            rows.append(Row(row.line, row["id"], row["definition"], split_references(row["references"]), row["label"]))
    return Accepted(tuple(rows), len(table.rows) - len(rows))


def split_references(cell: str) -> tuple[str, ...]:
    """They are joined by | or line breaks. Commas and semicolons also do between ids, but not in "Smith, 2001"."""
    references: list[str] = []
    for part in re.split(r"[|\n]", cell):
        pieces = re.split(r"\s*[,;]\s*|\s+", part.strip())
        are_ids = all(is_curie(piece) or is_iri(piece) for piece in pieces)
        is_one_link = is_iri(pieces[0]) and len(part.split()) == 1
        references += pieces if are_ids and not is_one_link else [" ".join(part.split())]
    return tuple(dict.fromkeys(filter(None, references)))
