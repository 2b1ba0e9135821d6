"""Cancellation, priority, bounds and restarts."""

import gc
import gzip
import itertools
import logging
import threading
import time
import weakref

import psutil
import pytest
from grpc import StatusCode
from grpc_health.v1 import health_pb2, health_pb2_grpc

from ontodef import sdk
from ontodef.granularity.progress import with_progress
from ontodef.remote.ontology import session_of
from ontodef.v1 import service_pb2 as pb
from ontodef.v1.ontology_pb2 import Expression, Subject, Term
from ontodef_server.limits import MIB

OBO = "http://purl.obolibrary.org/obo/"
BUSY = (StatusCode.RESOURCE_EXHAUSTED, "busy")
LIMIT = (StatusCode.RESOURCE_EXHAUSTED, "limit")
LEEK_BED = sdk.Term("GARDEN:0000900", label="leek bed", parents=("garden bed",))


def batch(running, handle, *names):
    request = pb.SuggestDefinitionsRequest(handle=handle, subjects=[Subject(name=name) for name in names])
    return running.stub.SuggestDefinitions(request)


def many_terms(count, prefix="BIG"):
    return [Term(iri=f"{prefix}:{number}", label=f"class {number}") for number in range(count)]


def test_status_codes(example_server, example):
    calls, handle = example_server, example_server.open(example)
    assert calls.failure(calls.describe, "stale")[:2] == (StatusCode.NOT_FOUND, "handle")
    assert calls.failure(calls.describe, "")[:2] == (StatusCode.INVALID_ARGUMENT, "input")
    assert calls.failure(calls.term, handle, "spade")[:2] == (StatusCode.NOT_FOUND, "term")
    assert calls.failure(calls.upload, b"<rdf:RDF")[:2] == (StatusCode.INVALID_ARGUMENT, "ontology")
    assert calls.failure(calls.upload, b"", settings_toml="modle = 1")[:2] == (StatusCode.INVALID_ARGUMENT, "input")
    assert calls.failure(calls.stub.UploadOntology, iter([]))[1] == "input"
    assert calls.failure(calls.stub.SuggestDefinition, pb.SuggestDefinitionRequest(handle=handle))[1] == "input"
    assert calls.failure(calls.put, handle, Term(iri="NEW:1", relations=[Expression()]))[1] == "input"
    for _ in range(2):
        calls.stub.CloseOntology(pb.CloseOntologyRequest(handle=handle))
    assert calls.failure(calls.describe, handle)[1] == "handle"


def test_a_batch_gives_what_comes_before_a_bad_class(example_server, example):
    answers = batch(example_server, example_server.open(example), "rose", "spade", "tulip")
    assert next(answers).suggestion.label == "rose"
    assert example_server.failure(next, answers)[1] == "term"


def test_a_cancelled_or_expired_call_stops_its_work(serve, held, example, eventually):
    running = serve([example], engine=held)
    handle = running.open(example)
    for number, start in enumerate([lambda: running.suggest(handle), lambda: batch(running, handle, "tomato bed")], 1):
        call = start()
        eventually(lambda: len(held.batches) == number)  # noqa: B023
        call.cancel()
        eventually(lambda: len(held.stopped) == number)  # noqa: B023
    assert running.suggest(handle, timeout=0.5).code() == StatusCode.DEADLINE_EXCEEDED
    eventually(lambda: held.stopped == held.batches)


def test_a_cancelled_load_ends_its_reader(serve, eventually):
    running, before = serve(), set(psutil.Process().children())
    stanzas = "".join(f"[Term]\nid: BIG:{number}\n\n" for number in range(150_000)).encode()
    call = running.stub.UploadOntology.future(iter([pb.UploadOntologyRequest(chunk=stanzas)]))
    eventually(lambda: set(psutil.Process().children()) - before)
    (reader,) = set(psutil.Process().children()) - before
    reader.suspend()  # so that it cannot end by finishing
    call.cancel()
    eventually(lambda: not reader.is_running() and not running.server._library.store.origins())


def test_a_cancelled_analysis_stops_and_delays_no_inline_request(serve, example, eventually, monkeypatch):
    started, ended = threading.Event(), threading.Event()

    def endless(*_):
        try:
            for _ in with_progress(itertools.count(), "Learning", 0, "texts"):
                started.set()
                time.sleep(0.005)
        finally:
            ended.set()

    monkeypatch.setattr("ontodef_server.service.predict_granularity", endless)
    running = serve([example])
    handle = running.open(example)
    call = running.stub.PredictGranularity.future(pb.PredictGranularityRequest(handle=handle, text="A plant."))
    eventually(started.is_set)
    assert running.suggest(handle, "rose").result().suggestion.label == "rose"
    assert not ended.is_set()
    call.cancel()
    eventually(ended.is_set)


def test_waiting_requests_share_a_batch_and_cancelled_ones_stay_out(serve, held, example, eventually):
    running = serve([example], engine=held)
    handle = running.open(example)
    first = running.suggest(handle)
    eventually(lambda: held.batches)
    prepared = held.prepared
    calls = {name: running.suggest(handle, name) for name in ("rose", "tulip", "lavender", "billhook")}
    eventually(lambda: held.prepared == prepared + 4)
    calls.pop("lavender").cancel()
    running.describe(handle)  # on the same connection, so the cancellation has arrived
    time.sleep(0.2)
    held.release.set()
    assert first.result().suggestion.label == "tomato bed"
    assert [call.result().suggestion.label for call in calls.values()] == list(calls)
    assert sorted(held.batches[1]) == sorted(calls)


def test_a_batch_neither_blocks_inline_requests_nor_starves(serve, held, example, eventually):
    running = serve([example], engine=held)
    handle = running.open(example)
    long_batch = batch(running, handle, "tomato bed")
    eventually(lambda: held.steps)
    assert running.suggest(handle, "rose").result().suggestion.label == "rose"
    endless = running.suggest(handle)
    eventually(lambda: len(held.batches) == 3)
    assert [answer.suggestion.label for answer in batch(running, handle, "tulip")] == ["tulip"]
    assert not long_batch.done()
    assert not endless.done()


def test_a_full_lane_refuses_at_once_and_leaves_the_others_open(serve, held, example, eventually):
    running = serve([example], engine=held, inline_calls=1, streams=1)
    handle = running.open(example)
    long_batch = batch(running, handle, "tomato bed")
    eventually(lambda: held.batches)
    assert running.failure(next, batch(running, handle, "rose"))[:2] == BUSY
    inline = running.suggest(handle)
    eventually(lambda: len(held.batches) == 2)
    assert running.failure(running.describe, handle)[:2] == BUSY
    assert running.open(example)
    held.release.set()
    assert inline.result().suggestion == next(long_batch).suggestion
    assert running.describe(handle).classes


def test_a_stalled_upload_is_cut_off(serve, example, eventually):
    running = serve(uploads=1, stall_seconds=0.5)
    wake = threading.Event()

    def stalling():
        yield pb.UploadOntologyRequest(chunk=example.read_bytes())
        wake.wait()

    assert running.stub.UploadOntology.future(stalling()).code() == StatusCode.CANCELLED
    wake.set()
    eventually(lambda: not running.server._library.store.origins())
    with sdk.connect(running.address) as client:
        assert "billhook" in client.load_ontology(example)


def test_bounds_on_uploads_and_edits(serve, example):
    running = serve([example], upload_bytes=MIB, edits=5)
    assert running.failure(running.upload, b"!" * (MIB + 1))[:2] == LIMIT
    handle = running.open(example)
    for _ in range(2):
        running.put(handle, *many_terms(5))
    assert running.failure(running.put, handle, Term(iri="ONE:more"))[:2] == LIMIT


def test_the_bound_on_memory(serve):
    running = serve(memory_bytes=MIB)

    def stream(count):
        return running.stub.OpenTerms(iter([pb.OpenTermsRequest(terms=many_terms(count))])).handle

    stanzas = "".join(f"[Term]\nid: BIG:{number}\nname: class {number}\n\n" for number in range(2000))
    assert running.failure(running.upload, gzip.compress(stanzas.encode()))[:2] == LIMIT
    assert running.failure(stream, 2000)[:2] == LIMIT
    assert running.failure(running.upload, b"ontology: empty\n", name="x" * MIB)[:2] == LIMIT
    handle = stream(150)
    assert running.failure(stream, 150)[:2] == BUSY
    assert running.failure(running.put, handle, *many_terms(150, "MORE"))[:2] == BUSY
    assert running.describe(handle).classes == 150
    running.stub.CloseOntology(pb.CloseOntologyRequest(handle=handle))
    assert stream(150)


def test_a_closed_ontology_is_freed_without_the_collector(serve, eventually):
    running = serve()
    handle = running.stub.OpenTerms(iter([pb.OpenTermsRequest(terms=many_terms(5))])).handle
    running.suggest(handle, "class 1").result()
    with running.server._library.view(handle).graph() as graph:
        alive = weakref.ref(graph)
    del graph
    gc.disable()
    try:
        running.stub.CloseOntology(pb.CloseOntologyRequest(handle=handle))
        eventually(lambda: alive() is None)
    finally:
        gc.enable()


def test_handles_in_use_are_not_evicted_and_idle_ones_expire(serve, example, eventually):
    running = serve([example], handles=2)
    handles = [running.open(example), running.open(example)]
    assert running.failure(running.open, example)[:2] == BUSY
    assert all(running.describe(handle).classes for handle in handles)
    with sdk.connect(running.address, retry_for=0) as client, pytest.raises(sdk.ServerError, match="2 ontologies open"):
        client.load_ontology(example)
    forgetful = serve([example], expire_seconds=0)
    forgetful.open(example)
    eventually(lambda: forgetful.server._library.store.origins()[0].users == 0)


@pytest.mark.parametrize("loss", ["restart", "eviction"])
@pytest.mark.parametrize("way", ["path", "upload", "terms"])
def test_a_client_reopens_and_replays(serve, example, loss, way):
    running = serve([example] if way == "path" else [], handles=1, evict_seconds=0)
    with sdk.connect(running.address, retry_for=120) as client:
        ontology = client.load_ontology(sdk.load_ontology(example) if way == "terms" else example)
        ontology.put(LEEK_BED)
        ontology.remove("rose")
        session_of(ontology).name({f"{OBO}FERN_1": "fern"})
        ontology.put(sdk.Term("NEW:2", label="hart's tongue", parents=("FERN:1",)))
        before = list(ontology), client.suggest_definition(ontology, "leek bed")
        running.restart() if loss == "restart" else running.stub.OpenTerms(iter([pb.OpenTermsRequest()]))
        assert (list(ontology), client.suggest_definition(ontology, "leek bed")) == before
        assert "fern" in str(client.suggest_definition(ontology, "NEW:2"))


def test_a_batch_goes_on_after_a_restart(serve, held, example, eventually):
    running = serve([example], engine=held, model_batch=1)
    names = ["rose", "tulip", "tomato bed", "billhook"]

    def restart_midway():
        eventually(lambda: held.steps)
        running.restart()
        held.release.set()

    restarter = threading.Thread(target=restart_midway)
    restarter.start()
    with sdk.connect(running.address, retry_for=120) as client:
        assert [suggestion.label for suggestion in client.suggest_definitions(example, names)] == names
    restarter.join()
    assert held.stopped == [["tomato bed"]]


def test_stopping_lets_calls_finish_and_takes_no_new_ones(serve, held, example, eventually):
    running = serve([example], engine=held, drain_seconds=120)
    handle = running.open(example)
    call = running.suggest(handle)
    eventually(lambda: held.batches)
    health = health_pb2_grpc.HealthStub(running.channel).Watch(health_pb2.HealthCheckRequest())
    assert next(health).status == health_pb2.HealthCheckResponse.SERVING
    stopper = threading.Thread(target=running.server.stop)
    stopper.start()
    assert next(health).status == health_pb2.HealthCheckResponse.NOT_SERVING
    health.cancel()
    eventually(lambda: running.suggest("stale").code() == StatusCode.UNAVAILABLE)
    held.release.set()
    assert call.result().suggestion.complete
    stopper.join()


def test_a_fault_fails_one_request_and_no_text_gets_out(serve, held, example, caplog, eventually):
    generate = held.generate

    def faulty(contexts, check_cancelled):
        if any(name == "lavender" for name, _ in contexts):
            raise KeyError("lavender")
        return generate(contexts, check_cancelled)

    held.generate = faulty
    caplog.set_level(logging.DEBUG)
    running = serve([example], engine=held)
    handle = running.open(example)
    running.suggest(handle).add_done_callback(lambda _: None)
    eventually(lambda: held.batches)
    prepared = held.prepared
    bad, good = running.suggest(handle, "lavender"), running.suggest(handle, "rose")
    eventually(lambda: held.prepared == prepared + 2)
    held.release.set()
    assert good.result().suggestion.label == "rose"
    code, kind, message = running.failure(bad.result)
    assert (code, kind) == (StatusCode.INTERNAL, "internal")
    assert "KeyError at" in caplog.text
    assert "lavender" not in message + caplog.text


def test_a_server_that_is_down(serve):
    running = serve()
    with sdk.connect(running.address, retry_for=0.1) as client:
        running.stop()
        with pytest.raises(sdk.ServerError, match="Cannot reach"):
            client.predict_granularity("A plant.")
    with pytest.raises(sdk.ServerError, match="has been closed"):
        client.predict_granularity("A plant.")
    with pytest.raises(sdk.ServerError, match="ontodef serve"):
        sdk.connect(running.address)
    with pytest.raises(sdk.InputError, match="HOST:PORT"):
        sdk.connect("localhost")
