"""The client for `ontodef serve`. Importing this package does not import gRPC."""

import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ontodef.remote.client import Client

TOKEN_VARIABLE = "ONTODEF_TOKEN"
CA_FILE_VARIABLE = "ONTODEF_CA_FILE"


def connect(
    address: str,
    *,
    token: str | None = None,
    ca_file: str | os.PathLike[str] | None = None,
    timeout: float | None = None,
    retry_for: float = 10.0,
) -> "Client":
    """A server's side of the SDK: the same functions, results and exceptions. Close it, or use it in a `with`.

    `address` is `HOST:PORT`. It is plain text on loopback, unless a `ca_file` is given, and TLS elsewhere; put
    `grpc://` or `grpcs://` before it to choose. `token` and `ca_file` default to ONTODEF_TOKEN and ONTODEF_CA_FILE.
    `timeout` limits each call, in seconds. A call that finds the server down or busy tries again for `retry_for`
    seconds and then raises ServerError.
    """
    from ontodef.remote.client import Client
    from ontodef.remote.link import Link

    return Client(Link(address, token or os.environ.get(TOKEN_VARIABLE), ca_file, timeout, retry_for))
