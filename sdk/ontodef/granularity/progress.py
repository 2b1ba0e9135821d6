"""Slow work shows its progress on stderr, and can be cancelled."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from tqdm import tqdm

T = TypeVar("T")

_check_cancelled: ContextVar[Callable[[], None]] = ContextVar("check_cancelled", default=lambda: None)


@contextmanager
def cancellable(check_cancelled: Callable[[], None]) -> Iterator[None]:
    """Slow work inside the block calls `check_cancelled` between steps. It may wait, or raise to stop the work."""
    token = _check_cancelled.set(check_cancelled)
    try:
        yield
    finally:
        _check_cancelled.reset(token)


def with_progress(items: Iterable[T], description: str, total: int, unit: str) -> Iterator[T]:
    """Silent for the first two seconds. A log file gets an update every ten."""
    if sys.stderr is not None:  # a program may have no console
        interval = 0.2 if sys.stderr.isatty() else 10
        items = tqdm(items, desc=description, total=total, unit=f" {unit}", delay=2, mininterval=interval)
    for item in items:
        _check_cancelled.get()()
        yield item
