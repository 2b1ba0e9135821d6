"""An ontology that a server holds."""

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, Self, TypeVar

from ontodef.errors import InputError, ServerError, TermError
from ontodef.ontology.source import Source
from ontodef.ontology.terms import Term
from ontodef.remote.link import Link
from ontodef.remote.status import HandleError
from ontodef.remote.wire_terms import (
    PER_MESSAGE,
    decode_source,
    decode_term,
    encode_subject,
    encode_vocabulary,
    encoding,
    in_chunks,
)
from ontodef.results import Notice
from ontodef.v1 import ontology_pb2
from ontodef.v1 import service_pb2 as pb

T = TypeVar("T")

_OPENINGS = 3
_CLOSE_SECONDS = 2


class Session:
    """A handle, and what it takes to get an equal one when the server has lost it."""

    def __init__(self, link: Link, open_handle: Callable[[], str]) -> None:
        self.link = link
        self._open_handle = open_handle
        self._edits: dict[str, ontology_pb2.Term | None] = {}  # None: removed
        self._names: dict[str, str] = {}
        self._lock = threading.RLock()
        self._handle: str | None = open_handle()

    def call(self, attempt: Callable[[str], T]) -> T:
        """The result of `attempt(handle)`, which must be safe to repeat."""
        for _ in range(_OPENINGS):
            handle = None
            try:
                handle = self._current_handle()
                return self.link.call(partial(attempt, handle))
            except HandleError:
                with self._lock:
                    if self._handle == handle:
                        self._handle = None
        raise ServerError(
            f"The server at {self.link.address} keeps losing this ontology. "
            "If it is a load balancer, have it hash the ontodef-affinity header."
        )

    def put(self, term: ontology_pb2.Term) -> ontology_pb2.Term:
        with self._lock:
            stored = self._edit(pb.UpdateTermsRequest(put=[term])).stored[0]
            self._edits[stored.iri] = stored
        return stored

    def remove(self, iri: str) -> None:
        with self._lock:
            self._edit(pb.UpdateTermsRequest(remove=[iri]))
            self._edits[iri] = None

    def name(self, names: Mapping[str, str]) -> None:
        """Give labels, by IRI, to classes that are mentioned but not declared."""
        with self._lock, encoding():
            for vocabulary in encode_vocabulary("names", names):
                self._edit(pb.UpdateTermsRequest(vocabulary=vocabulary))
                self._names.update(vocabulary.names)

    def release(self) -> None:
        """Give the handle back. A later call opens another."""
        with self._lock:
            handle, self._handle = self._handle, None
        if handle:
            request = pb.CloseOntologyRequest(handle=handle)
            options: dict[str, Any] = self.link.options | {"timeout": _CLOSE_SECONDS}
            with suppress(ServerError):  # it expires by itself
                self.link.call(lambda: self.link.stub.CloseOntology(request, **options), retry=False)

    def _edit(self, change: pb.UpdateTermsRequest) -> pb.UpdateTermsResponse:
        try:
            return self.call(partial(self._update, change))
        except (ServerError, KeyboardInterrupt):
            self.release()  # the server may or may not have applied it
            raise

    def _update(self, change: pb.UpdateTermsRequest, handle: str) -> pb.UpdateTermsResponse:
        change.handle = handle
        return self.link.stub.UpdateTerms(change, **self.link.options)

    def _current_handle(self) -> str:
        with self._lock:
            if self._handle is None:
                self._handle = handle = self._open_handle()
                try:
                    self._replay(handle)
                except BaseException:
                    self.release()
                    raise
            return self._handle

    def _replay(self, handle: str) -> None:
        removed = [iri for iri, term in self._edits.items() if term is None]
        put = [term for term in self._edits.values() if term is not None]
        for change in (
            *(pb.UpdateTermsRequest(vocabulary=names) for names in encode_vocabulary("names", self._names)),
            *(
                pb.UpdateTermsRequest(remove=removed[at : at + PER_MESSAGE])
                for at in range(0, len(removed), PER_MESSAGE)
            ),
            *(pb.UpdateTermsRequest(put=terms) for terms in in_chunks(put)),
        ):
            self.link.call(partial(self._update, change, handle))


class RemoteOntology:
    """What a client's `load_ontology` returns. It has the methods of Ontology, and its edits are its own."""

    def __init__(self, _session: Session) -> None:
        self._session = _session
        self._link = _session.link

    @property
    def warnings(self) -> tuple[Notice, ...]:
        """What went wrong while reading, short of an error: a missing import, say."""
        return source_of(self).warnings

    def term(self, name: str) -> Term:
        """The class with this IRI, CURIE or label."""
        if not isinstance(name, str):
            raise InputError(f"Expected an IRI, a CURIE or a label, not {name!r}.")
        text = encode_subject(name).name
        response = self._session.call(
            lambda handle: self._link.stub.GetTerm(pb.GetTermRequest(handle=handle, name=text), **self._link.options)
        )
        return decode_term(response.term)

    def put(self, term: Term) -> Term:
        """Add a class, or replace the one with its IRI, in the server's memory. Returns it as stored."""
        if not isinstance(term, Term):
            raise InputError("Expected a Term with an IRI, such as Term(iri='EX:1', label='tidal pool', parents=(…)).")
        return decode_term(self._session.put(encode_subject(term).term))

    def remove(self, name: str | Term) -> None:
        """Forget a class, in the server's memory. Its children keep it as an undeclared parent."""
        self._session.remove(self.term(name.iri if isinstance(name, Term) else name).iri)

    def close(self) -> None:
        """Let the server free its memory. Using the ontology again reopens it, edits included."""
        self._session.release()

    def __contains__(self, name: str) -> bool:
        try:
            self.term(name)
        except TermError:
            return False
        return True

    def __iter__(self) -> Iterator[Term]:
        return listed_terms(self._session)

    def __len__(self) -> int:
        return self._describe().classes

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<RemoteOntology at {self._link.address}>"

    def _describe(self) -> ontology_pb2.OntologyInfo:
        link = self._link
        return self._session.call(
            lambda handle: link.stub.DescribeOntology(pb.DescribeOntologyRequest(handle=handle), **link.options)
        ).ontology


def session_of(ontology: RemoteOntology) -> Session:
    return ontology._session


def source_of(ontology: RemoteOntology) -> Source:
    """Without its vocabulary."""
    return decode_source(ontology._describe().source)


def listed_terms(session: Session, *, undefined_only: bool = False) -> Iterator[Term]:
    def read(handle: str) -> list[pb.ListTermsResponse]:
        request = pb.ListTermsRequest(handle=handle, undefined_only=undefined_only)
        return list(session.link.stub.ListTerms(request, **session.link.options))

    return (decode_term(term) for response in session.call(read) for term in response.terms)
