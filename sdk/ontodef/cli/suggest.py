"""`ontodef suggest`: one definition."""

import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ontodef.cli import options

if TYPE_CHECKING:
    from ontodef.ontology.terms import Draft
    from ontodef.results import Evidence, Suggestion


@click.command()
@options.served_file_argument
@click.argument("term", required=False)
@click.option("--label", help="The label of a class that is not saved yet.")
@click.option("--parent", "parents", metavar="CLASS", multiple=True, help="Its parent. Repeatable.")
@click.option("--synonym", "synonyms", multiple=True, help="An exact synonym. Repeatable.")
@click.option("--relation", "relations", metavar="EXPR", multiple=True, help="Such as 'part of some bed'. Repeatable.")
@click.option("--logical-definition", metavar="EXPR", help="Such as 'path and part of some bed'.")
@click.option("--notes", help="What you know about it, in your own words.")
@click.option("--gene", "genes", metavar="SYMBOL", multiple=True, help="One of its genes, for GiG models. Repeatable.")
@options.best_guess_option
@options.raw_option
@options.model_options
@options.reading_options
@options.server_option
@options.json_option
def suggest(file: Path, term: str | None, raw: bool, server: str | None, as_json: bool, **flags: Any) -> None:
    """Suggest a definition for one class.

    TERM is an IRI, a CURIE or a label. For a class that is not saved yet, give --label instead. A gap (…) stands for
    what only you know.

    \b
    Examples:
      ontodef suggest garden.obo "tomato bed"
      ontodef suggest garden.obo GARDEN:0000006 --json
      ontodef suggest garden.obo --label "leek bed" --parent "garden bed"
      ontodef suggest garden.obo --label sickle --parent "cutting tool" \\
        --notes "has a curved blade for grass"
    """
    fields = ("label", "parents", "synonyms", "relations", "logical_definition", "notes", "genes")
    described = {field: value for field in fields if (value := flags.pop(field)) not in (None, ())}
    if term is not None and described:
        raise click.UsageError("Give either TERM, or --label and the options that describe a new class.")
    if term is None and "label" not in described:
        raise click.UsageError("Name a class (TERM), or describe a new one with --label and --parent.")

    subject = _draft(**described) if term is None else term
    settings = options.settings_for(file, **flags)
    with options.open_with_sdk(file, settings, server) as (sdk, ontology):
        suggestion = sdk.suggest_definition(
            ontology, subject, best_guess=settings.best_guess, model=settings.model, device=settings.device, raw=raw
        )
    if as_json:
        options.echo_json(suggestion)
    else:
        _echo(suggestion)


def _draft(relations: tuple[str, ...] = (), logical_definition: str = "", **fields: Any) -> "Draft":
    from ontodef.ontology.terms import Draft
    from ontodef.ontology.typed_expressions import conjuncts, parse_expression

    parts = [part for relation in relations for part in conjuncts(parse_expression(relation))]
    if named := [part for part in parts if isinstance(part, str)]:
        raise click.UsageError(f"--relation takes PROPERTY some CLASS, such as 'part of some bed', not {named[0]!r}.")
    return Draft(
        relations=[part for part in parts if not isinstance(part, str)],
        logical_definition=conjuncts(parse_expression(logical_definition)) if logical_definition else (),
        **fields,
    )


def _evidence_line(item: "Evidence") -> str:
    """A draft has no id, and an axiom may name no class."""
    name = f"{item.label} ({id_})".lstrip() if (id_ := item.id or item.term) else item.label
    return ": ".join(filter(None, (item.role, name, item.text)))


def _echo(suggestion: "Suggestion") -> None:
    """The text alone is on the first line, for scripts."""
    click.secho(suggestion.text, bold=True)
    gaps = "" if suggestion.complete else " (fill in each …)"
    click.echo(f"\nConfidence: {suggestion.confidence:.2f}{gaps}")
    sections = {
        "Evidence": list(map(_evidence_line, suggestion.evidence)),
        "Alternatives": [f"{other.confidence:.2f}  {other.text}" for other in suggestion.alternatives],
        "Warnings": [f"{notice.code}: {notice.message}" for notice in suggestion.warnings],
    }
    for title, lines in sections.items():
        if lines:
            click.echo(f"{title}:\n" + textwrap.indent("\n".join(lines), "  "))
