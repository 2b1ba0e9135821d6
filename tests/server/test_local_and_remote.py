"""One suite for the SDK and for a client, by each way that an ontology gets to a server."""

import gzip
import inspect
import itertools
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from ontodef import sdk

OBO = "http://purl.obolibrary.org/obo/"
FUNCTIONS = [
    "load_ontology",
    "suggest_definition",
    "suggest_definitions",
    "predict_granularity",
    "compare_granularity",
    "suggest_parents",
    "check_term",
]
LEEK_BED = sdk.Term("GARDEN:0000900", label="leek bed", parents=("garden bed",))


@pytest.fixture(params=["local", "remote"])
def api(request, example_server):
    if request.param == "local":
        yield sdk
    else:
        with sdk.connect(example_server.address) as client:
            yield client


@pytest.fixture(scope="module")
def elsewhere(example, tmp_path_factory):
    """The example, where the server may not read it."""
    return shutil.copy(example, tmp_path_factory.mktemp("client"))


@pytest.fixture(params=["local", "path", "upload", "terms"])
def opened(request, example, elsewhere, example_server):
    """The functions, an ontology that they loaded, and the same ontology in this process."""
    file = elsewhere if request.param == "upload" else example
    reference = sdk.load_ontology(file)
    if request.param == "local":
        yield sdk, sdk.load_ontology(file), reference
    else:
        with sdk.connect(example_server.address) as client:
            yield client, client.load_ontology(reference if request.param == "terms" else file), reference


def outcome(call):
    try:
        return call()
    except sdk.OntodefError as error:
        return type(error), str(error)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_client_has_the_sdks_parameters(name, example_server):
    def parameters(function):
        return [(p.name, p.kind, p.default) for p in inspect.signature(function).parameters.values()]

    with sdk.connect(example_server.address) as client:
        assert parameters(getattr(client, name)) == parameters(getattr(sdk, name))


def test_the_sdk_imports_grpc_only_to_connect():
    script = "import sys, ontodef.sdk; sys.exit('grpc' in sys.modules or 'google.protobuf' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_classes(opened):
    _, ontology, reference = opened
    assert list(ontology) == list(reference)
    assert len(ontology) == len(reference) > 20
    assert ontology.term("billhook") == reference.term("GARDEN:0000006")
    assert "billhook" in ontology
    assert "spade" not in ontology
    assert ontology.warnings == ()


def test_suggestions(opened):
    api, ontology, reference = opened
    assert (
        api.suggest_definition(ontology, "tomato bed").text == "A garden bed that is planted mainly with tomato plants."
    )
    not_a_rose = sdk.Expression("not", (sdk.Expression("min", ("rose",), "has part", 2),))
    for subject in [
        "billhook",
        LEEK_BED,
        sdk.Draft("leek bed", "garden bed", synonyms=["Porreebeet ß"], notes="a bed for leeks"),
        sdk.Draft("tulip petal", logical_definition=["plant part", ("part of", "tulip")], relations=[not_a_rose]),
    ]:
        assert api.suggest_definition(ontology, subject) == sdk.suggest_definition(reference, subject)
    for options in ({"best_guess": True}, {"raw": True}):
        assert outcome(lambda: api.suggest_definition(ontology, "billhook", **options)) == outcome(  # noqa: B023
            lambda: sdk.suggest_definition(reference, "billhook", **options)  # noqa: B023
        )


def test_batches(opened):
    api, ontology, reference = opened
    everything = list(api.suggest_definitions(ontology))
    assert everything == list(sdk.suggest_definitions(reference))
    assert "billhook" in [suggestion.label for suggestion in everything]
    some = api.suggest_definitions(ontology, ["rose", sdk.Draft("leek bed", ["garden bed"])])
    assert [suggestion.label for suggestion in some] == ["rose", "leek bed"]
    assert list(api.suggest_definitions(ontology, [])) == []


def test_batches_are_lazy(api, example):
    assert next(api.suggest_definitions(example, itertools.repeat("billhook"))).label == "billhook"


def test_edits(opened):
    api, ontology, reference = opened
    for target in (ontology, reference):
        stored = target.put(LEEK_BED)
        assert (stored.iri, stored.parents) == (f"{OBO}GARDEN_0000900", (reference.term("garden bed").iri,))
        target.put(replace(target.term("cutting tool"), label="blade tool"))
        target.put(replace(target.term("lavender"), obsolete=True))
        target.remove("pruning saw")
    assert list(ontology) == list(reference)
    assert len(ontology) == len(reference)
    assert "blade tool" in api.suggest_definition(ontology, "billhook").text
    assert list(api.suggest_definitions(ontology)) == list(sdk.suggest_definitions(reference))


def test_checks_and_parents(opened):
    api, ontology, reference = opened
    draft = sdk.Draft("leek bed", ["garden bed"], definition="TODO")
    for subject in ("billhook", draft):
        findings = api.check_term(ontology, subject, rules_only=True)
        assert findings
        assert findings == sdk.check_term(reference, subject, rules_only=True)
    assert api.check_term(ontology, draft) == sdk.check_term(reference, draft)
    parents = api.suggest_parents(ontology, sdk.Draft("raised garden bed"), limit=2)
    assert parents == sdk.suggest_parents(reference, sdk.Draft("raised garden bed"), limit=2)
    assert parents[0].label == "garden bed"


def test_granularity(opened):
    """Where the encoder is not at hand, both sides must say so in the same words."""
    api, ontology, reference = opened
    fine, coarse = "A cutting tool that has a hooked blade.", "A material entity."
    for there, here in ((ontology, reference), (None, None)):
        assert outcome(lambda: api.predict_granularity(fine, there)) == outcome(  # noqa: B023
            lambda: sdk.predict_granularity(fine, here)  # noqa: B023
        )
        assert outcome(lambda: api.compare_granularity(fine, coarse, there)) == outcome(  # noqa: B023
            lambda: sdk.compare_granularity(fine, coarse, here)  # noqa: B023
        )


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        (lambda api, onto: api.suggest_definition(onto, "bilhook"), sdk.TermError),
        (lambda api, onto: api.suggest_definition(onto, " "), sdk.InputError),
        (lambda api, onto: api.suggest_definition(onto, 42), sdk.InputError),
        (lambda api, onto: api.suggest_definition(onto, sdk.Draft("")), sdk.InputError),
        (lambda api, onto: api.suggest_definition(onto, sdk.Draft("x", ["né où"])), sdk.TermError),
        (lambda api, onto: api.suggest_definition(onto, sdk.Draft("x" * 30_000)), sdk.LimitError),
        (lambda api, onto: api.suggest_definition(onto, sdk.Draft("x", relations=[("a",)])), sdk.InputError),
        (lambda api, onto: api.suggest_definition(onto, sdk.Draft("x", relations=["rose"])), sdk.InputError),
        (
            lambda api, onto: api.suggest_definition(onto, sdk.Draft("x", relations=[sdk.Expression("x")])),
            sdk.InputError,
        ),
        (lambda api, onto: list(api.suggest_definitions(onto, ["rose", "spade"])), sdk.TermError),
        (lambda api, onto: api.suggest_definitions("https://example.org/a.obo"), sdk.InputError),
        (lambda api, onto: api.suggest_definition(onto, "rose", device="gpu"), sdk.InputError),
        (lambda api, onto: api.suggest_parents(onto, "spade"), sdk.TermError),
        (lambda api, onto: api.suggest_parents(onto, "rose", limit=0), sdk.InputError),
        (lambda api, onto: api.check_term(onto, "spade"), sdk.TermError),
        (lambda api, onto: api.predict_granularity(""), sdk.InputError),
        (lambda api, onto: onto.remove("spade"), sdk.TermError),
        (lambda api, onto: onto.put("rose"), sdk.InputError),
        (lambda api, onto: onto.put(sdk.Term("")), sdk.InputError),
        (lambda api, onto: api.load_ontology("https://example.org/a.obo"), sdk.InputError),
    ],
)
def test_errors(api, example, call, expected):
    error = outcome(lambda: call(api, api.load_ontology(example)))
    assert error[0] is expected
    assert error == outcome(lambda: call(sdk, sdk.load_ontology(example)))


def test_files_that_cannot_be_read(api, tmp_path):
    with pytest.raises(sdk.OntologyError, match=r"absent\.obo"):
        api.load_ontology(tmp_path / "absent.obo")
    broken = tmp_path / "broken.ttl"
    broken.write_text("@prefix : <http://example.org/> .\n:a :b .\n")
    with pytest.raises(sdk.OntologyError, match=r"broken\.ttl, line 2"):
        api.load_ontology(broken)


def test_an_unknown_model(api, example):
    with pytest.raises(sdk.ModelError, match="absent"):
        api.suggest_definition(example, "billhook", model="/models/absent")


def test_a_path_in_place_of_an_ontology_follows_its_file(api, garden):
    assert "cutting tool" in api.suggest_definition(garden, "billhook").text
    garden.write_text(garden.read_text().replace("cutting tool", "blade tool"))
    assert "blade tool" in api.suggest_definition(garden, "billhook").text


def test_a_local_ontology_in_place_of_a_loaded_one_follows_its_edits(api, example):
    ontology = sdk.load_ontology(example)
    assert api.suggest_definition(ontology, "billhook").label == "billhook"
    ontology.put(LEEK_BED)
    assert api.suggest_definition(ontology, "leek bed").id == "GARDEN:0000900"


def test_settings_beside_the_file_apply(api, garden):
    (code,) = {finding.code for finding in api.check_term(garden, "billhook", rules_only=True)}
    (garden.parent / "ontodef.toml").write_text(f'[check]\nignore = ["{code}"]\n')
    assert api.check_term(garden, "billhook", rules_only=True) == ()


def test_languages_gzip_and_live_objects(api, tmp_path):
    import rdflib

    turtle = """@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
        <http://example.org/rose> a skos:Concept; skos:prefLabel "rose"@en, "Röschen"@de ."""
    (tmp_path / "a.ttl.gz").write_bytes(gzip.compress(turtle.encode()))
    for source in (tmp_path / "a.ttl.gz", rdflib.Graph().parse(data=turtle)):
        assert [term.label for term in api.load_ontology(source, language="de")] == ["Röschen"]


def test_imports_beside_the_clients_file(api, garden):
    main = garden.with_name("main.obo")
    main.write_text("import: garden.obo\n\n[Term]\nid: MAIN:1\nname: sickle\nis_a: GARDEN:0000003\n")
    ontology = api.load_ontology(main)
    assert ontology.warnings == ()
    assert list(api.suggest_definitions(ontology)) == list(sdk.suggest_definitions(main))
    assert "cutting tool" in api.suggest_definition(ontology, "sickle").text


@pytest.mark.parametrize("file", ["symp.owl", "omrse/omrse-edit.owl"])
def test_real_ontologies(shared, example_server, file):
    reference = sdk.load_ontology(shared / "data" / "syntaxes" / file)
    with sdk.connect(example_server.address) as client:
        ontology = client.load_ontology(shared / "data" / "syntaxes" / file)
        assert list(ontology) == list(reference)
        assert ontology.warnings == reference.warnings
        some = [term.iri for term in list(reference)[::150]]
        assert list(client.suggest_definitions(ontology, some)) == list(sdk.suggest_definitions(reference, some))
