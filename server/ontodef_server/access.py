"""Which files clients may have the server read."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ontodef.errors import InputError
from ontodef.ontology.readers.imports import CATALOG
from ontodef.settings import FILE_NAME


def located(path: Path) -> Path:
    """One spelling for a file. If it is a link itself it stays one, as its catalog and settings are beside the link."""
    absolute = Path(os.path.abspath(path))  # noqa: PTH100 - `..` goes before any folder is looked at
    return absolute.parent.resolve() / absolute.name


@dataclass(frozen=True, slots=True)
class Access:
    files: tuple[Path, ...] = ()
    roots: tuple[Path, ...] = ()
    _readable: frozenset[Path] = frozenset()

    @classmethod
    def to(cls, files: Sequence[Path], roots: Sequence[Path]) -> "Access":
        """The files, with the settings and catalog beside each, and all under the roots. Links are resolved now."""
        named = tuple(map(located, files))
        beside = {file.parent / name for file in named for name in (FILE_NAME, CATALOG)}
        readable = frozenset(beside | {file.resolve() for file in named})
        return cls(named, tuple(root.resolve() for root in roots), readable)

    def allows(self, resolved: Path) -> bool:
        return resolved in self._readable or any(resolved.is_relative_to(root) for root in self.roots)

    def find(self, name: str) -> Path | None:
        """The file that a client names, if it may be read. The answer says nothing of what exists elsewhere."""
        if not name or "\0" in name:
            raise InputError(f"Expected the path of an ontology, not {name!r}.")
        folders = [*self.roots, *(file.parent for file in self.files)]
        allowed = []
        for folder in folders:
            try:
                path = located(folder / name)
                if self.allows(path.resolve()):
                    if path.is_file():
                        return path
                    allowed.append(path)
            except (OSError, RuntimeError):  # a name that is too long, or a loop of links
                continue
        return allowed[0] if allowed else None
