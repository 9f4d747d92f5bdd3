"""Starting worker processes.

A worker is a fresh interpreter, and not a fork or a child of `multiprocessing`. So it inherits no lock, socket or
terminal, and never imports the main module of a program that uses the API.
"""

import os
import subprocess
import sys
from contextlib import suppress
from math import ceil
from pathlib import Path
from typing import IO

from tracker.core.words import printable

WORKER_MODULE = "tracker.cli.forecast_worker"
BACKGROUND_NICENESS = 10
CPU_QUOTA = Path("/sys/fs/cgroup/cpu.max")
LONGEST_REASON = 300


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    # A container may see every core of its host, and be allowed the time of only a few.
    with suppress(OSError, ValueError):
        quota, period = map(int, CPU_QUOTA.read_text(encoding="ascii").split())
        cores = min(cores, ceil(quota / period))
    return cores


def start_worker(errors: IO[bytes], *, is_background: bool) -> subprocess.Popen[bytes]:
    """It has a process group of its own, so that Ctrl+C reaches only the tracker, which then ends it."""
    flags, group = 0, None
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | (subprocess.IDLE_PRIORITY_CLASS if is_background else 0)
    else:
        # A session of its own would not do: Linux weighs niceness only within one session.
        group = 0
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", WORKER_MODULE],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=errors,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(str(Path(each).absolute()) for each in sys.path)},
        creationflags=flags,
        process_group=group,
    )
    if is_background and sys.platform != "win32":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, process.pid, os.nice(0) + BACKGROUND_NICENESS)
            if sys.platform == "linux":
                # A process that is only nice may finish its time slice before the screen is let in.
                os.sched_setscheduler(process.pid, os.SCHED_IDLE, os.sched_param(0))
    return process


def last_line(errors: IO[bytes]) -> str:
    """Reads the end of the file that a worker had as its standard error."""
    errors.seek(0)
    lines = errors.read().decode(errors="replace").strip().splitlines()
    return printable(lines[-1][:LONGEST_REASON]) if lines else ""
