"""A made-up ontology that a model can learn in seconds. Each class is a process of a fruit, and has two genes."""

from itertools import product

from click.testing import CliRunner

from ontodef.cli.main import main

FRUITS = (
    *("apple", "pear", "plum", "cherry", "quince", "peach", "fig", "medlar", "apricot", "damson"),
    *("lemon", "lime", "olive", "mango", "date", "guava", "papaya", "orange", "sloe", "mulberry"),
)
PROCESSES = {
    "growth": "The increase in size of the {}.",
    "ripening": "A process that makes the {} sweet.",
    "decay": "The breakdown of the {} by moulds.",
    "drop": "The fall of the {} from its tree.",
    "bruising": "Damage to the flesh of the {}.",
    "drying": "The loss of H2O from the {}.",
    "budding": "The formation of a bud on the {} tree.",
    "pollination": "The transfer of pollen to the {} flower.",
}
NEW = ("damson", "drying")  # not in the file
CLASSES = {f"ORC:{number:07}": pair for number, pair in enumerate(product(FRUITS, PROCESSES), 100) if pair != NEW}
PARENTS = {process: f"ORC:{number:07}" for number, process in enumerate(PROCESSES, 2)}


def write_orchard(folder):
    stanzas = ["format-version: 1.2\nontology: orc", "[Term]\nid: ORC:0000001\nname: process"]
    stanzas += [f"[Term]\nid: {curie}\nname: {name}\nis_a: ORC:0000001" for name, curie in PARENTS.items()]
    annotations = ["symbol\tgo_id"]
    for curie, (fruit, process) in CLASSES.items():
        definition = PROCESSES[process].format(fruit)
        stanzas.append(
            f'[Term]\nid: {curie}\nname: {fruit} {process}\ndef: "{definition}" []\nis_a: {PARENTS[process]}'
        )
        annotations += [f"{fruit.upper()}1\t{curie}", f"{process.upper()}1\t{curie}"]
    genes = ["symbol\tsummary", *(f"{word.upper()}1\tThis gene acts in {word}." for word in (*FRUITS, *PROCESSES))]
    (folder / "orchard.obo").write_text("\n\n".join(stanzas) + "\n")
    (folder / "annotations.tsv").write_text("\n".join(annotations) + "\n")
    (folder / "genes.tsv").write_text("\n".join(genes) + "\n")
    return folder


def ontodef(*arguments, exit_code=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == exit_code, result.output
    return result
