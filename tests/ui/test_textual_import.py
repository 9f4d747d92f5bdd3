"""Textual is imported without its palette, which must still work when it is asked for."""

import os
import subprocess
import sys

from tests.support.examples import EXAMPLES
from tests.support.ssh import PATIENCE, Terminal

IMPORTS = """
import sys
from tracker.ui.textual_import import import_textual

import_textual()
import tracker.ui.app

print(*(name in sys.modules for name in ("textual.app", "textual.command", "ssl", "tracker.ui.panes.grid")))
import ssl

print(ssl.SSLContext.__name__)
"""


def test_what_is_left_out_stays_out_until_it_is_imported():
    said = subprocess.check_output([sys.executable, "-c", IMPORTS], text=True, timeout=PATIENCE)
    assert said.split() == ["True", "False", "False", "False", "SSLContext"]


def test_the_palette_opens_and_runs_an_entry():
    command = [sys.executable, "-m", "tracker", "play", EXAMPLES[0]]
    terminal = Terminal(command, {**os.environ, "TERM": "xterm-256color"}, (120, 36), [])
    terminal.company.append(terminal)
    try:
        terminal.sees("Initiative")
        terminal.type("\x10")
        terminal.sees("Search for commands")
        terminal.type("theme")
        terminal.until(lambda: "delay" not in terminal.text and terminal.text.count("theme") > 1)
        terminal.type("\n")
        terminal.sees("Theme: ")
    finally:
        terminal.close()
