"""Files and standard output, on a full disk or a closed pipe."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.cli import run
from tests.support.disk import contents, run_with_room
from tests.support.paths import FROZEN_SAVES

PLENTY = 10**9
PRINTING = [
    "export a.jsonl --format md",
    "show a.jsonl",
    "stats a.jsonl --json",
    "run a.fight",
    "list",
    "--help",
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copyfile(FROZEN_SAVES / "1" / "narateer-zones.jsonl", "a.jsonl")
    Path("a.fight").write_text("add Ana vit=3\nscript good.fight force\n")
    for name in ("good.md", "good.fight"):
        Path(name).write_text("good")


@pytest.mark.parametrize(
    "command",
    [
        "export a.jsonl --format md -o good.md --force",
        "export a.jsonl --format md -o new.md",
        "run a.fight",
        "run a.fight --save new.jsonl",
        "branch a.jsonl --at 9 new.jsonl",
        "recover a.jsonl new.jsonl",
    ],
)
def test_a_file_that_does_not_fit_changes_nothing(tmp_path, command):
    before = contents(tmp_path)
    done = run_with_room(10, *command.split())
    assert (done.returncode, done.stderr.count("\n"), contents(tmp_path)) == (1, 1, before)
    assert "File too large" in done.stderr


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("command", PRINTING)
def test_output_that_does_not_fit_is_reported(command, unbuffered):
    with Path("out").open("w") as out:
        done = run_with_room(10, *command.split(), stdout=out, unbuffered=unbuffered)
    assert (done.returncode, done.stderr) == (1, "Standard output: File too large\n")


def test_the_status_is_1_even_if_the_error_does_not_fit_either():
    with Path("out").open("w") as out:
        assert run_with_room(10, "show", "a.jsonl", stdout=out, stderr=subprocess.STDOUT).returncode == 1


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("command", [*PRINTING, "export a.jsonl --format md -o /dev/stdout"])
def test_a_closed_pipe_prints_nothing(command, unbuffered):
    reader, writer = os.pipe()
    os.close(reader)
    done = run_with_room(PLENTY, *command.split(), stdout=writer, unbuffered=unbuffered)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, "")


def test_an_export_to_dev_stdout_follows_what_is_already_there(capsys):
    export = ["export", "a.jsonl", "--format", "txt"]
    with Path("good.md").open("a") as out:
        run_with_room(PLENTY, *export, "-o", "/dev/stdout", stdout=out)
    assert Path("good.md").read_text(encoding="utf-8") == "good" + run(capsys, *export)[1]


def test_an_export_goes_through_a_named_pipe(capsys):
    export = ["export", "a.jsonl", "--format", "txt"]
    os.mkfifo("pipe")
    with os.fdopen(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        assert run(capsys, *export, "-o", "pipe")[0] == 0
        assert (reader.read().decode(), Path("pipe").is_fifo()) == (run(capsys, *export)[1], True)


def test_a_closed_standard_output_is_reported(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdout", None)
    status, _, err = run(capsys, "show", "a.jsonl")
    assert (status, "Standard output is closed" in err) == (1, True)
