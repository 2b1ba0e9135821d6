"""Installs into clean environments outside the checkout. They need a package index: `make install-test`."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from ontodef.runtime.session import GPU_RECIPE

pytestmark = pytest.mark.installs

ROOT = Path(__file__).resolve().parents[2]
UV = Path(sys.executable).with_name("uv")
TOMATO_BED = "A garden bed that is planted mainly with tomato plants."


class Environment:
    def __init__(self, folder, requirement):
        self.folder = folder
        self.bin = folder / "venv" / "bin"
        self.run(UV, "venv", "--python", sys.executable, folder / "venv")
        self.pip("install", requirement)

    def run(self, *command, check=True):
        variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        done = subprocess.run(command, cwd=self.folder, env=variables, capture_output=True, text=True)
        assert not check or done.returncode == 0, done.stderr
        return done

    def pip(self, verb, *arguments):
        return self.run(UV, "pip", verb, "--python", self.bin / "python", *arguments).stdout

    def packages(self):
        return {package["name"] for package in json.loads(self.pip("list", "--format", "json"))}

    def suggest(self, example, *options, check=True):
        return self.run(self.bin / "ontodef", "suggest", example, "tomato bed", *options, check=check)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run([UV, "build", "--quiet", "--wheel", "--out-dir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def test_the_wheel_does_the_main_job_without_torch(tmp_path, wheel, example):
    environment = Environment(tmp_path, wheel)
    assert "torch" not in environment.packages()
    assert TOMATO_BED in environment.suggest(example).stdout
    program = f"import sdk; print(sdk.suggest_definition({str(example)!r}, 'tomato bed').text)"
    assert environment.run(environment.bin / "python", "-c", program).stdout.strip() == TOMATO_BED
    environment.run(environment.bin / "ontodef", "batch", example, "-o", "out.tsv")
    assert TOMATO_BED in (tmp_path / "out.tsv").read_text(encoding="utf-8")
    refused = environment.run(environment.bin / "ontodef", "train", "general", example, "-o", "run", check=False)
    assert refused.returncode and ".[train]" in refused.stderr and "Traceback" not in refused.stderr


def test_a_git_url_installs(tmp_path, example):
    assert TOMATO_BED in Environment(tmp_path, f"ontodef @ git+{ROOT.as_uri()}").suggest(example).stdout


def test_the_gpu_recipe_leaves_one_runtime_that_still_runs_on_a_cpu(tmp_path, wheel, example, monkeypatch):
    environment = Environment(tmp_path, wheel)
    for step in GPU_RECIPE.split("&&"):
        # The extras are gigabytes of CUDA libraries, which a machine with no GPU never loads.
        environment.pip(*(word.partition("[")[0] for word in shlex.split(step)[1:] if word != "-y"))
    assert {name for name in environment.packages() if name.startswith("onnxruntime")} == {"onnxruntime-gpu"}
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    done = environment.suggest(example)
    assert (done.stdout.splitlines()[0], done.stderr) == (TOMATO_BED, "")
    refused = environment.suggest(example, "--device", "cuda", check=False)
    assert refused.returncode and "did not become active" in refused.stderr and GPU_RECIPE in refused.stderr
