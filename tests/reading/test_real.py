"""The real ontologies beside the checkout."""

import csv

import pytest

from ontodef import sdk
from ontodef.ontology.load import load_ontology
from reading.samples import classes

SYMP = ("symp.obo", "symp-edit.owl", "symp.owl", "symp.json")

# Where the manifest's rough counts are not ours: (live classes, defined).
SETTLED = {
    "syntaxes/omrse/omrse-edit.owl": (457, 378),  # with its imports
    "syntaxes/sbo.obo": (695, 694),  # its definitions are comments
    "syntaxes/omrse/imports/obib_import.owl": (19, 8),  # ObsoleteClass and its three children are not live
    "syntaxes/stato-edit.owl": (696, 578),  # OBI:0200051 has an axiom, and is declared in an import
    "train/cl-edit.owl.gz": (3274, 2789),  # as have GO:0051932 and CL:4033160
    "syntaxes/uberon-nervous-minimal.obo.gz": (2885, 1871),  # elucidations count
    "train/stato.obo.gz": (888, 868),
    "train/iao.owl.gz": (246, 233),  # elucidations, and ObsoleteClass
    "train/ms.obo.gz": (3829, 3811),  # four lines have two spaces after `def:`
}


def rows(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def counts(ontology):
    return len(ontology), sum(term.definition is not None for term in ontology)


def test_every_ontology_loads_with_the_right_counts(shared):
    listed = [row for row in rows(shared / "data" / "manifest.tsv") if row["classes"]]
    expected = {row["file"]: (int(row["classes"]), int(row["defined"])) for row in listed} | SETTLED
    assert {name: counts(load_ontology(shared / "data" / name)) for name in expected} == expected


def test_the_files_that_trip_readers(shared):
    for row in rows(shared / "cases" / "expected.tsv"):
        ontology = load_ontology(shared / "cases" / row["file"])
        assert counts(ontology) == (int(row["classes"]), int(row["defined"])), row["file"]
        term = ontology.term(row["term"])
        assert (term.label, term.parents) == (row["label"], (row["parent"],)), row["file"]


@pytest.fixture(scope="module")
def symp(shared):
    return [load_ontology(shared / "data" / "syntaxes" / name) for name in SYMP]


def test_four_syntaxes_give_the_same_classes(symp):
    first, *others = map(classes, symp)
    assert counts(symp[0]) == (895, 424)
    for other in others:
        assert other == first


def test_four_syntaxes_give_the_same_suggestions(symp):
    iris = sorted(term.iri for term in symp[0])[::60]
    first, *others = (list(sdk.suggest_definitions(ontology, iris)) for ontology in symp)
    assert len(first) == len(iris)
    assert others == [first] * 3
