"""The server on loopback with GO: its overhead over the SDK in process, and inline requests during other work.

python benchmarks/server.py [ONTOLOGY] [--samples 100] [--model general]
"""

import random
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median, quantiles

import grpc
from server_process import Row, arguments, report, serving

from ontodef import sdk
from ontodef.v1 import service_pb2 as pb
from ontodef.v1.ontology_pb2 import Subject
from ontodef.v1.service_pb2_grpc import OntodefServiceStub

ROUNDS = 5  # the two sides of a ratio take turns, so that a change in the machine's load falls on both

Suggest = Callable[[str], sdk.Suggestion]


def milliseconds(suggest: Suggest, iri: str) -> float:
    started = time.perf_counter()
    suggest(iri)
    return 1000 * (time.perf_counter() - started)


def p95(times: list[float]) -> float:
    return quantiles(times, n=20)[-1]


def overhead(local: Suggest, remote: Suggest, iris: list[str]) -> list[Row]:
    for iri in iris[:10]:
        assert local(iri) == remote(iri)
    pairs = [(milliseconds(local, iri), milliseconds(remote, iri)) for iri in iris[10:]]
    here, there = (median(times) for times in zip(*pairs, strict=True))
    return [
        Row(f"One suggestion, median of {len(pairs)}", f"{here:.1f} ms in process, {there:.1f} ms remote"),
        Row("Remote over in process", f"{there / here:.2f}", "1.2", there <= 1.2 * here),
    ]


@contextmanager
def whole_ontology_batch(stub: OntodefServiceStub, file: Path, iris: list[str], done: Counter[str]) -> Iterator[None]:
    handle = stub.OpenOntology(pb.OpenOntologyRequest(path=str(file))).handle
    request = pb.SuggestDefinitionsRequest(handle=handle, subjects=[Subject(name=iri) for iri in iris])
    answers = stub.SuggestDefinitions(request)
    next(answers)

    def read() -> None:
        with suppress(grpc.RpcError):
            done.update("batch" for _ in answers)

    reader = threading.Thread(target=read)
    reader.start()
    try:
        yield
        assert reader.is_alive(), "the batch ended before the measurement did"
    finally:
        answers.cancel()
        reader.join()


@contextmanager
def uploading(stub: OntodefServiceStub, file: Path, done: Counter[str]) -> Iterator[None]:
    """Uploads the file again and again under new names, so that it is parsed and indexed each time."""
    content, stop = file.read_bytes(), threading.Event()

    def upload() -> None:
        while not stop.is_set():
            name, size = f"copy-{done['uploads']}", 1 << 20
            parts = [
                pb.UploadOntologyRequest(name=name, chunk=content[at : at + size])
                for at in range(0, len(content), size)
            ]
            stub.CloseOntology(pb.CloseOntologyRequest(handle=stub.UploadOntology(iter(parts)).handle))
            done["uploads"] += 1

    uploader = threading.Thread(target=upload)
    uploader.start()
    try:
        yield
    finally:
        stop.set()
        uploader.join()


def priority(
    remote: Suggest, stub: OntodefServiceStub, file: Path, everything: list[str], iris: list[str]
) -> list[Row]:
    chance, done = random.Random(0), Counter[str]()

    def typing(some: list[str]) -> list[float]:
        """With pauses, so that each request arrives while the background work is in full flow."""
        times = []
        for iri in some:
            time.sleep(chance.uniform(0.05, 0.15))
            times.append(milliseconds(remote, iri))
        return times

    for iri in iris:  # or whichever side came second would find the server's caches warm
        remote(iri)
    idle, during_batch, during_load = [], [], []
    for turn in range(ROUNDS):
        idle += typing(iris[turn::ROUNDS])
        with whole_ontology_batch(stub, file, everything, done):
            during_batch += typing(iris[turn::ROUNDS])
    with uploading(stub, file, done):
        while not done["uploads"]:
            during_load += typing(chance.sample(iris, 5))
    calm, batch, load = p95(idle), p95(during_batch), p95(during_load)
    return [
        Row(f"Inline p95 of {len(idle)}, idle", f"{calm:.1f} ms"),
        Row("Inline p95 during a whole-ontology batch", f"{batch:.1f} ms; the batch did {done['batch']:,} classes"),
        Row("During the batch over idle", f"{batch / calm:.2f}", "3", batch <= 3 * calm),
        Row(f"Inline p95 of {len(during_load)} during an upload", f"{load:.1f} ms; slowest {max(during_load):.0f} ms"),
        Row("During the upload over idle", f"{load / calm:.2f}"),
    ]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--samples", type=int, default=100, help="suggestions on each side of a ratio")
    options = parser.parse_args()
    with serving(options.ontology, options.model) as served, sdk.connect(served.address) as client:
        opened, everything = client.load_ontology(served.file), [term.id for term in served.ontology]
        iris = random.Random(0).sample(everything, 2 * options.samples + 10)

        def remote(iri: str) -> sdk.Suggestion:
            return client.suggest_definition(opened, iri)

        rows = overhead(served.suggest_here, remote, iris[options.samples :])
        with grpc.insecure_channel(served.address) as channel:
            rows += priority(remote, OntodefServiceStub(channel), served.file, everything, iris[: options.samples])
    report(rows)


if __name__ == "__main__":
    main()
