import json
import os
import shutil
import signal
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing, suppress

import psutil
import pytest

from cli.batches import ONTODEF, TOMATO_BED, rows_of, write_beds
from ontodef import sdk
from ontodef.batch.journal import Journal

UNDEFINED = {"billhook", "apple tree leaf", "tomato bed", "decreased soil salinity"}


@pytest.fixture
def batch(ontodef, garden):
    def run(*flags):
        ontodef("batch", garden, "-o", garden.with_name("out.tsv"), *flags)
        return rows_of(garden.with_name("out.tsv"))

    return run


def labels(rows):
    return {row["label"] for row in rows}


def append(file, text):
    file.write_text(f"{file.read_text()}\n{text}\n")


def test_undefined_classes_come_surest_first(batch, garden):
    rows = batch()
    assert labels(rows) == UNDEFINED
    assert list(rows[0])[:6] == ["id", "label", "definition", "confidence", "complete", "evidence"]
    confidences = [float(row["confidence"]) for row in rows]
    assert confidences == sorted(confidences, reverse=True)
    for row in rows:
        alone = sdk.suggest_definition(garden, row["id"])
        assert (row["definition"], row["complete"]) == (alone.text, json.dumps(alone.complete))
        assert set(row["evidence"].split("|")) == {item.id for item in alone.evidence}
    assert {path.name for path in garden.parent.iterdir()} == {"garden.obo", "out.tsv"}


def test_selection(batch, garden):
    append(garden, "[Term]\nid: OTHER:1\nname: leek bed\nis_a: GARDEN:0000020")
    append(garden, "[Term]\nid: GARDEN:9\nname: old bed\nis_obsolete: true")
    rows = batch()
    assert labels(rows) == UNDEFINED
    assert labels(batch("--prefix", "OTHER")) == {"leek bed"}
    assert labels(batch("--under", "garden tool", "--under", "tomato bed")) == {"billhook", "tomato bed"}
    least = float(rows[-1]["confidence"]) + 0.001
    assert batch("--min-confidence", least) == [row for row in rows if float(row["confidence"]) > least] != []


@pytest.mark.parametrize(
    "listing",
    [
        "GARDEN:0000024\nGARDEN:0000021",
        "\ufeff# beds\r\n\r\ntomato bed \r\nGARDEN:0000021 ! rose bed\r\nGARDEN:0000024 # again\r\n",
        "Label;ID\ntomato bed;GARDEN:0000024\n;http://purl.obolibrary.org/obo/GARDEN_0000021\n",
    ],
)
def test_terms_may_be_listed(batch, tmp_path, listing):
    (tmp_path / "ids").write_bytes(listing.encode())
    assert sorted(row["label"] for row in batch("--terms", tmp_path / "ids")) == ["rose bed", "tomato bed"]


def test_the_same_complete_text_is_flagged(batch, ontodef, garden):
    append(garden, "[Term]\nid: GARDEN:8\nname: tomato bed\nis_a: GARDEN:0000020")
    append(garden, "[Term]\nid: GARDEN:9\nname: sickle\nis_a: GARDEN:0000003")  # the same outline as billhook's
    flagged = [row for row in batch() if "duplicate" in row["warnings"].split("|")]
    assert {row["id"]: row["definition"] for row in flagged} == {"GARDEN:8": TOMATO_BED, "GARDEN:0000024": TOMATO_BED}
    result = ontodef("batch", garden, "--format", "kgcl")
    assert "tomato" not in result.stdout
    assert "Left out 2 because another class got the same text" in result.stderr


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["-o", "garden.obo", "--format", "tsv"], "is the ontology itself"),
        (["-o", "out.xlsx"], "Cannot tell a format"),
        (["-o", "absent/out.tsv"], "there is no folder absent"),
        (["-o", "out.tsv", "--prefix", "GO"], "The ontology has: GARDEN"),
        (["-o", "out.tsv", "--under", "gardn bed"], "Closest: garden bed"),
        (["-o", "out.tsv", "--terms", "ids"], "ids, line 2: No class 'GARDEN:7777777'"),
        (["-o", "out.tsv", "--resume"], "out.tsv.resume: file is not a database. Delete it"),
    ],
)
def test_a_mistake_is_named_and_loses_nothing(ontodef, garden, monkeypatch, flags, cause):
    monkeypatch.chdir(garden.parent)
    for name in ("out.tsv", "out.tsv.resume", "ids"):
        garden.with_name(name).write_text("billhook\nGARDEN:7777777\n")
    before = {path: path.read_bytes() for path in garden.parent.iterdir()}
    assert cause in ontodef("batch", garden, *flags, status=1).stderr
    assert {path: path.read_bytes() for path in garden.parent.iterdir()} == before


def test_a_pipe_is_written_to_and_not_replaced(ontodef, garden):
    os.mkfifo(pipe := garden.with_name("pipe"))
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        ontodef("batch", garden, "-o", pipe)
        assert TOMATO_BED in reader.read()
    assert pipe.is_fifo()


def test_workers_give_what_one_process_gives(batch, garden, example):
    write_beds(garden, example, 36)
    assert batch("--workers", 2) == batch("--workers", 1)


def test_a_killed_run_leaves_no_worker_and_resumes_to_the_same_result(ontodef, garden, example):
    write_beds(garden, example, 200)
    out, journal = garden.with_name("out.jsonl"), garden.with_name("out.jsonl.resume")
    arguments = ["batch", garden, "-o", out, "--model", "none"]
    (scratch := garden.with_name("scratch")).mkdir()
    with subprocess.Popen([*ONTODEF, *arguments, "--workers", "2"], env=os.environ | {"TMPDIR": str(scratch)}) as run:
        while not _answers_once_stopped(run, journal, scratch):
            run.send_signal(signal.SIGCONT)
            time.sleep(0.05)
        assert "Another batch is writing" in ontodef(*arguments, status=1).stderr
        workers = psutil.Process(run.pid).children()
        run.kill()
    assert len(workers) >= 2
    deadline = time.monotonic() + 120
    while any(map(_is_alive, workers)):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    assert not out.exists()
    assert not list(scratch.glob("ontodef-*"))

    assert "going on after" in ontodef(*arguments, "--resume", "--workers", 1).stderr
    resumed = out.read_bytes()
    assert not journal.exists()
    ontodef(*arguments, "--workers", 1)
    assert resumed == out.read_bytes()


def _answers_once_stopped(run, journal, scratch):
    """How many answers a kill would leave. The journal is locked, so this reads a copy, with its rollback file."""
    assert run.poll() is None
    run.send_signal(signal.SIGSTOP)
    os.waitpid(run.pid, os.WUNTRACED)
    with tempfile.TemporaryDirectory(dir=scratch) as folder:
        for file in journal.parent.glob(f"{journal.name}*"):
            shutil.copy(file, folder)
        with closing(sqlite3.connect(f"{folder}/{journal.name}")) as copy, suppress(sqlite3.OperationalError):
            return copy.execute("SELECT count(*) FROM answer").fetchone()[0]
    return 0


def _is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_an_interrupted_run_resumes_only_as_it_was(ontodef, garden, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    arguments = ["batch", garden, "-o", garden.with_name("out.tsv"), "--resume"]
    with monkeypatch.context() as patch:
        patch.setattr(Journal, "entries", interrupt)
        assert "Interrupted" in ontodef(*arguments, status=130).stderr
    for flags in (["--best-guess"], ["--under", "leaf"]):
        assert "Cannot resume" in ontodef(*arguments, *flags, status=1).stderr
    original = garden.read_text()
    garden.write_text(original.replace("planted mainly", "sown"))
    assert "Cannot resume" in ontodef(*arguments, status=1).stderr
    garden.write_text(original)
    assert "going on after 4 of 4" in ontodef(*arguments).stderr


def test_in_a_folder_a_bad_file_fails_alone(ontodef, example, tmp_path):
    folder, out = tmp_path / "in", tmp_path / "out"
    (folder / "more").mkdir(parents=True)
    (folder / "a.owl").write_text("<rdf:RDF><unclosed>")
    (folder / "README.md").write_text("Not an ontology.")
    good = write_beds(folder / "more" / "b.obo", example, 2)
    result = ontodef("batch", folder, "-o", out, "--workers", 1, status=1)
    assert f"1 of 2 files failed: {folder / 'a.owl'}" in result.stderr
    assert (out / "more" / "b.obo.tsv").read_text() == ontodef("batch", good).stdout

    (folder / "a.owl").write_text(example.read_text())
    assert "b.obo: going on after 6 of 6" in ontodef("batch", folder, "-o", out, "--workers", 1, "--resume").stderr
    assert {path.name for path in out.rglob("*.*")} == {"a.owl.tsv", "b.obo.tsv"}
