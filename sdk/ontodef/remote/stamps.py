"""Notices that files have changed, without reading them."""

from collections.abc import Iterable
from pathlib import Path

Stamp = tuple[int, int, int, int] | None
Stamps = dict[Path, Stamp]


def stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def stamps_of(paths: Iterable[Path]) -> Stamps:
    return {path: stamp(path) for path in paths}
