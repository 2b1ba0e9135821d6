import csv
import json
import subprocess

import pytest

from ontodef import sdk

ROSE = "A plant that is a thorny shrub of the genus Rosa."
TULIP = "A plant that grows from a bulb and belongs to the genus Tulipa."
MISPLACED = '\n[Term]\nid: GARDEN:0000040\nname: tomato leaf\ndef: "The foliage of a tomato." [A:1]\n'


def edit(folder, old, new):
    file = folder / "garden.obo"
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def git(*arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    subprocess.run(["git", *identity, *arguments], check=True, capture_output=True)


@pytest.fixture
def found(command):
    def run(*arguments, status=0):
        result = command("check", "garden.obo", "--json", "--rules-only", *arguments, status=status)
        return [(finding["label"], finding["code"]) for finding in json.loads(result.stdout)["findings"]]

    return run


@pytest.fixture
def repository(folder):
    git("init", "-b", "main")
    git("add", ".")
    git("commit", "-m", "Start")
    return folder


def test_text_names_the_file_and_line(folder, command):
    result = command("check", "garden.obo", "billhook", "--rules-only")
    place, message = result.stdout.split(" ", 1)
    file, line, _ = place.rsplit(":", 2)
    assert message == "warning: GARDEN:0000006 (billhook): The class has no definition. [definition-missing]\n"
    assert "id: GARDEN:0000006" in (folder / file).read_text().splitlines()[int(line) - 1 : int(line) + 1]
    assert result.stderr == "Checked 1 class: 1 warning.\n"


def test_tsv_agrees_with_json_and_holds_no_formula(folder, command, found):
    edit(folder, "name: billhook", "name: =1+1")
    table = command("check", "garden.obo", "--format", "tsv", "--rules-only").stdout
    rows = [(row["label"], row["code"]) for row in csv.DictReader(table.splitlines(), delimiter="\t")]
    assert rows == [("'=1+1", "definition-missing"), *found()[1:]]


def test_fail_on(folder, found):
    assert len(found()) == 4
    found("--fail-on", "warning", status=1)
    edit(folder, ROSE, "TODO")
    assert ("rose", "definition-placeholder") in found(status=1)
    found("--fail-on", "never")


def test_a_guess_never_fails_a_build(folder, command, encoder):
    edit(folder, "\n[Typedef]", MISPLACED + "is_a: GARDEN:0000026\n\n[Typedef]")
    result = command("check", "garden.obo", "tomato leaf", "--fail-on", "info")
    assert "'leaf' (GARDEN:0000014) looks like a far better parent" in result.stdout
    assert "[better-parent, a guess]" in result.stdout


def test_rules_are_checked_without_the_encoder(folder, command, no_encoder):
    assert command("check", "garden.obo").stdout.count("[definition-missing]") == 4


def test_waivers_by_code_and_by_class(folder, found):
    edit(folder, ROSE, ROSE.lower())
    settings = folder / "ontodef.toml"
    settings.write_text('[check]\nignore = ["definition-missing"]\n')
    assert found() == [("rose", "style-capital")]
    settings.write_text('[check.waive]\n"GARDEN:0000008" = ["*"]\nbillhook = ["definition-missing"]\n')
    assert [label for label, _ in found()] == ["apple tree leaf", "tomato bed", "decreased soil salinity"]
    assert sdk.check_term("garden.obo", "billhook", rules_only=True) == ()


def test_mistaken_waivers_are_named(folder, command):
    (folder / "ontodef.toml").write_text('[check.waive]\nbilhook = ["*"]\n')
    assert "'bilhook', which is no live class" in command("check", "garden.obo", "--rules-only").stderr
    (folder / "ontodef.toml").write_text('[check]\nignore = ["missing-definition"]\n')
    assert "'missing-definition' is no finding's code" in command("check", "garden.obo", status=1).stderr


def test_since_reports_only_what_a_change_brought_in(repository, found):
    assert found("--since", "HEAD", "--fail-on", "info") == []
    edit(repository, TULIP, ROSE)
    edit(repository, "ontology: garden\n", "ontology: garden\nremark: Every line moves.\n")
    assert found("--since", "HEAD", status=1) == [("rose", "definition-shared"), ("tulip", "definition-shared")]


def test_since_compares_with_the_branch_point(repository, found):
    git("branch", "work")
    edit(repository, "name: billhook\n", 'name: billhook\ndef: "A cutting tool with a hook." [A:1]\n')
    git("commit", "-am", "Define billhook")
    git("switch", "work")
    assert found("--since", "main") == []


def test_since_with_a_new_file(repository, command):
    (repository / "garden.obo").rename("new.obo")
    result = command("check", "new.obo", "--since", "HEAD", "--rules-only")
    assert "every finding is new" in result.stderr
    assert result.stdout.count("[definition-missing]") == 4


def test_since_names_what_git_lacks(folder, command, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(folder.parent))
    assert "is not in a git repository" in command("check", "garden.obo", "--since", "main", status=1).stderr
    git("init")
    assert "git knows no commit 'nowhere'" in command("check", "garden.obo", "--since", "nowhere", status=1).stderr
