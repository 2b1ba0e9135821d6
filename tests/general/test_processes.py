import sys
from contextlib import suppress

import pytest

from ontodef.errors import InputError
from ontodef_training.processes import training_process


@pytest.mark.parametrize("fails", [False, True])
def test_training_leaves_the_callers_arithmetic_as_it_was(fails):
    with suppress(InputError), training_process("cpu"):
        if fails:
            raise InputError("stopped")
    assert sys.float_info.min / 2 > 0
