"""A training run's folder: what was asked for, the last checkpoint, the best weights and the curves."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from ontodef.errors import InputError
from ontodef_training.config import Config

FORMAT_VERSION = 1

ConfigT = TypeVar("ConfigT", bound=Config)


class RunRecord(msgspec.Struct, frozen=True):
    format_version: int
    kind: str
    config: dict[str, Any]
    inputs: dict[str, str]  # file name -> SHA-256
    ontodef_version: str


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Write to the path given; it takes `path`'s place only when whole, so a kill leaves the old file."""
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


class Run:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        path = folder / "run.json"
        if not path.is_file():
            raise InputError(f"{folder} is not a training run: it has no run.json.")
        try:
            stored = msgspec.json.decode(path.read_bytes(), type=dict[str, Any])
            if stored.get("format_version", 0) > FORMAT_VERSION:
                raise InputError(f"{folder} was written by a newer ontodef. Upgrade ontodef.")
            self.record = msgspec.convert(stored, RunRecord)
        except (msgspec.DecodeError, TypeError) as error:
            raise InputError(f"{path} is damaged: {error}") from error

    @classmethod
    def start(cls, folder: Path, kind: str, config: Config, inputs: Iterable[Path], *, resume: bool) -> "Run":
        """A new run, or with `resume` the one in the folder, which must have the same settings and input files."""
        settings = msgspec.json.decode(msgspec.json.encode(config))
        record = RunRecord(FORMAT_VERSION, kind, settings, _digests(inputs), version("ontodef"))
        if (folder / "run.json").exists():
            if not resume:
                raise InputError(f"{folder} already holds a run. Add --resume to go on with it, or name a new folder.")
            run = cls(folder)
            if run.record.kind != kind or run.config(type(config)) != config or run.record.inputs != record.inputs:
                raise InputError(f"{folder} was started with other settings or input files; see its run.json.")
            return run
        folder.mkdir(parents=True, exist_ok=True)
        with replacing(folder / "run.json") as partial:
            partial.write_bytes(msgspec.json.format(msgspec.json.encode(record)))
        return cls(folder)

    def config(self, kind: type[ConfigT]) -> ConfigT:
        return msgspec.convert(self.record.config, kind)


def _digests(paths: Iterable[Path]) -> dict[str, str]:
    digests: dict[str, str] = {}
    for path in paths:
        with path.open("rb") as file:
            name = path.name if path.name not in digests else f"{path.name} ({len(digests)})"
            digests[name] = hashlib.file_digest(file, "sha256").hexdigest()
    return digests
