import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from ontodef import sdk
from ontodef.cli.main import main
from ontodef.granularity.encoder import load_encoder


@pytest.fixture(scope="session")
def encoder():
    try:
        return load_encoder()
    except sdk.ModelError as error:
        pytest.skip(f"needs the sentence encoder: {error}")


@pytest.fixture
def no_encoder(monkeypatch, tmp_path):
    monkeypatch.setenv("ONTODEF_ENCODER", str(tmp_path / "no encoder here"))


@pytest.fixture
def garden(example):
    return sdk.load_ontology(example)


@pytest.fixture
def folder(example, tmp_path, monkeypatch):
    """The working folder, with a copy of garden.obo."""
    monkeypatch.chdir(tmp_path)
    return Path(shutil.copy(example, tmp_path)).parent


@pytest.fixture
def command():
    def run(*arguments, status=0):
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run
