"""Hover and the completion of classes by label, from a real `ontodef lsp`."""

import pytest

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def labels(tab):
    return [item.label for item in await tab.completions()]


async def test_hover_gives_label_definition_and_depth(open_tab, garden):
    tab = open_tab(garden)
    assert await tab.hover("is_a: GARDEN:00‸00003") == (
        "cutting tool (GARDEN:0000003)\n\nA garden tool that has a blade for severing plant parts.\n\nDepth 3"
    )
    assert await tab.hover("intersection_of: par‸t_of") == "part of (BFO:0000050)\n\nA relation."
    assert await tab.hover("name: bill‸hook") is None
    assert await tab.hover("[GARDEN:cur‸ators]") is None


async def test_hover_follows_edits_and_finds_an_id_after_wide_characters(open_tab, garden):
    tab = open_tab(garden)
    tab.replace("name: billhook\nis_a: GARDEN:0000003", "name: bill\u2028hook 🌱\nis_a: GARDEN:0000004")
    tab.type(f"\ncomment: {'🌱' * 20} GARDEN:0000006. GARDEN:0000001")
    assert await tab.hover("🌱 GARDEN:00000‸06.") == "bill hook 🌱 (GARDEN:0000006)\n\nNo definition.\n\nDepth 5"


async def test_a_pasted_stanza_with_a_new_id_leaves_the_original_as_it_was(open_tab, garden):
    tab = open_tab(garden + "\n[Term]\nid: GARDEN:0000008\nname: dog rose\nis_a: GARDEN:0000010\n")
    tab.replace("GARDEN:0000008\nname: dog rose", "GARDEN:0000050\nname: dog rose")
    original = await tab.hover("id: GARDEN:00‸00008")
    assert original.startswith("rose (GARDEN:0000008)")
    assert original.endswith("Depth 3")


async def test_a_parent_is_completed_by_label(open_tab, garden):
    tab = open_tab(garden)
    tab.type("\n[Term]\nid: X:1\nname: sickle\nis_a: Tool")
    assert await labels(tab) == ["garden tool", "cutting tool"]
    tab.type(" cut")
    (item,) = await tab.completions()
    tab.apply(item.text_edit.range, item.text_edit.new_text)
    assert tab.text.endswith("\nis_a: GARDEN:0000003 ! cutting tool")


@pytest.mark.parametrize("opening", ["intersection_of: ", "intersection_of: part_of ", "relationship: part_of "])
async def test_so_are_a_genus_and_a_filler(open_tab, garden, opening):
    tab = open_tab(f"{garden}\n[Term]\nid: X:1\n{opening}apple tr")
    item = (await tab.completions())[0]
    tab.apply(item.text_edit.range, item.text_edit.new_text)
    assert tab.text.endswith(f"\n{opening}GARDEN:0000012 ! apple tree")


async def test_unsaved_classes_and_synonyms_are_offered_but_no_cycle_and_nothing_obsolete(open_tab, garden):
    tab = open_tab(garden + "\n[Term]\nid: X:2\nname: old tool\nis_obsolete: true\n")
    tab.go("name: garden tool‸")
    tab.type("\nis_a: tool")
    assert await labels(tab) == []
    tab.replace("[Typedef]", '[Term]\nid: X:1\nname: Gerät\nsynonym: "tool" EXACT []\n\n[Typedef]')
    tab.go("is_a: tool‸")
    assert await labels(tab) == ["Gerät"]


async def test_changing_a_parent_keeps_its_qualifiers(open_tab, garden):
    tab = open_tab(f'{garden}\n[Term]\nid: X:1\nis_a: apple tr‸ {{source="PMID:1"}} ! pear')
    item = (await tab.completions())[0]
    tab.apply(item.text_edit.range, item.text_edit.new_text)
    assert tab.text.endswith('\nis_a: GARDEN:0000012 {source="PMID:1"} ! apple tree')


@pytest.mark.parametrize("following", ["[Term]", 'def: "Mine." [] {source="X:2"}'])
async def test_a_line_that_was_typed_in_front_of_stays(open_tab, garden, following):
    tab = open_tab(f"{garden}\n[Term]\nid: X:1\nis_a: apple tr‸{following}")
    item = (await tab.completions())[0]
    tab.apply(item.text_edit.range, item.text_edit.new_text)
    assert tab.text.endswith(f"\nis_a: GARDEN:0000012 ! apple tree{following}")
