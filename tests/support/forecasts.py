"""Fights that are quick to forecast, and a look at a forecast's worker processes."""

import subprocess
import time

from tests.support.ssh import PATIENCE

SKIRMISH = """game plain
add Ana pc hp=12 ac=13 init=15
action Ana axe hit=+5 damage=1d8+2
add Goblin x2 hp=5 ac=12 init=10
action gob* knife hit=+3 damage=1d6+1
start
"""


def have_ended(pids):
    listed = subprocess.check_output(["ps", "-A", "-o", "pid=,stat="], text=True)
    rows = map(str.split, listed.splitlines())
    return set(pids).isdisjoint(int(pid) for pid, state in rows if state[0] != "Z")


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found
