"""The options that `ontodef train graphex` and `gig` share."""

from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from ontodef_training.config import ConfigT, read_config

preset_option = click.option(
    "--preset",
    type=click.Choice(["small", "paper"]),
    default="small",
    show_default=True,
    help="Sizes for a CPU, or the published ones, which need a GPU.",
)


def chosen_config(preset: ConfigT, config_file: Path | None, **flags: Any) -> ConfigT:
    """A flag wins over the file, and the file over the preset."""
    return replace(read_config(config_file, preset), **{name: flag for name, flag in flags.items() if flag is not None})
