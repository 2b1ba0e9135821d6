"""A user's slip gets a message that names it, and never a quiet wrong result."""

import subprocess

import pytest

from ontodef import sdk
from ontodef.remote.wire_terms import encode_subject
from ontodef.settings import parse_settings

ODD_LEAF = ("--label", "odd leaf", "--parent", "leaf", "--model", "none")


@pytest.mark.parametrize(
    "axiom",
    [
        ("--relation", "prat of some tomato"),
        ("--relation", "partof some tomato"),
        ("--relation", "not (Part_off some tomato)"),
        ("--logical-definition", "leaf and prt of some tomato"),
    ],
)
def test_a_mistyped_property_gets_the_closest(ontodef, garden, axiom):
    assert "Closest: part of (BFO:0000050)" in ontodef("suggest", garden, *ODD_LEAF, *axiom, status=1).stderr


@pytest.mark.parametrize("name", ["part of", "has part", "grows on", "BFO:0000051"])
def test_a_known_or_a_new_property_is_taken(ontodef, garden, name):
    assert "leaf" in ontodef("suggest", garden, *ODD_LEAF, "--relation", f"{name} some tomato").stdout


@pytest.mark.parametrize(
    "command", ["check --rules-only", "check billhook --rules-only", "info", "batch -o out.tsv --model none"]
)
def test_prefixes_that_fit_no_class_are_an_error(ontodef, garden, monkeypatch, command):
    monkeypatch.chdir(garden.parent)
    garden.with_name("ontodef.toml").write_text('prefixes = ["GARDN"]\n')
    name, *rest = command.split()
    assert "GARDN, which ontodef.toml sets. The ontology has: GARDEN" in ontodef(name, garden, *rest, status=1).stderr


def test_an_earlier_revision_may_lack_the_prefix(ontodef, garden):
    now = garden.read_text(encoding="utf-8") + "\n[Term]\nid: NEW:1\nname: dibber\n"
    for command in ("init", "add .", "-c user.name=a -c user.email=a@example.org commit -m first"):
        subprocess.run(["git", *command.split()], cwd=garden.parent, check=True, capture_output=True)
    garden.write_text(now, encoding="utf-8")
    garden.with_name("ontodef.toml").write_text('prefixes = ["NEW"]\n')
    assert "NEW:1" in ontodef("check", garden, "--rules-only", "--since", "HEAD").stdout


@pytest.mark.parametrize("value", [None, 7, b"leaf", [None]])
@pytest.mark.parametrize("field", ["label", "parents", "synonyms", "relations", "logical_definition", "notes", "genes"])
def test_a_drafts_field_of_the_wrong_type(example, field, value):
    draft = sdk.Draft(**{"label": "x", "parents": ["leaf"], field: value})
    for call in (lambda: sdk.suggest_definition(example, draft, model="none"), lambda: encode_subject(draft)):
        with pytest.raises(sdk.InputError, match=f"Draft.{field} must be|A relation is"):
            call()


@pytest.mark.parametrize(
    "subject",
    [
        sdk.Draft("x", definition=7),
        sdk.Draft("x", relations=[sdk.Expression("some", None, "part of")]),
        sdk.Draft("x", relations=[sdk.Expression("some", (7,), "part of")]),
        sdk.Term(None),
        sdk.Term("EX:1", label=None),
        sdk.Term("EX:1", parents=None),
    ],
)
def test_other_values_of_the_wrong_type(example, subject):
    with pytest.raises(sdk.InputError):
        sdk.check_term(example, subject, rules_only=True)


def test_a_drafts_evidence_has_no_empty_brackets(ontodef, garden):
    shown = ontodef("suggest", garden, *ODD_LEAF, "--notes", "has a curled edge").stdout
    assert "  notes: odd leaf: has a curled edge\n" in shown


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('best_guess = "yes"', "best_guess must be true or false"),
        ('prefixes = "GO"', "prefixes must be a list"),
        ("prefixes = [1]", "prefixes must be a list"),
        ('device = "gpu"', 'device must be "auto"'),
        ("[apply]\nmark = true", "apply.mark must be a text"),
        ('[check.waive]\nhook = "*"', "check.waive must be a list"),
        ("modle = 1", "modle is not a setting. Use one of: version, language"),
        ("[check]\nmodel = 1", "model is not a setting under [check]. Use one of: ignore, waive."),
    ],
)
def test_a_wrong_setting_is_named_plainly(text, message):
    with pytest.raises(sdk.InputError) as caught:
        parse_settings(text, "ontodef.toml")
    assert str(caught.value).startswith(f"ontodef.toml: {message}")
