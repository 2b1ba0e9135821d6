"""The review page: one HTML file that holds its data, script and style, and loads nothing else."""

import base64
import hashlib
from collections.abc import Iterable
from importlib.resources import files
from string import Template
from typing import TextIO

import msgspec

from ontodef.batch.formats import FORMAT_VERSION, LeftOut
from ontodef.batch.task import Entry, Task
from ontodef.ontology.graph import Graph
from ontodef.ontology.ownership import ownership


def write_review(out: TextIO, task: Task, entries: Iterable[Entry], left_out: LeftOut) -> None:
    script, style, page = (_asset(name) for name in ("review.js", "review.css", "review.html"))
    before, after = (
        Template(part).substitute(script=script, style=style, script_hash=_hash(script), style_hash=_hash(style))
        for part in page.split("$data")
    )
    graph = task.graph
    own = list(filter(ownership(graph), graph.terms.values()))
    about = {
        "version": FORMAT_VERSION,
        "file": task.file.name,
        "ontology": graph.source.iri or task.file.name,
        "classes": len(own),
        "defined": sum(bool(term.definition) for term in own),
    }
    out.write(f'{before}{{"about":{_json(about)},"rows":[')
    for number, entry in enumerate(entries):
        out.write(f"{',' if number else ''}\n{_json(_row(graph, entry))}")
    out.write(f"]}}{after}")


def _row(graph: Graph, entry: Entry) -> dict[str, object]:
    term, suggestion = entry.term, entry.suggestion
    return {
        "id": term.id,
        "label": term.label,
        "parents": [graph.wording(iri) or graph.curie(iri) for iri in term.parents],
        "present": term.definition,
        "text": suggestion.text,
        "confidence": round(suggestion.confidence, 3),
        "evidence": [(item.role, item.label, item.id, item.text) for item in suggestion.evidence],
        "alternatives": [other.text for other in suggestion.alternatives],
        "warnings": [notice.message for notice in suggestion.warnings],
    }


def _json(value: object) -> str:
    """Without a `<`, no text can end the script element that holds it."""
    return msgspec.json.encode(value).decode().replace("<", "\\u003c")


def _asset(name: str) -> str:
    return (files("ontodef.batch") / "page" / name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
