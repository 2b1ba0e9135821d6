"""The open ontologies and their handles, within the bounds on both."""

import logging
import secrets
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from ontodef.errors import InputError, LimitError
from ontodef.remote.stamps import Stamps
from ontodef.remote.status import BusyError, HandleError
from ontodef.results import Notice
from ontodef_server.limits import Limits
from ontodef_server.reader import Job
from ontodef_server.views import Base, Edits

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Origin:
    """A file, an upload or a stream of terms. Clients that open the same file or upload share one."""

    key: Hashable | None  # None if it cannot be opened a second time
    base: Base | None = None
    loading: threading.Lock = field(default_factory=threading.Lock)
    users: int = 0  # handles, and calls that are opening it
    pinned: bool = False  # named at start
    released_at: float = 0.0
    for_analyses: Base | None = None  # see Library.analysis_view

    # For a file on the server:
    job: Job | None = None
    stamps: Stamps = field(default_factory=dict)
    sha256: str = ""
    failure: Notice | None = None  # why `base` is older than the file

    @property
    def weight(self) -> int:
        return _weight_of(self.base, self.for_analyses)


@dataclass(eq=False)
class Handle:
    origin: Origin
    edits: Edits = field(default_factory=Edits)
    lock: threading.Lock = field(default_factory=threading.Lock)
    used_at: float = field(default_factory=time.monotonic)
    copy: Base | None = None  # its own indexes, once it has many edits
    for_analyses: Base | None = None

    @property
    def weight(self) -> int:
        return self.edits.weight + _weight_of(self.copy, self.for_analyses)


def _weight_of(*bases: Base | None) -> int:
    return sum(base.weight for base in bases if base)


class Store:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._lock = threading.RLock()
        self._origins: dict[Hashable, Origin] = {}
        self._handles: dict[str, Handle] = {}
        self._reserved = 0

    def handle(self, name: str) -> Handle:
        if not name:
            raise InputError("Give the handle that opening the ontology returned.")
        if (handle := self._handles.get(name)) is None:
            raise HandleError("The handle is not open: it was closed or evicted, or the server restarted. Open again.")
        handle.used_at = time.monotonic()
        return handle

    def origins(self) -> list[Origin]:
        with self._lock:
            return list(self._origins.values())

    @contextmanager
    def using(self, key: Hashable | None) -> Iterator[Origin]:
        """The origin with this key, new if need be, and safe from eviction meanwhile."""
        with self._lock:
            origin = self._origins.get(key) or Origin(key)
            self._origins[key or origin] = origin
            origin.users += 1
        try:
            yield origin
        finally:
            self._release(origin)

    def make_room_for_handle(self) -> None:
        with self._lock:
            if len(self._handles) >= self._limits.handles and not self._evict_handle(lambda _: True):
                raise BusyError(f"The server has {len(self._handles)} ontologies open, its limit. Try again later.")

    def add_handle(self, origin: Origin) -> str:
        name = secrets.token_urlsafe(24)
        with self._lock:
            self.make_room_for_handle()
            origin.users += 1
            self._handles[name] = Handle(origin)
        return name

    def close(self, name: str) -> None:
        with self._lock:
            if handle := self._handles.pop(name, None):
                self._release(handle.origin)

    @contextmanager
    def reservation(self) -> Iterator[Callable[[int], None]]:
        """Gives a function that sets bytes aside for something that is being built, or raises if there is no room."""
        total = 0

        def reserve(size: int) -> None:
            nonlocal total
            allowed = f"{self._limits.memory_bytes >> 20:,} MiB that the server's --max-memory gives"
            if total + size > self._limits.memory_bytes:
                raise LimitError(f"This ontology needs more than the {allowed}.")
            with self._lock:
                while self._used() + size > self._limits.memory_bytes:
                    if not (self._evict_origin() or self._evict_handle(lambda h: h.weight > 0 or not h.origin.pinned)):
                        raise BusyError(f"Open ontologies fill the {allowed}. Try again later.")
                self._reserved += size
                total += size

        try:
            yield reserve
        finally:
            with self._lock:
                self._reserved -= total

    def expire(self) -> None:
        long_ago = time.monotonic() - self._limits.expire_seconds
        with self._lock:
            for name in [name for name, handle in self._handles.items() if handle.used_at < long_ago]:
                self.close(name)
            for origin in self._unused():
                if origin.released_at < long_ago:
                    del self._origins[origin.key]

    def _release(self, origin: Origin) -> None:
        with self._lock:
            origin.users -= 1
            origin.released_at = time.monotonic()
            # One that can be opened again stays while there is room: the command line opens it for every command.
            if not origin.users and (origin.key is None or origin.base is None):
                del self._origins[origin.key or origin]

    def _used(self) -> int:
        bases = sum(origin.weight for origin in self._origins.values())
        return self._reserved + bases + sum(handle.weight for handle in self._handles.values())

    def _unused(self) -> list[Origin]:
        return [origin for origin in self._origins.values() if not origin.users and not origin.pinned]

    def _evict_origin(self) -> bool:
        if unused := self._unused():
            del self._origins[min(unused, key=lambda origin: origin.released_at).key]
        return bool(unused)

    def _evict_handle(self, helps: Callable[[Handle], bool]) -> bool:
        a_while_ago = time.monotonic() - self._limits.evict_seconds
        idle = [(h.used_at, name) for name, h in self._handles.items() if h.used_at <= a_while_ago and helps(h)]
        if idle:
            self.close(min(idle)[1])
            log.info("Evicted an idle handle to make room")
        return bool(idle)
