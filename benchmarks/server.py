"""The server on loopback with GO, against the SDK in process: overhead, priority, and 32 clients at once.

python benchmarks/server.py [ONTOLOGY] [--seconds 120] [--model general]
"""

import argparse
import random
import subprocess
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median, quantiles

import grpc
import psutil
from server_soak import soak

from ontodef import sdk
from ontodef.v1 import service_pb2 as pb
from ontodef.v1.ontology_pb2 import Subject
from ontodef.v1.service_pb2_grpc import OntodefServiceStub

GO = Path(__file__).resolve().parents[2] / "shared" / "data" / "go" / "go-basic-2021-12-15.obo.gz"
ROUNDS = 5  # the two sides of a ratio take turns, so that a change in the machine's load falls on both

Suggest = Callable[[str], sdk.Suggestion]


@contextmanager
def serving(file: Path, model: str) -> Iterator[tuple[str, psutil.Process]]:
    command = [str(Path(sys.executable).with_name("ontodef")), "serve", str(file), "--model", model]
    pipe = subprocess.PIPE
    with subprocess.Popen([*command, "--port", "0", "--exit-with-stdin"], stdin=pipe, stdout=pipe, text=True) as server:
        assert server.stdout
        yield server.stdout.readline().split()[-1], psutil.Process(server.pid)


def milliseconds(suggest: Suggest, iri: str) -> float:
    started = time.perf_counter()
    suggest(iri)
    return 1000 * (time.perf_counter() - started)


def p95(times: list[float]) -> float:
    return quantiles(times, n=20)[-1]


def overhead(local: Suggest, remote: Suggest, iris: list[str]) -> bool:
    for iri in iris[:10]:
        assert local(iri) == remote(iri)
    pairs = [(milliseconds(local, iri), milliseconds(remote, iri)) for iri in iris[10:]]
    here, there = (median(times) for times in zip(*pairs, strict=True))
    print(f"One suggestion, median of {len(pairs)}: {here:.1f} ms in process, {there:.1f} ms remote")
    print(f"  ratio {there / here:.2f} (target 1.2)")
    return there <= 1.2 * here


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


def priority(remote: Suggest, stub: OntodefServiceStub, file: Path, everything: list[str], iris: list[str]) -> bool:
    chance, done = random.Random(0), Counter[str]()

    def typing(some: list[str]) -> list[float]:
        """With pauses, so that each request arrives while the background work is in full flow."""
        times = []
        for iri in some:
            time.sleep(chance.uniform(0.05, 0.15))
            times.append(milliseconds(remote, iri))
        return times

    idle, during_batch, during_load = [], [], []
    for turn in range(ROUNDS):
        idle += typing(iris[turn::ROUNDS])
        with whole_ontology_batch(stub, file, everything, done):
            during_batch += typing(iris[turn::ROUNDS])
    with uploading(stub, file, done):
        while not done["uploads"]:
            during_load += typing(chance.sample(iris, 5))
    print(f"Inline p95 of {len(idle)}: {p95(idle):.1f} ms idle, {p95(during_batch):.1f} ms during a batch")
    print(f"  ratio {p95(during_batch) / p95(idle):.2f} (target 3); the batch did {done['batch']:,} classes meanwhile")
    print(
        f"Inline p95 of {len(during_load)} during an upload: {p95(during_load):.1f} ms, slowest {max(during_load):.0f} ms"
    )
    print(f"  ratio {p95(during_load) / p95(idle):.2f}")
    return p95(during_batch) <= 3 * p95(idle)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("ontology", nargs="?", type=lambda name: Path(name).resolve(), default=GO)
    parser.add_argument("--seconds", type=float, default=120, help="how long the 32 clients run")
    parser.add_argument("--samples", type=int, default=100, help="suggestions on each side of a ratio")
    parser.add_argument("--model", default="general")
    options = parser.parse_args()
    file, model = options.ontology, options.model
    with serving(file, model) as (address, process), sdk.connect(address) as client:
        ontology, opened = sdk.load_ontology(file), client.load_ontology(file)
        everything = [term.id for term in ontology]
        iris = random.Random(0).sample(everything, 2 * options.samples + 10)
        print(f"{file.name}: {len(everything):,} classes; model {model}; load average {psutil.getloadavg()[0]:.1f}")

        def local(iri: str) -> sdk.Suggestion:
            return sdk.suggest_definition(ontology, iri, model=model)

        def remote(iri: str) -> sdk.Suggestion:
            return client.suggest_definition(opened, iri)

        met = [
            overhead(local, remote, iris[options.samples :]),
            soak(address, process, file, ontology, local, options.seconds),
        ]
        with grpc.insecure_channel(address) as channel:
            met.append(priority(remote, OntodefServiceStub(channel), file, everything, iris[: options.samples]))
    sys.exit(0 if all(met) else "A target was missed.")


if __name__ == "__main__":
    main()
