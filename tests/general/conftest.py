import itertools
import subprocess
import sys

import pytest

TINY = """
[model]
width = 32
heads = 2
feed_forward = 32
encoder_layers = 1
decoder_layers = 1
[data]
ranking_per_file = 20
network_steps = 60
[schedule]
steps = 60
batch_size = 4
learning_rate = 0.01
validate_every = 20
checkpoint_every = 5
"""


@pytest.fixture(scope="session")
def ontodef():
    def run(*arguments, succeeds=True):
        command = [sys.executable, "-m", "ontodef", *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True)
        assert (done.returncode == 0) == succeeds and "Traceback" not in done.stderr, done.stderr
        return done.stderr

    return run


@pytest.fixture(scope="session")
def pantry(tmp_path_factory):
    """An ontology with a pattern to learn."""
    fruits = ["apple", "plum", "pear", "fig", "lime", "cherry", "peach", "quince", "mango", "melon", "date", "grape"]
    made = {"jam": "boiling", "juice": "pressing", "wine": "fermenting", "leather": "drying", "pie": "baking"}
    stanzas = [f"[Term]\nid: FOOD:{n}\nname: {food}\n" for n, food in enumerate(made)]
    for n, (fruit, (parent, food)) in enumerate(itertools.product(fruits, enumerate(made)), start=10):
        definition = f"A {food} that is made by {made[food]} ripe {fruit} fruit."
        stanzas.append(f'[Term]\nid: FOOD:{n}\nname: {fruit} {food}\ndef: "{definition}" []\nis_a: FOOD:{parent}\n')
    path = tmp_path_factory.mktemp("pantry") / "pantry.obo"
    path.write_text("\n".join(["format-version: 1.2\nontology: food\n", *stanzas]))
    return path


@pytest.fixture(scope="session")
def training(pantry):
    """The arguments of a tiny run, but for its folder."""
    config = pantry.with_name("tiny.toml")
    config.write_text(TINY)
    return ["train", "general", str(pantry), "--config", str(config), "--device", "cpu"]


@pytest.fixture(scope="session")
def run(ontodef, training, tmp_path_factory):
    folder = tmp_path_factory.mktemp("general") / "run"
    ontodef(*training, "-o", folder)
    return folder
