"""Training settings: defaults in code, changed by a TOML file, and saved whole beside the checkpoints."""

import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import msgspec

from ontodef.errors import InputError

FORMAT_VERSION = 1

Positive = Annotated[int, msgspec.Meta(ge=1)]
Share = Annotated[float, msgspec.Meta(ge=0, lt=1)]


class Section(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Schedule(Section, frozen=True):
    steps: Positive = 1000
    batch_size: Positive = 32  # for each process
    learning_rate: float = 1e-3
    warmup: float = 0.03  # the share of the steps in which the rate rises
    decay: float = 0.6  # the share in which it falls to zero
    weight_decay: float = 0.05
    clip: float = 1.0
    optimiser: Literal["adamw", "muon"] = "adamw"
    bfloat16: bool = False  # mixed precision on a CPU too: quicker with AVX-512 BF16 or AMX, far slower without
    validate_every: Positive = 200
    checkpoint_every: Positive = 100
    patience: Positive = 5  # validations without a new best before stopping early


class Config(Section, frozen=True):
    version: int = FORMAT_VERSION
    seed: int = 0


ConfigT = TypeVar("ConfigT", bound=Config)


def read_config(path: Path | None, defaults: ConfigT) -> ConfigT:
    if path is None:
        return defaults
    try:
        changes = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        if isinstance(version := changes.get("version"), int) and version > FORMAT_VERSION:
            raise InputError(f"{path} has format version {version}, newer than this ontodef reads. Upgrade ontodef.")
        return msgspec.convert(_merged(msgspec.to_builtins(defaults), changes), type(defaults))
    except (UnicodeDecodeError, tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise InputError(f"{path}: {error}") from error


def _merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    def both_tables(key: str) -> bool:
        return isinstance(base.get(key), dict) and isinstance(changes[key], dict)

    return base | {key: _merged(base[key], value) if both_tables(key) else value for key, value in changes.items()}
