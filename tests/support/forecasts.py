"""Fights that are quick to forecast, and a look at a forecast's worker processes."""

import subprocess
import time

from tests.support.ssh import PATIENCE
from tracker.forecast.processes import WORKER_MODULE

SKIRMISH = """game plain
add Ana pc hp=12 ac=13 init=15
action Ana axe hit=+5 damage=1d8+2
add Goblin x2 hp=5 ac=12 init=10
action gob* knife hit=+3 damage=1d6+1
start
"""


def _processes():
    """Gives the id, parent and command of every process that has not ended."""
    listed = subprocess.check_output(["ps", "-Aww", "-o", "pid=,ppid=,stat=,args="], text=True)
    rows = (line.split(maxsplit=3) for line in listed.splitlines())
    return [(int(pid), int(parent), args) for pid, parent, state, args in rows if state[0] != "Z"]


def workers_of(parent):
    return [pid for pid, its_parent, args in _processes() if its_parent == parent and WORKER_MODULE in args]


def have_ended(pids):
    return set(pids).isdisjoint(pid for pid, *_ in _processes())


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found
