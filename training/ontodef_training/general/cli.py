"""`ontodef train general`."""

from pathlib import Path

import click

from ontodef.cli.options import existing_file
from ontodef_training.cli import report, require_train_extra, run_options


@click.command()
@click.argument("files", metavar="FILE...", type=existing_file, nargs=-1, required=True)
@click.option("--from", "start", metavar="MODEL", help="Tune this model: 'general' (the bundled one) or a folder.")
@click.option("--exclude", type=existing_file, help="A file of ids, one a line, that must not be trained on.")
@run_options
def general(
    files: tuple[Path, ...],
    start: str | None,
    exclude: Path | None,
    folder: Path,
    config_file: Path | None,
    resume: bool,
    deadline: float,
    device: str,
) -> None:
    """Train the general model, or tune it on your own ontology.

    \b
    Examples:
      ontodef train general my.obo --from general -o runs/mine
      ontodef train general ontologies/*.obo -o runs/all --time-limit 2h
    """
    require_train_extra()
    from ontodef.runtime.bundle import MANIFEST, folder_of, open_bundle
    from ontodef_training.config import read_config
    from ontodef_training.general.config import GeneralConfig, tuning_config
    from ontodef_training.general.stored import GeneralRun
    from ontodef_training.general.training import train_general
    from ontodef_training.processes import training_process
    from ontodef_training.runs import Run
    from ontodef_training.splits import read_exclusions

    base = open_bundle(folder_of(start)) if start else None
    config = tuning_config(base, config_file) if base else read_config(config_file, GeneralConfig())
    inputs = [*files, *filter(None, (exclude, base.folder / MANIFEST if base else None))]
    with training_process(device) as process:
        with process.first_goes_first():
            run = Run.start(folder, "general", config, inputs, resume=resume or not process.is_first)
        progress = train_general(GeneralRun(run), files, read_exclusions(exclude), base, process, deadline)
    if process.is_first:
        report(folder, progress)
