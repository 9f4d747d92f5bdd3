"""Whatever befalls the process, the disk or the terminal, what was acknowledged is kept."""

import errno
import json
import os
import resource
import signal
import subprocess
import threading
from random import Random

import pytest

from tests.support.disk import TRACKER, limited
from tests.support.gm import GM
from tests.support.paths import FROZEN_SAVES
from tests.support.ssh import PATIENCE, Terminal
from tracker import paths
from tracker.cli import main
from tracker.games import GAMES
from tracker.store import snapshots
from tracker.store.errors import FileError
from tracker.store.recovery import recover
from tracker.table.lobby import Lobby

FROZEN = sorted(FROZEN_SAVES.glob("1/*.jsonl"))


@pytest.fixture
def save(tmp_path):
    gm = GM(tmp_path / "fight.jsonl")
    with gm.table.journal:
        gm("add Ana vit=5; add Ben vit=5; pay Ana 1; pay Ben 2; note late")
    return tmp_path / "fight.jsonl"


def lines_in(save):
    """By opening it to play, so that a lock left behind would fail."""
    with GM(save).table.journal as journal:
        return [entry.line for entry in journal.backwards()][::-1]


def test_a_kill_at_any_moment_loses_nothing_acknowledged(save, tmp_path):
    random, script = Random(1), tmp_path / "notes.fight"
    script.write_text("".join(f"note {number}\n" for number in range(5000)))
    for _ in range(6):
        before = len(lines_in(save))
        with subprocess.Popen([*TRACKER, "run", script, "--save", save, "--json"], stdout=subprocess.PIPE) as process:
            answered = [process.stdout.readline() for _ in range(random.randint(1, 200))]
            process.kill()
            answered += process.stdout.readlines()
        assert process.returncode == -signal.SIGKILL
        assert lines_in(save)[before:][: len(answered)] == [f"note {number}" for number in range(len(answered))]


def test_a_hang_up_ends_the_tracker_and_keeps_the_fight(save):
    terminal = Terminal([*TRACKER, "play", save], {**os.environ, "TERM": "xterm-256color"}, (120, 36), [])
    terminal.company.append(terminal)
    try:
        terminal.sees("Initiative")
        terminal.type("n")
        terminal.sees("Ana's turn")
        terminal.process.send_signal(signal.SIGHUP)
        terminal.process.wait(PATIENCE)
    finally:
        terminal.close()
    assert lines_in(save)[-1] == "next"


def test_a_disk_that_fills_keeps_every_answered_change(save):
    room = limited(resource.RLIMIT_FSIZE, save.stat().st_size + 1000)
    command = [*TRACKER, "run", "-", "--save", save]
    done = subprocess.run(command, input="note x\n" * 50, capture_output=True, text=True, preexec_fn=room)
    assert "Not saved, so nothing changed" in done.stderr
    assert lines_in(save).count("note x") == len(done.stdout.splitlines()) > 0


def test_a_read_only_folder_is_named_and_can_still_be_read(save, monkeypatch, capsys):
    # Permissions do not bind root, who may be running the tests.
    def refusing(path, flags, *args, real=os.open, **options):
        if flags & (os.O_WRONLY | os.O_RDWR):
            raise PermissionError(errno.EACCES, "Permission denied")
        return real(path, flags, *args, **options)

    monkeypatch.setattr(os, "open", refusing)
    assert (main(["play", str(save)]), main(["show", str(save)])) == (1, 0)
    assert capsys.readouterr().err == f"{save}: Permission denied\n"


def test_a_change_is_synced_but_not_waited_for(save, monkeypatch):
    began, may_end = threading.Event(), threading.Event()

    def slow(descriptor):
        if os.fstat(descriptor).st_ino == save.stat().st_ino:
            began.set()
            may_end.wait(PATIENCE)
            raise OSError(errno.EIO, "Input/output error")

    monkeypatch.setattr(os, "fsync", slow)
    gm = GM(save)
    with gm.table.journal as journal:
        gm("pay Ana 1")
        assert began.wait(PATIENCE)
        gm("pay Ana 1")
        assert not journal.sync_fault
        may_end.set()
    assert "Input/output error" in journal.sync_fault


def test_a_bug_is_logged_and_the_fight_goes_on(save, home, monkeypatch):
    table = Lobby(GAMES, home, paths.shipped("saves")).resume(save)
    with table.journal, monkeypatch.context() as patch:
        patch.setattr(snapshots, "encode", lambda *_: 1 / 0)
        assert f"Nothing changed. The details are in {home / 'bugs.log'}" in table.run("pay Ana 1").text
        patch.undo()
        assert table.run("pay Ana 1").entry == 6
    assert "ZeroDivisionError" in (home / "bugs.log").read_text()
    (home / "bugs.log").unlink()


def test_recovery_keeps_what_follows_the_damage(save, tmp_path, capsys):
    save.write_bytes(damaged := save.read_bytes().replace(b'"line":"pay Ana 1"', b"\0\0\0"))
    assert main(["show", str(save)]) == 1
    assert "line 4: the save is damaged" in capsys.readouterr().err
    new = tmp_path / "new.jsonl"
    assert main(["recover", str(save), str(new)]) == 0
    assert "Lines that are damaged: 4" in capsys.readouterr().out
    assert (save.read_bytes(), main(["recover", str(save), str(new)])) == (damaged, 1)
    gm = GM(new)
    with gm.table.journal:
        assert (gm.dice("Ana"), gm.dice("Ben")["ad"]) == ({"ad": 5}, 3)
        assert gm("undo; undo; undo; show")["order"] == ["Ana"]


def test_recovery_names_a_line_that_is_gone(save, tmp_path):
    save.write_bytes(b"".join(line for line in save.read_bytes().splitlines(True) if b"pay Ana" not in line))
    assert recover(save, tmp_path / "new.jsonl", GAMES).gaps == [4]


def test_an_id_that_is_not_its_item_s_is_damage(save, capsys):
    save.write_bytes(save.read_bytes().replace(b'{"id":2,', b'{"id":-2,'))
    assert main(["stats", str(save)]) == 1
    assert "line 3: the save is damaged" in capsys.readouterr().err


@pytest.mark.parametrize("source", FROZEN, ids=lambda path: path.stem)
def test_any_damage_is_refused_or_recovered_into_a_sound_save(source, tmp_path, capsys):
    random, whole = Random(1), source.read_bytes()
    for attempt in range(int(os.environ.get("FUZZ", 12))):
        at, noise = random.randrange(99, len(whole)), random.choice([b"", b"0", b"9", b"-", b"\n", b'"', b"\xff"])
        (damaged := tmp_path / "damaged.jsonl").write_bytes(
            whole[:at] + noise + whole[at + random.choice([0, 1, 500]) :]
        )
        assert main(["stats", str(damaged)]) in (0, 1)
        try:
            found = recover(damaged, new := tmp_path / f"{attempt}.jsonl", GAMES)
        except FileError:
            continue
        capsys.readouterr()
        assert main(["export", str(new), "--format", "json"]) == 0
        out, err = capsys.readouterr()
        assert (len(json.loads(out)["entries"]), err) == (found.entries, "")


def test_each_limit_is_refused_under_a_cap_on_memory_and_time():
    def capped():
        limited(resource.RLIMIT_DATA, 400 << 20)()
        limited(resource.RLIMIT_CPU, 20)()

    limits = {
        "note " + "x" * 10**7: "4,096",
        f"add {'n' * 65} vit=1": "64",
        "add Rat x999999999 vit=1": "1,000",
        "link " + " ".join(f"z{number:03}" for number in range(501)): "500",
        "grid 99999x99999": "256",
        "roll 999999999d6": "1,000",
    }
    command = [*TRACKER, "run", "-", "--json", "--keep-going"]
    done = subprocess.run(command, input="\n".join(limits), capture_output=True, text=True, preexec_fn=capped)
    for answer, limit in zip(map(json.loads, done.stdout.splitlines()), limits.values(), strict=True):
        assert answer["error"] == "invalid"
        assert limit in answer["text"]
