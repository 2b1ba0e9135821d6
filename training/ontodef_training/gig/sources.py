"""Reads gene annotations and gene text. Rows are streamed, since NCBI's files have tens of millions."""

import csv
import gzip
import re
import zlib
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from ontodef.errors import InputError
from ontodef.tables import DELIMITERS, column_key

# Each column's headings, as `column_key` gives them, the preferred one first.
_GENE_ID = ("gene id", "geneid", "ncbi gene id", "entrez id", "db object id")
_SYMBOL = ("symbol", "gene symbol", "gene names (primary)", "db object symbol", "gene")
_ANNOTATION_COLUMNS = {
    "id": _GENE_ID,
    "symbol": _SYMBOL,
    "term": ("go id", "goid", "term id", "term", "go"),
    "qualifier": ("qualifier", "relation"),
}
_GENE_COLUMNS = {
    "id": _GENE_ID,
    "symbol": (*_SYMBOL, "gene names"),
    "accession": ("entry", "uniprot"),
    "name": ("name", "protein names"),
    "text": ("summary", "function [cc]", "function", "text", "description"),
}
_GAF_COLUMNS = {"id": 1, "symbol": 2, "qualifier": 3, "term": 4}
_GAF_WIDTH = 15  # GAF 2 has 17, but editors trim the last two, which are optional
_LINES_ABOVE_HEADER = 20
_NOT = re.compile(r"(?:^|\|)\s*NOT(?![a-z])", re.IGNORECASE)
_SOURCES = re.compile(
    r"FUNCTION:|\{ECO:[^{}]*\}\.?|\((?:PubMed|By similarity)[^()]*\)|\[(?:provided|supplied) by[^][]*\]"
)


class Annotation(NamedTuple):
    gene_id: str
    symbol: str
    term: str
    negated: bool


class Gene(NamedTuple):
    symbol: str
    ids: tuple[str, ...]
    text: str


def read_annotations(path: Path) -> Iterator[Annotation]:
    """From GAF 2.1 or 2.2, NCBI's gene2go, or a table with a gene and a term column."""
    lines = _lines(path)
    top = list(islice(lines, 1))
    first = top[0][1] if top else ""
    is_gaf = first.count("\t") >= _GAF_WIDTH - 1 and ":" in first.split("\t")[_GAF_COLUMNS["term"]]
    lines = chain(top, lines)
    rows = _gaf_rows(path, lines) if is_gaf else _rows(path, lines, _ANNOTATION_COLUMNS, "term")
    for row in rows:
        yield Annotation(
            row["id"], row["symbol"], row["term"], bool(row["qualifier"] and _NOT.search(row["qualifier"]))
        )


def read_genes(path: Path) -> Iterator[Gene]:
    """From UniProt's TSV export, NCBI's gene summaries, or a table with a gene and a text column."""
    for row in _rows(path, _lines(path), _GENE_COLUMNS, "text"):
        ids = tuple(re.findall(r"[^\s|;,]+", f"{row['id']} {row['accession']}"))
        symbol = next(iter((*re.findall(r"[^\s;]+", row["symbol"]), *ids)), "")
        text = " ".join(_SOURCES.sub("", row["text"]).split())
        name = row["name"].partition(" (")[0]  # UniProt lists other names in brackets
        yield Gene(symbol, ids, f"{name}. {text}" if name and text else text)


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    """Numbered, without blank ones and GAF's comments."""
    with path.open("rb") as file:
        magic = file.read(4)
    if magic in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"):
        raise InputError(f"{path} is a workbook or an archive. Save the table as TSV or as 'CSV UTF-8'.")
    opener = gzip.open if magic.startswith(b"\x1f\x8b") else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as file:
            for number, line in enumerate(file, 1):
                if line.strip(" \t,;\n") and not line.startswith("!"):
                    yield number, line
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: the encoding is not UTF-8. In Excel, save as 'CSV UTF-8'.") from error
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise InputError(f"{path} is damaged or cut short: {error}") from error


def _gaf_rows(path: Path, lines: Iterator[tuple[int, str]]) -> Iterator[dict[str, str]]:
    for number, line in lines:
        cells = line.split("\t")
        if len(cells) < _GAF_WIDTH:
            raise InputError(f"{path}, line {number}: a GAF row has 17 columns, and this one has {len(cells)}.")
        yield {column: cells[place].strip() for column, place in _GAF_COLUMNS.items()}


def _rows(
    path: Path, lines: Iterator[tuple[int, str]], columns: Mapping[str, Sequence[str]], needed: str
) -> Iterator[dict[str, str]]:
    """Each row's cell for every column, empty where the table has no such column."""
    delimiter, header, places = _header(path, lines, columns, needed)
    absent = dict.fromkeys(columns, "")
    number = 0

    def texts() -> Iterator[str]:
        nonlocal number
        for number, line in lines:  # noqa: B007 (the errors below name it)
            yield line

    # Published TSV files leave a text's own quotes bare, so there a quote cannot be taken to open a cell.
    rows = (
        (line.split("\t") for line in texts())
        if delimiter == "\t"
        else csv.reader(texts(), delimiter=delimiter, strict=True)
    )
    try:
        for cells in rows:
            if len(cells) > len(header) and any(cell.strip() for cell in cells[len(header) :]):
                raise InputError(f"{path}, line {number}: {len(cells)} cells under a header of {len(header)}.")
            if delimiter == "\t" and cells[-1].startswith('"') and cells[-1].count('"') % 2:
                raise InputError(f"{path}, line {number}: a quoted cell does not close. Remove its line break.")
            row = absent | {column: _plain(cells[place]) for column, place in places.items() if place < len(cells)}
            yield row | {"id": row["id"].removesuffix(".0")}  # as pandas writes a column of numbers with blanks
    except csv.Error as error:
        raise InputError(f"{path}, line {number}: {error}. Is a quote left open?") from error


def _header(
    path: Path, lines: Iterator[tuple[int, str]], columns: Mapping[str, Sequence[str]], needed: str
) -> tuple[str, list[str], dict[str, int]]:
    for _, line in islice(lines, _LINES_ABOVE_HEADER):
        for delimiter in DELIMITERS:
            keys = [column_key(_plain(cell)).lstrip("# ") for cell in line.split(delimiter)]
            found = {column: next((key for key in known if key in keys), None) for column, known in columns.items()}
            if found[needed] and (found["id"] or found["symbol"] or found.get("accession")):
                if twice := [key for key in found.values() if key and keys.count(key) > 1]:
                    raise InputError(f"{path} has more than one column named {twice[0]!r}. Delete all but one.")
                return delimiter, keys, {column: keys.index(key) for column, key in found.items() if key}
    raise InputError(
        f"{path} needs a header that names a gene column (gene_id or symbol) and one of: {', '.join(columns[needed])}."
    )


def _plain(cell: str) -> str:
    cell = cell.strip()
    return cell[1:-1].replace('""', '"').strip() if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell
