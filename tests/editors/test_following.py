"""After any edits, the buffer and the ontology are what reading the whole text afresh would give."""

import gzip
from dataclasses import replace
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from ontodef.ontology.load import load_file
from ontodef.ontology.ontology import graph_of
from ontodef_lsp import document as document_module
from ontodef_lsp.buffer import Buffer
from ontodef_lsp.document import Document
from ontodef_lsp.parents import LabelWords, choices

SMALL = """format-version: 1.2

[Term]
id: X:1
name: pool

[Term]
id: X:2
name: tidal pool
def: "A pool by the sea." []
is_a: X:1

[Term]
id: X:3
name: rock pool
is_a: X:2
relationship: part_of X:1

[Typedef]
id: part_of
"""
PIECES = ["\n", "\r\n", "[Term]", "\n[Term]\n", "[", "]", '"', "\\", "1", "2", ":", " ! ", "é", "🌱", "\u2028", "\x0c"]
PIECES += ["\nid: X:1\n", "\nname: β pool\n", "\nis_a: X:3\n", '\ndef: "Open\n', "\nis_obsolete: true\n", ""]
EDITS = st.lists(
    st.tuples(st.integers(0, len(SMALL) + 40), st.sampled_from([0, 0, 1, 2, 9, 60]), st.sampled_from(PIECES)),
    max_size=8,
)


def point(text, offset):
    lines = text[:offset].split("\n")
    return len(lines) - 1, len(lines[-1])


def loaded(text, path=Path("/nowhere/x.obo")):
    document = Document(text, path, {})
    document.load()
    return document


def classes(graph):
    return {iri: replace(term, line=None) for iri, term in (graph.terms | graph.obsolete).items()}


def edit(document, text, old, new):
    start = text.index(old)
    document.follow(*document.buffer.edit(point(text, start), point(text, start + len(old)), new))
    return text.replace(old, new, 1)


@settings(max_examples=300)
@given(EDITS)
def test_edits_give_what_a_fresh_reading_gives(edits):
    text, document = SMALL, loaded(SMALL)
    choices(document.graph, "pool", None, False)
    for start, length, piece in edits:
        document.follow(*document.buffer.edit(point(text, start), point(text, start + length), piece))
        text = text[:start] + piece.replace("\r", "") + text[start + length :]
        if document.needs_loading and text.startswith("format-version: 1.2\n"):
            document.load()

    buffer, fresh = document.buffer, Buffer(text)
    assert [buffer.line(number) for number in range(text.count("\n") + 1)] == text.split("\n")
    assert [(b.kind, b.id, b.text, b.index, buffer.start_of(b)) for b in buffer.blocks] == [
        (b.kind, b.id, b.text, b.index, fresh.start_of(b)) for b in fresh.blocks
    ]
    if text.startswith("format-version: 1.2\n"):
        again = loaded(text)
        assert classes(document.graph) == classes(again.graph)
        assert list(document.graph.index(LabelWords).matching("p")) == list(again.graph.index(LabelWords).matching("p"))


def test_a_keystroke_reads_one_stanza(garden, monkeypatch):
    document, read = loaded(garden), []
    term_of = document_module.term_of
    monkeypatch.setattr(document_module, "term_of", lambda found, *rest: read.extend(found) or term_of(found, *rest))
    edit(document, garden, "name: billhook", "name: billhooks")
    assert [stanza.first("name")[1] for stanza in read] == ["billhooks"]
    assert not document.needs_loading


def test_a_point_past_the_end_is_the_end():
    buffer = Buffer("[Term]\nid: X:1")
    buffer.edit((1, 99), (7, 0), "2")
    assert [block.id for block in buffer.blocks] == ["X:12"]


def test_editing_a_stanza_keeps_what_an_import_says(tmp_path):
    (tmp_path / "base.obo").write_text('[Term]\nid: B:1\nname: pool\ndef: "Still water." []\nis_a: B:0\n')
    text = "format-version: 1.2\nimport: base.obo\n\n[Term]\nid: B:1\nis_a: X:1\n"
    document = loaded(text, tmp_path / "main.obo")
    for old, new in [("is_a: X:1", "is_a: X:2"), ("id: B:1", "id: B:12"), ("id: B:12", "id: B:1")]:
        text = edit(document, text, old, new)
        assert classes(document.graph) == classes(graph_of(load_file(tmp_path / "main.obo", data=text.encode())))
        assert document.ontology.term("B:1").definition == "Still water."


def test_each_stanza_of_a_real_edit_file_reads_alone_as_it_does_in_the_file(shared):
    data = gzip.decompress((shared / "data/syntaxes/uberon-nervous-minimal.obo.gz").read_bytes())
    document = loaded(data.decode())
    before = classes(document.graph)
    document.follow(document.buffer.blocks, document.buffer.blocks)
    assert len(before) > 1000
    assert classes(document.graph) == before
