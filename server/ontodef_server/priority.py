"""Lets inline requests go ahead of batches and loads, and stops work that nobody waits for."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")

Checkpoint = Callable[[], None]  # called between steps of long work; raises Abandoned to stop it

_LONGEST_PAUSE = 0.5
_TURN = 0.05


class Abandoned(Exception):
    """The call was cancelled or has expired."""


def stop_unless(wanted: Callable[[], bool]) -> Checkpoint:
    def checkpoint() -> None:
        if not wanted():
            raise Abandoned

    return checkpoint


def carry_on() -> None:
    """The checkpoint of work that runs to its end."""


def paced(items: Iterable[T], checkpoint: Checkpoint) -> Iterator[T]:
    for item in items:
        checkpoint()
        yield item


@contextmanager
def acquired(lock: "threading.Lock | threading.RLock | threading.Semaphore", checkpoint: Checkpoint) -> Iterator[None]:
    """Like `with lock`, but the wait ends when the call does."""
    while not lock.acquire(timeout=0.1):
        checkpoint()
    try:
        yield
    finally:
        lock.release()


class Priority:
    """Python threads have no priorities, so background work pauses by itself, at checkpoints."""

    def __init__(self) -> None:
        self._inline = 0
        self._changed = threading.Condition()

    @contextmanager
    def inline(self) -> Iterator[None]:
        with self._changed:
            self._inline += 1
        try:
            yield
        finally:
            with self._changed:
                self._inline -= 1
                if not self._inline:
                    self._changed.notify_all()

    def background(self, wanted: Callable[[], bool]) -> Checkpoint:
        """A checkpoint that also waits for inline requests. Never call it while holding a shared graph's lock."""
        stop = stop_unless(wanted)
        turn_ends = 0.0

        def checkpoint() -> None:
            nonlocal turn_ends
            if self._inline and time.monotonic() > turn_ends:
                with self._changed:
                    if not self._changed.wait_for(lambda: not self._inline, _LONGEST_PAUSE):
                        turn_ends = time.monotonic() + _TURN  # or steady inline traffic would starve the work
            stop()

        return checkpoint
