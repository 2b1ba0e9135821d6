"""`ontodef granularity`: how general a sentence is."""

import os
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ontodef.cli import options

if TYPE_CHECKING:
    from ontodef.granularity.results import Granularity, GranularityComparison

_BAR_WIDTH = 40
_LEAST_SHOWN = 0.01


@click.command()
@click.argument("text")
@click.argument("other", required=False)
@click.option("--ontology", "file", metavar="FILE", type=Path, help="Measure by depth in this one.")
@options.reading_options
@options.server_option
@options.json_option
def granularity(
    text: str, other: str | None, file: Path | None, server: str | None, as_json: bool, **flags: Any
) -> None:
    """Say how deep a sentence reads, or which of two is finer.

    With --ontology, a level is depth in it, where a root is 1. Without, it is on a scale from 1 to 17 that many
    ontologies share. The first use downloads a sentence encoder (23 MB), unless ONTODEF_ENCODER names its folder.

    \b
    Examples:
      ontodef granularity "A leaf that is part of a fern." --ontology garden.obo
      ontodef granularity "A motor neuron of the spinal cord." "A cell."
    """
    from ontodef import sdk

    for sentence in filter(None, (text, other)):
        # os.path, since Path.is_file raises on a sentence that is too long to be a file's name.
        if Path(sentence).suffix and os.path.isfile(sentence):  # noqa: PTH113
            raise click.UsageError(f"{sentence} is a file, not a sentence. Did you mean --ontology {sentence}?")
    with ExitStack() as stack:
        if file:
            api, ontology = stack.enter_context(
                options.open_with_sdk(file, options.settings_for(file, **flags), server)
            )
        else:
            api, ontology = sdk if server is None else stack.enter_context(sdk.connect(server)), None
        if other is None:
            (options.echo_json if as_json else _echo_level)(api.predict_granularity(text, ontology))
        else:
            (options.echo_json if as_json else _echo_comparison)(api.compare_granularity(text, other, ontology))


def _echo_comparison(result: "GranularityComparison") -> None:
    probability = max(result.probability, 1 - result.probability)
    finer = "Neither" if round(probability, 2) == 0.5 else "The first" if result.probability > 0.5 else "The second"
    click.echo(f"{finer} is finer (probability {probability:.2f}).")


def _echo_level(result: "Granularity") -> None:
    scale = "depth in the ontology" if result.scale == "ontology" else "aligned scale"
    click.secho(f"Level {result.level} of {len(result.distribution)} ({scale})", bold=True)
    for level, probability in enumerate(result.distribution, 1):
        if probability >= _LEAST_SHOWN:
            click.echo(f"{level:4}  {probability:.2f}  {'#' * round(_BAR_WIDTH * probability)}".rstrip())
