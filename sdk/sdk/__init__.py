"""`import sdk` gives the same names as `from ontodef import sdk`."""

from ontodef.sdk import *  # noqa: F403
from ontodef.sdk import __all__ as __all__
