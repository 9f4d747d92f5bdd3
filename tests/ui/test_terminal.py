"""The program with a real terminal, and with none."""

import os
import signal
import subprocess
import sys
import termios

import pytest

from tests.support.examples import EXAMPLES, FINISHED
from tests.support.ssh import PATIENCE, Terminal
from tracker.cli import main

TRACKER = [sys.executable, "-m", "tracker"]


def files_in(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def test_sigterm_restores_the_terminal():
    terminal = Terminal([*TRACKER, "play", EXAMPLES[0]], {**os.environ, "TERM": "xterm-256color"}, (120, 36), [])
    terminal.company.append(terminal)
    try:
        terminal.sees("Initiative")
        terminal.process.terminate()
        terminal.until(lambda: b"\x1b[?1049l" in terminal.raw and terminal.process.poll() is not None)
        assert terminal.process.returncode == 128 + signal.SIGTERM
        assert termios.tcgetattr(terminal.master)[3] & termios.ECHO
    finally:
        terminal.close()


@pytest.mark.parametrize(
    "words",
    [[], ["play", EXAMPLES[0]], ["play", FINISHED], ["play", EXAMPLES[0], "--save", "new.jsonl"], ["review", FINISHED]],
)
def test_with_no_terminal_the_screen_is_refused_and_nothing_is_saved(words, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main([*map(str, words)]) == 1
    assert "needs a terminal" in capsys.readouterr().err
    assert files_in(tmp_path) == []


@pytest.mark.parametrize("redirected", ["stdin", "stdout"])
def test_one_redirected_stream_is_enough_to_refuse(redirected):
    master, slave = os.openpty()
    try:
        streams = {"stdin": slave, "stdout": slave, redirected: subprocess.DEVNULL}
        done = subprocess.run(TRACKER, **streams, stderr=subprocess.PIPE, timeout=PATIENCE, check=False)
    finally:
        os.close(master)
        os.close(slave)
    assert (done.returncode, b"needs a terminal" in done.stderr) == (1, True)


def test_a_bad_script_is_reported_before_the_lack_of_a_terminal(tmp_path, capsys):
    (script := tmp_path / "bad.fight").write_text("game plain\nadd Ana\nwound Nobody 1\n")
    assert main(["play", str(script)]) == 1
    assert "bad.fight, line 3" in capsys.readouterr().err
    assert files_in(tmp_path) == [script]
