"""`ontodef serve` as a process, and grpcurl as its client."""

import json
import signal
import subprocess
import sys
import threading
from pathlib import Path

from click.testing import CliRunner

from ontodef.cli.main import main
from ontodef.v1 import service_pb2 as pb
from ontodef.v1.ontology_pb2 import Term


def test_sigterm_drains_and_the_log_has_no_ontology_text(serve_command, garden):
    process, calls = serve_command(garden, "--verbose")
    handle = calls.open(garden)
    calls.put(handle, Term(iri="NEW:1", label="leek"))
    calls.suggest(handle, "billhook").result()
    calls.failure(calls.term, handle, "bilhook")
    calls.failure(calls.upload, b"@prefix : <urn:x> . :billhook :leek", name="billhook.ttl")
    sent, signalled = threading.Event(), threading.Event()

    def slowly():
        yield pb.OpenTermsRequest(terms=[Term(iri="NEW:1", label="leek")])
        sent.set()
        signalled.wait()
        yield pb.OpenTermsRequest(terms=[Term(iri="NEW:2", label="billhook")])

    under_way = calls.stub.OpenTerms.future(slowly())
    sent.wait()
    calls.describe(handle)
    process.send_signal(signal.SIGTERM)
    log = ""
    while "Stopping" not in log:
        log += next(process.stderr)
    signalled.set()
    assert under_way.result().ontology.classes == 2
    assert process.wait() == 0
    log += process.stderr.read()
    assert "SuggestDefinition ok" in log
    assert not any(word in log for word in ("hook", "leek", "cutting", "Traceback", handle))
    assert process.stdout.read() == ""


def test_it_ends_with_its_parents_pipe(serve_command):
    process, calls = serve_command("--exit-with-stdin", env={"ONTODEF_TOKEN": "sesame"})
    assert calls.failure(calls.describe, "any")[1] == "token"
    process.stdin.close()
    assert process.wait() == 0


def test_grpcurl(serve_command, program, example):
    grpcurl = program("grpcurl")
    _, calls = serve_command(example)

    def run(method, request=None):
        data = ["-d", json.dumps(request)] if request else []
        return subprocess.check_output([grpcurl, "-plaintext", *data, calls.address, method], text=True)

    service = "ontodef.v1.OntodefService"
    assert service in run("list").split()
    assert json.loads(run("grpc.health.v1.Health/Check", {"service": service})) == {"status": "SERVING"}
    assert json.loads(run(f"{service}/DescribeServer"))["models"][0]["name"] == "none"
    handle = json.loads(run(f"{service}/OpenOntology", {"path": "garden.obo"}))["handle"]
    answer = json.loads(run(f"{service}/SuggestDefinition", {"handle": handle, "subject": {"name": "tomato bed"}}))
    assert answer["suggestion"]["text"] == "A garden bed that is planted mainly with tomato plants."
    assert '"label": "billhook"' in run(f"{service}/SuggestDefinitions", {"handle": handle})


def test_a_port_in_use_or_a_broken_file_is_a_message(example_server, tmp_path):
    (tmp_path / "broken.owl").write_text("<rdf:RDF")
    port = example_server.address.rpartition(":")[2]
    for arguments, message in ((["--port", port], "in use"), (["--port", "0", tmp_path / "broken.owl"], "broken.owl")):
        command = [Path(sys.executable).with_name("ontodef"), "serve", "--model", "none", *arguments]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        assert (done.returncode, done.stdout) == (1, "")
        assert done.stderr.startswith("Error: ")
        assert message in done.stderr


def test_the_command_line_takes_a_server(example_server, example):
    arguments = ["suggest", str(example), "tomato bed", "--json"]
    remote = CliRunner().invoke(main, [*arguments, "--server", example_server.address])
    assert json.loads(remote.stdout) == json.loads(CliRunner().invoke(main, arguments).stdout)
