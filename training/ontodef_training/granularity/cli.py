"""`ontodef train granularity`."""

from pathlib import Path

import click

from ontodef.cli.options import existing_file
from ontodef_training.cli import require_train_extra, run_options


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=existing_file)
@click.option("--exclude", type=existing_file, help="A file of class ids, one a line, not to train on.")
@run_options
def granularity(
    files: tuple[Path, ...],
    exclude: Path | None,
    folder: Path,
    config_file: Path | None,
    resume: bool,
    deadline: float,
    device: str | None,
) -> None:
    """Train the aligned granularity head and the ranker of parents, and export both to RUN/weights.

    The package ships both, and learns an ontology's own depths by itself, so users need not run this.

    \b
    Example:
      ontodef train granularity ontologies/*.obo -o runs/granularity
    """
    require_train_extra()
    from ontodef_training.config import read_config
    from ontodef_training.granularity.settings import GranularityConfig
    from ontodef_training.granularity.train import train_granularity
    from ontodef_training.processes import training_process
    from ontodef_training.runs import Run
    from ontodef_training.splits import read_exclusions

    config = read_config(config_file, GranularityConfig())
    with training_process(device or "auto") as process:
        with process.first_goes_first():
            inputs = [*files, exclude] if exclude else files
            Run.start(folder, "granularity", config, inputs, resume=resume or not process.is_first)
        results = train_granularity(files, read_exclusions(exclude), config, folder, process, deadline)
    if process.is_first:
        for name, progress in results.items():
            ending = "finished" if progress.finished else "stopped at the time limit (--resume goes on)"
            click.echo(f"{name}: {ending}; best validation loss {progress.best_loss:.4f}.", err=True)
        click.echo(f"The ONNX files are in {folder / 'weights'}.", err=True)
