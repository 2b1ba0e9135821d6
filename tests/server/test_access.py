"""Tokens, TLS, and the files that a client can reach. Every server here is on loopback."""

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

from ontodef import sdk
from ontodef.v1 import ontology_pb2
from ontodef.v1 import service_pb2 as pb
from ontodef_server.listener import Listener, read_token

DENIED = (grpc.StatusCode.PERMISSION_DENIED, "path")


@pytest.fixture
def private(tmp_path):
    """An ontology beside the served folder, in one whose name starts the same."""
    (tmp_path / "served-not").mkdir()
    file = tmp_path / "served-not" / "private.obo"
    file.write_text("[Term]\nid: PRIVATE:1\nname: private class\n")
    return file


def test_paths_stay_in_the_roots(serve, garden, private):
    root = garden.parent
    (root / "link.obo").symlink_to(private)
    (root / "folder").symlink_to(private.parent)
    (root / "loop").symlink_to("loop")
    (root / "alias.obo").symlink_to(garden)
    running = serve(roots=[root])
    for path in (private, "../served-not/private.obo", "link.obo", "folder/private.obo", private.with_name("absent")):
        assert running.failure(running.open, path)[:2] == DENIED
    for path in ("absent.obo", "loop", "", "a\0b", "x" * 5000):
        assert running.failure(running.open, path)[1] in ("ontology", "path", "input")
    assert running.term(running.open("alias.obo"), "rose")


def test_a_named_file_does_not_open_its_folder(serve, garden, private):
    neighbour = private.rename(garden.with_name("private.obo"))
    running = serve([garden])
    assert running.failure(running.open, neighbour)[:2] == DENIED
    assert running.term(running.open("garden.obo"), "rose")
    assert running.stub.DescribeServer(pb.DescribeServerRequest()).files == [str(garden)]


def test_a_file_that_becomes_a_link_is_not_followed_out(serve, garden, private, eventually):
    running = serve([garden])
    handle = running.open(garden)
    garden.unlink()
    garden.symlink_to(private)
    eventually(lambda: running.describe(handle).source.warnings)
    assert running.failure(running.term, handle, "private class")[1] == "term"


def test_imports_stay_in_the_roots_and_uploads_have_none(serve, garden, private):
    main = garden.with_name("main.obo")
    imports = [garden, private, "../served-not/private.obo", "http://example.org/mapped.obo"]
    main.write_text("".join(f"import: {name}\n" for name in imports) + "\n[Term]\nid: MAIN:1\nname: main\n")
    main.with_name("catalog-v001.xml").write_text(f'<catalog><uri name="{imports[-1]}" uri="{private}"/></catalog>')
    assert "private class" in sdk.load_ontology(main)
    running = serve(roots=[garden.parent])
    handle = running.open(main)
    assert running.describe(handle).source.imported_files == [str(garden)]
    assert running.failure(running.term, handle, "private class")[1] == "term"
    uploaded = running.upload(main.read_bytes(), name=str(main)).ontology
    assert (uploaded.classes, len(uploaded.source.missing_imports)) == (1, 4)


def test_an_upload_includes_no_file(example_server, tmp_path):
    (tmp_path / "label.txt").write_text("private words")
    (tmp_path / "context.json").write_text('{"@context": {"name": "http://www.w3.org/2000/01/rdf-schema#label"}}')
    owl, rdf = "http://www.w3.org/2002/07/owl#", "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
    doctype = f'<?xml version="1.0"?><!DOCTYPE x [<!ENTITY e SYSTEM "{tmp_path.as_uri()}/label.txt">]>'
    uploads = [
        f"""{doctype}<rdf:RDF xmlns:rdf="{rdf}" xmlns:owl="{owl}" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#">
        <owl:Class rdf:about="urn:x:a"><rdfs:label>&e;</rdfs:label></owl:Class></rdf:RDF>""",
        f"""{doctype}<Ontology xmlns="{owl}"><Declaration><Class IRI="urn:x:a"/></Declaration>
        <AnnotationAssertion><AnnotationProperty IRI="http://www.w3.org/2000/01/rdf-schema#label"/>
        <IRI>urn:x:a</IRI><Literal>&e;</Literal></AnnotationAssertion></Ontology>""",
        f"""{{"@context": "{tmp_path.as_uri()}/context.json",
        "@id": "urn:x:a", "@type": "{owl}Class", "name": "private words"}}""",
    ]
    for content in uploads:
        try:
            seen = str(example_server.term(example_server.upload(content.encode()).handle, "urn:x:a"))
        except grpc.RpcError as error:
            assert error.code() == grpc.StatusCode.INVALID_ARGUMENT
            seen = error.details()
        assert "private words" not in seen


def test_the_name_of_an_upload_leads_to_no_settings(serve, garden):
    garden.with_name("ontodef.toml").write_text("private_setting = 1\n")  # reading it would be an error
    running = serve()
    terms = pb.OpenTermsRequest(
        source=ontology_pb2.Source(file=str(garden)), terms=[{"iri": "A:1", "label": "billhook"}]
    )
    for opened in (running.upload(garden.read_bytes(), name=str(garden)), running.stub.OpenTerms(iter([terms]))):
        request = pb.CheckTermRequest(handle=opened.handle, subject={"name": "billhook"}, rules_only=True)
        assert running.stub.CheckTerm(request).findings


def test_a_model_is_a_name_and_never_a_path(serve, example, tmp_path):
    running = serve([example])
    call = running.suggest(running.open(example), options=pb.SuggestOptions(model=str(tmp_path)))
    code, kind, message = running.failure(call.result)
    assert (code, kind) == (grpc.StatusCode.FAILED_PRECONDITION, "model")
    assert message.endswith("It has: none.")


def test_handles_are_long_and_unrelated(example_server, example):
    handles = [example_server.open(example) for _ in range(20)]
    assert min(map(len, handles)) >= 32
    assert len({handle[:8] for handle in handles}) == len({handle[-8:] for handle in handles}) == 20


def test_a_token_guards_all_but_health(serve, example):
    running = serve([example], listener=Listener(token="sesame"))
    for token in (None, "sesam", "sesame2"):
        with pytest.raises(sdk.ServerError, match="token is missing or wrong"):
            sdk.connect(running.address, token=token)
    assert running.failure(running.upload, b"x")[:2] == (grpc.StatusCode.UNAUTHENTICATED, "token")
    reflect = running.channel.stream_stream("/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo")
    assert running.failure(next, reflect(iter([b""])))[1] == "token"
    health = health_pb2_grpc.HealthStub(running.channel).Check(health_pb2.HealthCheckRequest())
    assert health.status == health_pb2.HealthCheckResponse.SERVING


def test_tls(serve, example, tls, monkeypatch):
    ca_file, certificate, key = tls
    address = serve([example], listener=Listener(certificate=certificate, key=key, token="sesame")).address
    for untrusting in (address, f"grpcs://{address}"):
        with pytest.raises(sdk.ServerError, match="TLS"):
            sdk.connect(untrusting, token="sesame")
    with sdk.connect(address, token="sesame", ca_file=ca_file) as client:
        assert client.suggest_definition(example, "tomato bed").complete
    monkeypatch.setenv("ONTODEF_TOKEN", "sesame\n")
    monkeypatch.setenv("ONTODEF_CA_FILE", str(ca_file))
    sdk.connect(f"grpcs://{address}").close()
    with pytest.raises(sdk.InputError, match="not a PEM certificate"):
        serve(listener=Listener(certificate=ca_file, key=key))


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "server.invalid", ""])
def test_any_other_address_needs_tls_and_a_token(host, tls):
    """A Listener only describes an address. Nothing is bound here."""
    pair = {"certificate": tls[1], "key": tls[2]}
    for too_little in ({}, {"token": "sesame"}, pair):
        with pytest.raises(sdk.InputError, match="--insecure"):
            Listener(host, **too_little)
    assert "sesame" not in repr(Listener(host, token="sesame", **pair))
    assert Listener(host, insecure=True)


def test_token_files_as_editors_save_them(tmp_path):
    file = tmp_path / "token.txt"
    file.write_bytes(b"\xef\xbb\xbfsesame\r\n")
    assert read_token(file) == "sesame"
    for unusable in (b"\n", b"two words", "sesame".encode("utf-16")):
        file.write_bytes(unusable)
        with pytest.raises(sdk.InputError, match="printable ASCII"):
            read_token(file)
