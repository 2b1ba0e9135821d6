"""What a check hands back."""

from dataclasses import dataclass

from ontodef.results import Severity


@dataclass(frozen=True, slots=True)
class Finding:
    """Something wrong with a class. `code` is stable; `message` is for people and may change.

    `guess` marks a model's opinion, which never fails a build. `related` has the IRIs of the other classes that the
    message names. `file` and `line` say where the class is declared. `iri` and `id` are empty for a Draft.
    """

    code: str
    severity: Severity
    message: str
    iri: str = ""
    id: str = ""
    label: str = ""
    file: str | None = None
    line: int | None = None
    related: tuple[str, ...] = ()
    guess: bool = False
