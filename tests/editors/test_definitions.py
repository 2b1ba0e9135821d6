"""The `def:` line as ghost text, as a completion and as a code action, from a real `ontodef lsp`."""

import re

import pytest
from lsprotocol import types

from editors.editor import Tab, started
from ontodef.ontology.load import load_bytes
from ontodef.sdk import suggest_definition

pytestmark = pytest.mark.asyncio(loop_scope="module")

TOMATO = "A garden bed that is planted mainly with tomato plants."
LINE = f'def: "{TOMATO}" [ontodef:generated]'
NEW_BED = "\n[Term]\nid: GARDEN:0000040\nname: {}\nis_a: GARDEN:0000020\n"


def in_tomato_bed(garden, text):
    return garden.replace("name: tomato bed\n", f"name: tomato bed\n{text}\n")


async def test_ghost_text_follows_a_stanza_as_it_is_typed(open_tab, garden):
    tab = open_tab(garden)
    for key in "\n[Term]\nid: GARDEN:0000040\nname: leek bed\nis_a: GARDEN:000002":
        tab.type(key)
        assert await tab.ghost() is None
    tab.type("0\n")
    assert await tab.ghost() == LINE.replace("tomato", "leek")
    tab.replace("leek bed\nis_a: GARDEN:0000020\n", "onion bed\nis_a: GARDEN:0000020\n")
    assert await tab.ghost() == LINE.replace("tomato", "onion")


@pytest.mark.parametrize("typed", ["", "d", "def:", 'def: "', 'def: "A garden b'])
async def test_ghost_text_goes_on_from_what_is_typed(open_tab, garden, typed):
    assert typed + await open_tab(in_tomato_bed(garden, typed + "‸")).ghost() == LINE


@pytest.mark.parametrize(
    "line",
    [
        'def: "My own‸',
        'def: "A garden‸ bed for tomatoes." []',
        f'def: "{TOMATO}‸" []',
        "comment: ‸",
        'def: "Mine." []\n‸',
    ],
)
async def test_no_ghost_text_over_the_curators_own_words(open_tab, garden, line):
    assert await open_tab(in_tomato_bed(garden, line)).ghost() is None


@pytest.mark.parametrize(
    "stanza",
    [
        "[Term]\nid: X:1\nname: leek bed\n‸",
        "[Term]\nid: X:1\nis_a: GARDEN:0000020\n‸",
        "[Term]\nid: X:1\nname: leek bed\nis_a: GARDEN:0000020\nis_obsolete: true\n‸",
        "[Term]\nid: X:1\nname: leek bed\nis_a: GARDEN:0000020\n\n‸",
        "[Typedef]\nid: has_bed\nname: leek bed\nis_a: GARDEN:0000020\n‸",
    ],
)
async def test_nothing_is_offered_without_a_live_named_and_placed_class(open_tab, garden, stanza):
    tab = open_tab(f"{garden}\n{stanza}")
    assert (await tab.ghost(), await tab.completions()) == (None, [])


async def test_at_the_end_of_the_name_it_offers_a_new_line_in_the_files_line_ends(open_tab, garden):
    tab = open_tab("\ufeff" + garden.replace("\n", "\r\n"))
    tab.go("name: tomato bed‸")
    assert await tab.ghost() == "\r\n" + LINE


async def test_references_that_are_already_there_stay(open_tab, garden):
    tab = open_tab(in_tomato_bed(garden, 'def: "‸" [PMID:123]'))
    item = (await tab.ghosts())[0]
    tab.apply(item.range, item.insert_text)
    assert f'\ndef: "{TOMATO}" [ontodef:generated, PMID:123]\n' in tab.text


async def test_a_gap_is_a_tab_stop(open_tab, garden):
    tab = open_tab(garden.replace("name: billhook\n", "name: billhook\n‸\n"))
    assert re.match(r'def: "A cutting tool that [^…]*\$\{1:…\}', await tab.ghost())
    item = (await tab.completions())[0]
    assert item.insert_text_format == types.InsertTextFormat.Snippet
    assert item.text_edit.new_text == await tab.ghost()


async def test_snippet_syntax_in_a_label_stays_text(open_tab, garden):
    text = "[Term]\nid: X:1\nname: $5 tool\n\n[Term]\nid: X:2\nname: sickle\nis_a: X:1\n"
    assert "\\$5 tool that ${1:…}" in await open_tab(text).ghost()


@pytest.mark.parametrize("plant", ["'Café' 🌱 β-leek", '"giant" leek', "leek\\onion"])
async def test_the_line_reads_back_as_the_suggestion(open_tab, garden, plant):
    tab = open_tab(garden)
    tab.type(NEW_BED.format(plant.replace("\\", "\\\\") + " bed").replace("\nis_a", " ! 🌱🌱\nis_a"))
    expected = suggest_definition(load_bytes(tab.text.encode()), "GARDEN:0000040").text
    await tab.act()
    term = load_bytes(tab.text.encode()).term("GARDEN:0000040")
    assert (term.definition, term.generated) == (expected, True)
    assert plant in expected
    assert " ! 🌱🌱\ndef: " in tab.text


async def test_completion_writes_the_line_and_says_where_it_came_from(open_tab, garden):
    tab = open_tab(in_tomato_bed(garden, "de‸"))
    item = (await tab.completions())[0]
    tab.apply(item.text_edit.range, item.text_edit.new_text)
    assert tab.text == in_tomato_bed(garden, LINE)
    assert "bed (GARDEN:00000" in item.documentation


async def test_a_space_opens_no_menu_inside_a_definition(open_tab, garden):
    assert await open_tab(in_tomato_bed(garden, 'def: "A ‸')).completions(trigger=" ") == []


@pytest.mark.parametrize("old", [None, 'def: "" []', 'def: "TODO" []'])
async def test_the_code_action_adds_one_line_and_then_has_no_more_to_do(open_tab, garden, old):
    tab = open_tab(in_tomato_bed(garden, old) if old else garden)
    tab.go("id: GARDEN:00000‸24")
    await tab.act()
    assert tab.text == in_tomato_bed(garden, LINE)
    assert not await tab.actions()


async def test_a_stanza_needs_no_id_and_may_have_a_pasted_one(open_tab, garden):
    for id_line in ("", "id: \n", "id: GARDEN:0000021\n"):
        tab = open_tab(f"{garden}\n[Term]\n{id_line}name: leek bed\nis_a: GARDEN:0000020\n")
        assert await tab.ghost() == LINE.replace("tomato", "leek")


async def test_unsaved_edits_to_the_neighbours_change_the_suggestion(open_tab, garden):
    tab = open_tab(in_tomato_bed(garden, "‸"))
    assert await tab.ghost() == LINE
    tab.text = tab.text.replace("planted mainly", "stocked mostly")
    tab.send(types.TextDocumentContentChangeWholeDocument(tab.text))
    tab.go("name: tomato bed\n‸")
    assert await tab.ghost() == LINE.replace("planted mainly", "stocked mostly")


async def test_a_class_from_elsewhere_is_named_by_its_comment(open_tab, garden):
    tab = open_tab(garden)
    tab.type(
        "\n[Term]\nid: X:1\nname: fern leaf\nintersection_of: GARDEN:0000014\nintersection_of: part_of F:1 ! fern\n"
    )
    assert "A leaf that is part of a fern." in await tab.ghost()


@pytest.mark.parametrize(("setting", "xrefs"), [('"GOC:ai"', "[GOC:ai]"), ("false", "[]")])
async def test_the_teams_mark_is_used(open_tab, garden, tmp_path, setting, xrefs):
    (tmp_path / "ontodef.toml").write_text(f"[apply]\nmark = {setting}\n")
    assert await open_tab(in_tomato_bed(garden, "‸")).ghost() == f'def: "{TOMATO}" {xrefs}'


async def test_an_editor_without_snippets_gets_plain_gaps_even_in_an_untitled_buffer(garden):
    async with started("--stdio", "--model", "none", editor=None) as client:
        tab = Tab(client, "untitled:Untitled-1", garden.replace("name: billhook\n", "name: billhook\n‸\n"))
        assert re.match('def: "A cutting tool that [^$]*…', (await tab.completions())[0].text_edit.new_text)


async def test_a_missing_model_is_reported_once_and_the_rest_still_works(open_tab, server, garden, tmp_path):
    (tmp_path / "ontodef.toml").write_text('model = "no-such-model"\n')
    tab = open_tab(in_tomato_bed(garden, "‸"))
    assert [await tab.ghost(), await tab.ghost()] == [None, None]
    assert "no-such-model" in server.messages.pop().message
    assert "garden bed" in await tab.hover("is_a: GARDEN:00‸00020")
