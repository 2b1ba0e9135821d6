import pytest

from ontodef.suggest.engine import engine_for
from ontodef_server.access import Access
from ontodef_server.limits import Limits
from ontodef_server.listener import Listener
from ontodef_server.server import Server


@pytest.fixture(scope="module")
def address():
    server = Server(Listener(port=0), Access.to((), ()), {"none": engine_for("none")}, Limits(drain_seconds=0))
    server.start()
    yield server.address
    server.stop()


@pytest.mark.parametrize(
    "arguments",
    [
        ("check", "garden.obo"),
        ("check", "garden.obo", "tomato bed", "--json"),
        ("granularity", "A leaf of a fern."),
        ("granularity", "A leaf of a fern.", "A tool.", "--ontology", "garden.obo"),
    ],
)
def test_a_server_gives_the_same_output(folder, command, encoder, address, arguments):
    (folder / "ontodef.toml").write_text('[check.waive]\nbillhook = ["*"]\n')
    arguments = [str(folder / argument) if argument == "garden.obo" else argument for argument in arguments]
    assert command(*arguments, "--server", address).stdout == command(*arguments).stdout != ""


def test_since_is_local(folder, command, address):
    result = command("check", "garden.obo", "--since", "HEAD", "--server", address, status=2)
    assert "cannot be used with --server" in result.stderr
