import shutil
from pathlib import Path

import pytest

from cli.conftest import browser, garden, ontodef, page, robot  # noqa: F401
from ontodef.tables import format_row
from reading.samples import KITCHEN, WRITABLE


@pytest.fixture(params=WRITABLE)
def kitchen(request, tmp_path):
    """A copy of the sample ontology, in each syntax that apply writes."""
    return Path(shutil.copy(KITCHEN / f"kitchen.{request.param}", tmp_path))


@pytest.fixture(scope="session")
def apply(ontodef, tmp_path_factory):  # noqa: F811
    """Runs the command with a table of (id, definition, references) rows, or with the table's own text."""
    table = tmp_path_factory.mktemp("table") / "accepted.tsv"

    def run(file, rows, *flags, status=0):
        text = rows if isinstance(rows, str) else "".join(map(format_row, [("id", "definition", "references"), *rows]))
        table.write_bytes(text.encode())
        return ontodef("apply", file, table, *flags, status=status)

    return run
