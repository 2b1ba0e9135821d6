"""Which rows count, and what is said of the others."""

import pytest

from ontodef.apply.rows import split_references
from ontodef.ontology.load import load_ontology

BILLHOOK = "A cutting tool that has a hooked blade, for laying hedges; it is held in one hand."
ROSE = "A plant that is a thorny shrub of the genus Rosa."


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        (("GARDEN:0000006", "A cutting tool that …"), "still has a gap"),
        (("GARDEN:0000006", "A cutting tool that ..."), "still has a gap"),
        (("GARDEN:0000006", ""), "is empty"),
        (("GARDEN:0000006", "TODO"), "placeholder"),
        (("GARDEN:0000006", "#NAME?"), "the spreadsheet turned a cell into #NAME?"),
        (("GARDEN:0000006", "A cutting\x07 tool."), "U+0007"),
        (("GARDEN:0000006", ROSE.lower()), "same text as GARDEN:0000008 (rose)"),
        (("GARDEN:0000008", "A plant that has a scent."), "has a definition; --replace"),
        (("GARDEN:0000008", ROSE, "PMID:1"), "with other references; --replace"),
        (("GARDEN:9999999", BILLHOOK), "No class 'GARDEN:9999999'"),
        (("", BILLHOOK), "no id"),
    ],
)
def test_a_row_is_skipped_and_listed(apply, garden, example, row, reason):
    said = apply(garden, [row]).stderr
    assert reason in said
    assert "(line 2)" in said
    assert "0 added, 1 skipped" in said
    assert garden.read_bytes() == example.read_bytes()


def test_rows_that_contradict_each_other_are_all_skipped(apply, garden, example):
    assert "2 skipped" in apply(garden, [("billhook", BILLHOOK), ("tomato bed", BILLHOOK)]).stderr
    assert "lines 2, 3 give" in apply(garden, [("billhook", BILLHOOK), ("GARDEN:0000006", "A hook.")]).stderr
    assert garden.read_bytes() == example.read_bytes()


def test_a_repeated_row_counts_once(apply, garden):
    assert "1 added." in apply(garden, [("billhook", BILLHOOK, "PMID:1"), ("billhook", BILLHOOK, "PMID:2")]).stderr
    assert load_ontology(garden).term("billhook").references == ("PMID:1", "PMID:2")


def test_a_text_may_move_to_another_class_only_if_it_leaves_the_first(apply, garden):
    assert "2 skipped" in apply(garden, [("billhook", ROSE), ("rose", "A plant that …")], "--replace").stderr
    moved = apply(garden, [("billhook", ROSE), ("rose", "A plant that has a scent.")], "--replace")
    assert "1 added, 1 replaced" in moved.stderr


def test_adding_references_does_not_mark_a_curators_text(apply, garden):
    apply(garden, [("rose", ROSE, "PMID:1")], "--replace")
    rose = load_ontology(garden).term("rose")
    assert (rose.references, rose.generated) == (("PMID:1",), False)


def test_a_label_of_another_class_shows_a_column_sorted_alone(apply, garden):
    table = "id\tlabel\tdefinition\nGARDEN:0000006\t{}\t" + BILLHOOK
    assert "its label is that of GARDEN:0000008" in apply(garden, table.format("rose")).stderr
    assert "1 added" in apply(garden, table.format("its label of last week")).stderr


@pytest.mark.parametrize("heading", ["accept", "Accepted", "Accept?"])
def test_only_marked_rows_count(apply, garden, heading):
    table = f"id\tdefinition\t{heading}\nbillhook\t{BILLHOOK}\tTRUE\ntomato bed\tA bed of tomatoes.\t\n"
    assert "1 added, 1 not accepted" in apply(garden, table).stderr
    assert load_ontology(garden).term("tomato bed").definition is None


@pytest.mark.parametrize(
    "table",
    [
        f'id,definition,references\nGARDEN:0000006,"{BILLHOOK}",PMID:1\n',
        f'\ufeffID;Definition;References\r\nGARDEN:0000006;"{BILLHOOK}";PMID:1\r\n;;\r\n',
        f"For the spring release\n\n References \tDEFINITION\tId\n\nPMID:1\t{BILLHOOK}\tGARDEN:0000006",
        f"id\tdefinition\treferences\tformat_version\nGARDEN:0000006\t{BILLHOOK}\tPMID:1\t1,0\n",
    ],
)
def test_a_table_as_spreadsheets_save_it(apply, garden, table):
    apply(garden, table)
    assert f'def: "{BILLHOOK}" [ontodef:generated, PMID:1]\n' in garden.read_text()


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("id\ttext\nbillhook\tA hook.\n", "no column named 'definition'"),
        (f"id,definition\nbillhook,{BILLHOOK}\n", "must be in double quotes"),
        ("id\tdefinition\taccept\nbillhook\tA hook.\tmaybe\n", "line 2: accept is 'maybe'"),
        ("id\tdefinition\tformat_version\nbillhook\tA hook.\t2\n", "Upgrade ontodef"),
    ],
)
def test_a_table_that_cannot_be_trusted_is_refused(apply, garden, example, table, cause):
    assert cause in apply(garden, table, status=1).stderr
    assert garden.read_bytes() == example.read_bytes()


@pytest.mark.parametrize(
    ("cell", "references"),
    [
        ("", ()),
        ("PMID:1 | PMID:2|PMID:1", ("PMID:1", "PMID:2")),
        ("PMID:1, PMID:2;GOC:x\nhttps://example.org", ("PMID:1", "PMID:2", "GOC:x", "https://example.org")),
        ("Smith, 2001; p. 4", ("Smith, 2001; p. 4",)),
        ("https://example.org/a,b:c", ("https://example.org/a,b:c",)),
    ],
)
def test_references_are_split_as_people_join_them(cell, references):
    assert split_references(cell) == references
