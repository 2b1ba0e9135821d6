"""The syntax is told from what follows the opening comments, however long they are."""

import pytest

from ontodef.errors import OntologyError
from reading.samples import KITCHEN, WRITABLE, classes, read


@pytest.mark.parametrize("length", [2**18 - 8, 600_000])
@pytest.mark.parametrize("suffix", WRITABLE)
def test_long_opening_comments_change_nothing(suffix, length):
    plain = (KITCHEN / f"kitchen.{suffix}").read_text(encoding="utf-8")
    if suffix in ("owl", "owx"):
        commented = plain.replace("?>", "?><!--" + "a <b> c\n" * (length // 8) + "-->", 1)
    else:
        commented = ("! terms\n" if suffix == "obo" else "# terms\n") * (length // 8) + plain
    assert len(commented) > length
    assert classes(read(commented)) == classes(read(plain))


def test_comments_alone_are_not_called_empty():
    with pytest.raises(OntologyError, match="nothing but comments"):
        read("# terms\n" * 50_000)
