"""`ontodef train graphex`."""

from pathlib import Path

import click

from ontodef_training.cli import report, require_train_extra, run_options
from ontodef_training.papers.options import chosen_config, preset_option


@click.command()
@click.argument("file", type=click.Path(exists=True, path_type=Path))
@run_options
@preset_option
@click.option(
    "--variant",
    type=click.Choice(["full", "without-tg", "without-dg", "transformer", "seq2seq"]),
    help="The model, one of the paper's ablations, or one of its baselines.  [default: full]",
)
@click.option("--encoder", metavar="NAME", help="A text encoder on Hugging Face, or a folder that holds one.")
def graphex(
    file: Path,
    folder: Path,
    config_file: Path | None,
    resume: bool,
    deadline: float,
    device: str | None,
    preset: str,
    **flags: str | None,
) -> None:
    """Train Graphex on an ontology, or on a folder in Graphine's layout.

    \b
    Example:
      ontodef train graphex my.obo -o runs/graphex
    """
    require_train_extra()
    from ontodef_training.evaluation.graphine import dag_of, files_of, read_dag
    from ontodef_training.graphex.config import PRESETS
    from ontodef_training.graphex.local import LocalEncoder
    from ontodef_training.graphex.train import GraphexTraining
    from ontodef_training.processes import training_process
    from ontodef_training.runs import Run
    from ontodef_training.splits import SplitOntology

    config = chosen_config(PRESETS[preset], config_file, **flags)
    dag = read_dag(file) if file.is_dir() else dag_of(SplitOntology(file))
    if not resume:
        LocalEncoder(config.encoder)  # before a mistake is recorded in the run's folder
    with training_process(device or "auto") as process:
        with process.first_goes_first():
            inputs = files_of(file) if file.is_dir() else [file]
            Run.start(folder, "graphex", config, inputs, resume=resume or not process.is_first)
        progress = GraphexTraining(dag, config, folder, process).run(deadline)
        if process.is_first:
            report(folder, progress)
