"""The ontology as git has it at an earlier commit, and what a change has brought in since."""

import shutil
import subprocess
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from ontodef.checks.codes import AGAINST_HABIT
from ontodef.checks.results import Finding
from ontodef.errors import InputError, OntologyError
from ontodef.ontology.graph import Graph
from ontodef.ontology.load import read_options
from ontodef.ontology.readers.documents import read_graph
from ontodef.ontology.readers.files import Input
from ontodef.ontology.readers.imports import CATALOG
from ontodef.ontology.terms import Term
from ontodef.settings import Settings


def graph_at(reference: str, file: Path, imported: Iterable[str], settings: Settings) -> Graph:
    """Where HEAD branched from `reference`, so that what others have done since is not put down to this change.

    It is empty if the file did not exist then. An import that git ignores, or does not cover, is taken as it is now.
    """
    file = file.resolve()
    root = Path(
        _git(file.parent, "rev-parse", "--show-toplevel", or_else=f"{file} is not in a git repository").decode().strip()
    )
    commit = _branch_point(root, reference)
    with TemporaryDirectory() as folder:
        for path in {file, file.parent / CATALOG, *(Path(name).resolve() for name in imported)}:
            copy = _mirrored(path, folder)
            copy.parent.mkdir(parents=True, exist_ok=True)
            if not path.is_relative_to(root) or _git(root, "check-ignore", "--", str(path)):
                if path == file:
                    raise InputError(f"git ignores {file}, so --since has no earlier version to compare it with.")
                if path.is_file():
                    shutil.copyfile(path, copy)
            elif content := _git(root, "cat-file", "--filters", f"{commit}:{path.relative_to(root).as_posix()}"):
                copy.write_bytes(content)
        main = _mirrored(file, folder)
        try:
            return (
                read_graph(Input(str(main), lenient=True), read_options(settings, None, None), lambda _: True)
                if main.exists()
                else Graph()
            )
        except OntologyError as error:
            raise OntologyError(f"At {reference}: {str(error).replace(folder, '')}") from error


def _mirrored(path: Path, folder: str) -> Path:
    return folder / path.relative_to(path.anchor)


def _branch_point(root: Path, reference: str) -> str:
    unknown = f"git knows no commit {reference!r}. In a shallow clone, fetch it first"
    commit = _git(root, "rev-parse", "--verify", "-q", "--end-of-options", f"{reference}^{{commit}}", or_else=unknown)
    # A shallow clone may have no common ancestor.
    return (_git(root, "merge-base", "HEAD", commit.decode().strip()) or commit).decode().strip()


def _git(folder: Path, *arguments: str, or_else: str = "") -> bytes:
    """The output. If git fails, it is empty, or with `or_else` that is the error."""
    try:
        done = subprocess.run(["git", "-C", str(folder), *arguments], capture_output=True, check=False)
    except FileNotFoundError as error:
        raise InputError("--since needs git, which is not on the PATH.") from error
    if done.returncode and or_else:
        raise InputError(f"{or_else}. {done.stderr.decode(errors='replace')}".strip())
    return b"" if done.returncode else done.stdout


def is_rewritten(now: Term, before: Term | None) -> bool:
    """In what the models read."""
    return before is None or (now.label, now.definition, now.parents) != (
        before.label,
        before.definition,
        before.parents,
    )


def brought_in(
    now: Term, findings: Iterable[Finding], before: Term | None, earlier: Iterable[Finding]
) -> Iterator[Finding]:
    """A class's new findings. A habit that has tipped over is not the fault of the classes that stayed as they were."""
    earlier = list(earlier)
    counts = Counter(finding.code for finding in earlier)
    known = {(finding.code, iri) for finding in earlier for iri in finding.related}
    same_text = before is not None and (now.definition, now.references) == (before.definition, before.references)
    for finding in findings:
        if counts[finding.code] > 0 and all((finding.code, iri) in known for iri in finding.related):
            counts[finding.code] -= 1
        elif not (same_text and finding.code in AGAINST_HABIT):
            yield finding
