"""The app leaves by itself when its terminal is closed and no SIGHUP reaches it."""

import os
import signal
from pathlib import Path

from tests.support.disk import TRACKER
from tests.support.gm import GM
from tests.support.ssh import PATIENCE, Terminal


def test_a_closed_terminal_ends_the_app_and_keeps_the_fight(tmp_path):
    save = tmp_path / "fight.jsonl"
    gm = GM(save)
    with gm.table.journal:
        gm("add Ana vit=5 init=9; add Ben vit=5 init=5; start")
    # The process has a session of its own with no controlling terminal, so it is sent no signal.
    terminal = Terminal([*TRACKER, "play", save], {**os.environ, "TERM": "xterm-256color"}, (120, 36), [])
    terminal.company.append(terminal)
    try:
        terminal.sees("Ana's turn")
        terminal.type("n")
        terminal.sees("Ben's turn")
        with Path(os.devnull).open() as nothing:
            os.dup2(nothing.fileno(), terminal.master)
        assert terminal.process.wait(PATIENCE) == 128 + signal.SIGHUP
    finally:
        terminal.close()
    with GM(save).table.journal as journal:
        assert journal.last.line == "next"
