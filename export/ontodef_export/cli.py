"""`ontodef export`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from ontodef_training.cli import require_train_extra

if TYPE_CHECKING:
    from ontodef.runtime.bundle import Precision

_folder = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.argument("run", type=_folder)
@click.option("-o", "--output", "folder", metavar="MODEL", type=_folder, required=True, help="The folder to write.")
@click.option(
    "--precision",
    type=click.Choice(["fp32", "fp16", "int8"]),
    default="fp32",
    show_default=True,
    help="fp16 is for GPUs; int8 makes the smallest folder for CPUs.",
)
def export(run: Path, folder: Path, precision: "Precision") -> None:
    """Export a training run to ONNX. Needs the `train` extra.

    The model is checked against torch before it is written. It then runs without torch, as --model MODEL.

    \b
    Examples:
      ontodef export runs/mine -o models/mine
      ontodef export runs/mine -o models/mine-gpu --precision fp16
    """
    require_train_extra()
    from ontodef_export.exporter import export_run

    difference = export_run(run, folder, precision)
    click.echo(f"Wrote {folder}. It differs from torch by at most {difference:.2g} in log-probability.", err=True)
