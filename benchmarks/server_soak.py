"""32 clients mix edits, suggestions and cancellations on one shared ontology, on loopback.

python benchmarks/server_soak.py [ONTOLOGY] [--seconds 120] [--model general]

The clients use bare stubs, so no retry hides an error. They all edit the same few classes, each in its own way, and
every answer is compared with the one that the SDK gives in process after the same edits.
"""

import random
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median

import grpc
from server_process import Row, Served, arguments, report, serving

from ontodef import sdk
from ontodef.remote.wire_results import decode_suggestion
from ontodef.remote.wire_terms import encode_term
from ontodef.v1 import service_pb2 as pb
from ontodef.v1.ontology_pb2 import Subject
from ontodef.v1.service_pb2_grpc import OntodefServiceStub

CLIENTS = 32
CLASSES = 12
CLASSES_EACH = 2  # so that states recur, and checking every answer takes less time than giving them did
FLAT = 1.05


@dataclass(frozen=True)
class Answer:
    edits: frozenset[tuple[str, sdk.Term | None]]
    iri: str
    suggestion: sdk.Suggestion


def run_client(
    number: int, address: str, file: Path, families: list[tuple[sdk.Term, sdk.Term]], until: float
) -> tuple[list[Answer], Counter[str]]:
    chance, answers, counts = random.Random(number), [], Counter[str]()
    families = chance.sample(families, CLASSES_EACH)
    edits: dict[str, sdk.Term | None] = {parent.iri: parent for _, parent in families}
    with grpc.insecure_channel(address, [("grpc.use_local_subchannel_pool", 1)]) as channel:
        stub = OntodefServiceStub(channel)
        handle = stub.OpenOntology(pb.OpenOntologyRequest(path=str(file))).handle
        while time.monotonic() < until:
            child, parent = chance.choice(families)
            request = pb.SuggestDefinitionRequest(handle=handle, subject=Subject(name=child.iri))
            try:
                edit = chance.choice([replace(parent, label=f"kind {number} {parent.label}"), parent, None])
                put, remove = ([encode_term(edit)], []) if edit else ([], [parent.iri])
                stub.UpdateTerms(pb.UpdateTermsRequest(handle=handle, put=put, remove=remove))
                edits[parent.iri] = edit
                counts["edits"] += 1
                if chance.random() < 0.5:
                    stale = stub.SuggestDefinition.future(request)
                    time.sleep(chance.uniform(0, 0.1))
                    if stale.cancel():
                        counts["cancellations"] += 1
                    else:
                        stale.result()
                suggestion = decode_suggestion(stub.SuggestDefinition(request).suggestion)
                answers.append(Answer(frozenset(edits.items()), child.iri, suggestion))
            except grpc.RpcError as error:
                print(f"  client {number}: {error.code()} {error.details()}", file=sys.stderr)
                counts["errors"] += 1
            time.sleep(chance.uniform(0, 0.2))
        stub.CloseOntology(pb.CloseOntologyRequest(handle=handle))
    return answers, counts


def count_wrong(answers: list[Answer], served: Served) -> int:
    ontology, expected = served.ontology, {}
    for edits, asked in {(answer.edits, answer.iri) for answer in answers}:
        originals = [ontology.term(iri) for iri, _ in edits]
        for iri, edit in edits:
            if edit:
                ontology.put(edit)
            else:
                ontology.remove(iri)
        expected[edits, asked] = served.suggest_here(asked)
        for term in originals:
            ontology.put(term)
    return sum(answer.suggestion != expected[answer.edits, answer.iri] for answer in answers)


def soak(served: Served, seconds: float) -> list[Row]:
    terms = {term.iri: term for term in served.ontology}
    parents = {iri for term in terms.values() for iri in term.parents}
    leaves = [term for term in terms.values() if term.iri not in parents and term.parents and term.parents[0] in terms]
    families = [(leaf, terms[leaf.parents[0]]) for leaf in random.Random(0).sample(leaves, CLASSES)]
    unedited = {child.iri: served.suggest_here(child.iri) for child, _ in families}
    until, memory = time.monotonic() + seconds, []
    with ThreadPoolExecutor(CLIENTS) as threads:
        clients = [threads.submit(run_client, n, served.address, served.file, families, until) for n in range(CLIENTS)]
        while time.monotonic() < until:
            memory.append(served.process.memory_info().rss / 2**20)
            time.sleep(seconds / 120)
    answers = [answer for client in clients for answer in client.result()[0]]
    counts = sum((client.result()[1] for client in clients), Counter[str]())
    wrong = count_wrong(answers, served)
    changed = sum(answer.suggestion != unedited[answer.iri] for answer in answers)
    quarters = [median(memory[len(memory) * n // 4 : len(memory) * (n + 1) // 4]) for n in range(4)]
    work = f"{counts['edits']:,} edits, {counts['cancellations']:,} cancellations, {len(answers):,} answers"
    sizes = ", ".join(f"{size:.0f}" for size in quarters)
    growth = quarters[3] / quarters[1]
    return [
        Row(f"{CLIENTS} clients for {seconds:.0f} s", work),
        Row("Answers that the client's own edits changed", f"{changed:,}", "some", changed > 0),
        Row("Errors", str(counts["errors"]), "0", not counts["errors"]),
        Row("Wrong answers", str(wrong), "0", not wrong),
        Row("The server's memory", f"{memory[0]:.0f} MiB at the start; by quarter {sizes}"),
        Row("Last quarter over second", f"{growth:.3f}", str(FLAT), growth <= FLAT),
    ]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--seconds", type=float, default=120)
    options = parser.parse_args()
    with serving(options.ontology, options.model) as served:
        rows = soak(served, options.seconds)
    report(rows)


if __name__ == "__main__":
    main()
