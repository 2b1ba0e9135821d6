"""A server as the whole of a process: its log, its signals and its end."""

import gc
import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from ontodef_server.server import Server

log = logging.getLogger(__name__)

# An inline request gives up the interpreter at each step of the model, and waits this long to get it back from a
# busy thread. Python's default of 5 ms would add up to more than the request itself.
_SWITCH_SECONDS = 0.0005


class _Stop(BaseException):
    pass


def run(build: Callable[[], Server], announce: Callable[[str], None], exit_with_stdin: bool, verbose: bool) -> None:
    """Serve until SIGTERM, Ctrl-C or the end of stdin, then let calls finish. A further Ctrl-C ends it at once."""
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    logging.getLogger(__package__).addHandler(handler)
    logging.getLogger(__package__).setLevel(logging.DEBUG if verbose else logging.INFO)
    sys.setswitchinterval(_SWITCH_SECONDS)
    server = None
    try:
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, _stop)
        if exit_with_stdin:
            threading.Thread(target=_stop_at_end_of_stdin, name="stdin", daemon=True).start()
        server = build()
        server.start()
        gc.freeze()  # or each full collection would walk the named files' classes, and stall every call
        announce(server.address)
        while True:
            time.sleep(0.1)  # a signal that another thread received is handled only once this one runs
    except _Stop:
        log.info("Stopping")
    if server:
        server.stop()
    log.info("Stopped")


def _stop(*_: object) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # an editor may well close stdin and send the signal too
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    raise _Stop


def _stop_at_end_of_stdin() -> None:
    with suppress(OSError):
        while os.read(0, 4096):
            pass
    signal.raise_signal(signal.SIGTERM)
