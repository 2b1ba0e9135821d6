"""Errors to and from gRPC statuses. The kinds are those listed in service.proto."""

import grpc

from ontodef.errors import InputError, LimitError, ModelError, OntodefError, OntologyError, ServerError, TermError

ERROR_KEY = "ontodef-error"
_MESSAGE_BYTES = 2500  # a status travels percent-encoded, and clients take 8 KiB of metadata


class HandleError(ServerError):
    """The server does not have the handle."""


class BusyError(ServerError):
    """The server is at one of its bounds."""


class TokenError(ServerError):
    """The token is missing or wrong."""


class PathError(OntologyError):
    """The server may not read the path."""


class ContentError(OntologyError):
    """The server's file is not the client's."""


# Subclasses come before their bases.
_KINDS: dict[str, tuple[type[OntodefError], grpc.StatusCode]] = {
    "handle": (HandleError, grpc.StatusCode.NOT_FOUND),
    "busy": (BusyError, grpc.StatusCode.RESOURCE_EXHAUSTED),
    "token": (TokenError, grpc.StatusCode.UNAUTHENTICATED),
    "path": (PathError, grpc.StatusCode.PERMISSION_DENIED),
    "content": (ContentError, grpc.StatusCode.FAILED_PRECONDITION),
    "term": (TermError, grpc.StatusCode.NOT_FOUND),
    "input": (InputError, grpc.StatusCode.INVALID_ARGUMENT),
    "ontology": (OntologyError, grpc.StatusCode.INVALID_ARGUMENT),
    "model": (ModelError, grpc.StatusCode.FAILED_PRECONDITION),
    "limit": (LimitError, grpc.StatusCode.RESOURCE_EXHAUSTED),
    "internal": (OntodefError, grpc.StatusCode.INTERNAL),
}


def to_status(error: OntodefError) -> tuple[str, grpc.StatusCode, str]:
    """The error's kind, status code and message."""
    kind, code = next((kind, code) for kind, (type_, code) in _KINDS.items() if isinstance(error, type_))
    text = str(error).encode(errors="replace")
    return kind, code, text[:_MESSAGE_BYTES].decode(errors="ignore") + ("…" if len(text) > _MESSAGE_BYTES else "")


def from_status(failure: grpc.RpcError, address: str) -> OntodefError:
    kind = next((value for key, value in failure.trailing_metadata() or () if key == ERROR_KEY), None)  # type: ignore
    if kind in _KINDS and kind != "internal":
        return _KINDS[kind][0](failure.details())
    match failure.code():
        case grpc.StatusCode.UNAVAILABLE:
            return ServerError(
                f"Cannot reach an ontodef server at {address}. Check that `ontodef serve` is running there, and "
                f"whether it uses TLS (grpcs://) or not (grpc://). gRPC says: {failure.details()}"
            )
        case grpc.StatusCode.DEADLINE_EXCEEDED:
            return ServerError(f"The server at {address} did not answer in time.")
        case grpc.StatusCode.RESOURCE_EXHAUSTED if "larger than max" in (failure.details() or ""):
            return LimitError("The request is larger than the 4 MiB that one message may be.")
        case grpc.StatusCode.RESOURCE_EXHAUSTED:
            return BusyError(f"The server at {address} is busy. Try again later.")
        case grpc.StatusCode.UNIMPLEMENTED:
            return ServerError(f"The server at {address} is not ontodef, or is too old for this call.")
    return ServerError(f"The server at {address} failed: {failure.details()}")
