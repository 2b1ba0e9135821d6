"""Real ontologies, through batch, the review page and apply."""

import csv
import re
import shutil

import pytest

from apply.peers import added_lines, facts
from ontodef.ontology.load import load_ontology
from ontodef.ontology.ontology import graph_of
from ontodef.ontology.ownership import undefined_terms
from ontodef.ontology.readers.vocabulary import DEFINITION_SOURCE, XREF
from ontodef.ontology.source import DEFINITION
from ontodef.settings import GENERATED_MARK
from reading.samples import OBO

CLASSES = 12
SOURCE = "PMID:1"


@pytest.fixture
def syntaxes(shared, tmp_path):
    return shutil.copytree(shared / "data" / "syntaxes", tmp_path / "syntaxes", copy_function=shutil.copyfile)


def accept_all(page, review, count):
    """As a curator would: fill the gaps, cite a source, accept, and download."""
    page.goto(review.as_uri())
    page.wait_for_selector("#coverage:not(:empty)")
    for number in range(count):
        text = page.input_value(".current textarea")
        if "…" in text:
            page.fill(".current textarea", text.replace("…", f'is "kind" {number}'))
        for key in ("Escape", "s"):
            page.keyboard.press(key)
        page.keyboard.type(f"{SOURCE}\n")
        page.keyboard.press("a")
    with page.expect_download() as download:
        page.keyboard.press("d")
    download.value.save_as(table := review.with_name("accepted.tsv"))
    return table


def cited_on_the_definition(iri, text):
    return [(iri, DEFINITION, text, frozenset({(XREF, SOURCE), (XREF, GENERATED_MARK)}))]


def cited_on_the_class(iri, text):
    said = (DEFINITION, text), (DEFINITION_SOURCE, SOURCE), (DEFINITION_SOURCE, GENERATED_MARK)
    return [(iri, *pair, frozenset()) for pair in said]


@pytest.mark.parametrize(
    ("name", "syntax", "axioms_of"),
    [
        ("symp.obo", ".obo", cited_on_the_definition),
        ("symp-edit.owl", ".ofn", cited_on_the_definition),
        ("symp.owl", ".owl", cited_on_the_definition),
        ("omrse/omrse-edit.owl", ".ofn", cited_on_the_class),
    ],
)
def test_another_parser_finds_exactly_what_was_accepted(ontodef, page, syntaxes, tmp_path, name, syntax, axioms_of):
    file, ids, review = syntaxes / name, tmp_path / "ids.txt", tmp_path / "review.html"
    old, before = file.read_bytes(), facts(file, syntax)
    asked = [term.id for term in undefined_terms(graph_of(load_ontology(file)))][:CLASSES]
    ids.write_text("\n".join(asked))
    ontodef("batch", file, "--terms", ids, "-o", review)
    table = accept_all(page, review, len(asked))
    with table.open(encoding="utf-8-sig", newline="") as rows:
        accepted = {row["id"]: row["definition"] for row in csv.DictReader(rows, delimiter="\t")}
    assert sorted(accepted) == asked

    said = ontodef("apply", file, table).stderr
    twins = re.findall(r"Skipped (\S+) .* the same text as", said)
    assert len(twins) < len(asked) / 2
    written = {OBO + curie.replace(":", "_"): text for curie, text in accepted.items() if curie not in twins}
    expected = {axiom for iri, text in written.items() for axiom in axioms_of(iri, text)}
    after, new = facts(file, syntax), file.read_bytes()
    assert (set(after - before), set(before - after)) == (expected, set())
    assert added_lines(old, new)
    assert f"{len(written)} already there" in ontodef("apply", file, table).stderr
    assert file.read_bytes() == new


@pytest.mark.parametrize(
    ("name", "syntax"),
    [("oeo-physical.omn", ".omn"), ("stato-edit.owl", ".owx"), ("hcrt.ttl", ".ttl"), ("fibo-Debt.rdf", ".owl")],
)
def test_the_other_syntaxes_only_gain_lines(apply, syntaxes, name, syntax):
    file = syntaxes / name
    old, before = file.read_bytes(), facts(file, syntax)
    texts = {term.iri: f"A kind {n}." for n, term in enumerate(load_ontology(file)) if term.definition is None}
    apply(file, list(texts.items()), "--force")
    after = facts(file, syntax)
    expected = {*texts.items(), *((iri, GENERATED_MARK) for iri in texts)}
    assert ({(fact[0], fact[2]) for fact in after - before}, set(before - after)) == (expected, set())
    assert added_lines(old, file.read_bytes())
