"""The shipped config in a real Neovim, driven by keys."""

import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

HERE = Path(__file__).parent
CONFIG = HERE.parent.parent / "plugins" / "neovim" / "ontodef.lua"


@pytest.fixture
def neovim():
    program = shutil.which("nvim")
    found = program and re.search(r"v(\d+)\.(\d+)", subprocess.check_output([program, "--version"], text=True))
    if not found or (int(found[1]), int(found[2])) < (0, 12):
        pytest.skip("needs Neovim 0.12 or later on the PATH")
    return program


def test_a_curator_adds_two_classes(neovim, garden, tmp_path):
    file = tmp_path / "garden.obo"
    file.write_text(garden, encoding="utf-8")
    environment = os.environ | {f"XDG_{kind}_HOME": str(tmp_path) for kind in ("CONFIG", "DATA", "STATE", "CACHE")}
    environment["PATH"] = sysconfig.get_path("scripts") + os.pathsep + environment["PATH"]
    environment["HF_HUB_OFFLINE"] = "1"
    command = [neovim, "--clean", "-l", HERE / "neovim_curator.lua", CONFIG, file]
    run = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=600)
    assert run.returncode == 0, run.stderr

    leek, sickle = file.read_text(encoding="utf-8").removeprefix(garden).strip().split("\n\n")
    assert leek.splitlines()[2:] == [
        "name: β-leek 🌱 bed",
        "is_a: GARDEN:0000020 ! garden bed",
        'def: "A garden bed that is planted mainly with β-leek 🌱 plants." [ontodef:generated]',
    ]
    assert sickle.splitlines()[-1].startswith('def: "A cutting tool that has a curved blade')
