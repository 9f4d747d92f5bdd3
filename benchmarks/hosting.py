"""What hosting costs, on loopback with the real OpenSSH client: python -m benchmarks.hosting

The GM presses `n` at a 120x36 pty, in a fight of 60 combatants and 12 zones. A screen counts as painted
when the new turn's name has reached it. A bare Textual app that changes one label is timed for scale.
The seats all play one character, so the server draws most of their screens once. Eight seats are then timed again,
each with a character of its own. The argument `eight` runs only the two figures for eight seats.

Then, on a 256x256 grid, one seat's keys are timed while another keeps retyping a burst of radius 120.
"""

import re
import select
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from itertools import count, cycle, repeat
from pathlib import Path
from statistics import median

from tests.support.ssh import PATIENCE, Host, Terminal

PRESSES, COMBATANTS, SEATS = 40, 60, 32
BURST_SCRIPT = """
grid 256x256
add Mira pc vit=9 at=DX128
add Odo pc vit=9 at=A1
seat ana Mira key=KEY
seat ben Odo key=KEY
start
"""
BARE = """
from textual.app import App
from textual.widgets import Label
class Bare(App):
    turn = 0
    def compose(self):
        yield Label("C00's turn")
    def key_n(self):
        self.turn += 1
        self.query_one(Label).update(f"C{self.turn % 60:02}'s turn")
Bare().run()
"""


def turns_script() -> str:
    lines = ["link " + " ".join(f"Z{number:02}" for number in range(12))]
    lines += [f"add C{n:02} {'pc' if n % 2 else ''} vit=6 bm=12 at=Z{n % 12:02}" for n in range(COMBATANTS)]
    # Nobody plays anyone whose turn is timed, so every screen shows the same words.
    lines += ["add Idle object", *(f"seat s{number} Idle key=KEY" for number in range(SEATS))]
    return "\n".join([*lines, "start"])


def players_script() -> str:
    """On their own turns these seats have a banner, and the words that are timed come in the log."""
    return "\n".join([turns_script(), *(f"seat s{number} C{2 * number + 1:02}" for number in range(8))])


def painted(terminals: list[Terminal], words: bytes) -> list[float]:
    """Returns the time at which each terminal first showed the words."""
    times: dict[Terminal, float] = {}
    heard, deadline = dict.fromkeys(terminals, b""), time.perf_counter() + PATIENCE
    while len(times) < len(terminals):
        assert time.perf_counter() < deadline, f"{words!r} never came"
        ready = select.select([each.master for each in terminals], [], [], 1)[0]
        for terminal in (each for each in terminals if each.master in ready):
            heard[terminal] += terminal.read(0)
            if words in heard[terminal]:
                times.setdefault(terminal, time.perf_counter())
    return [times[each] for each in terminals]


def quiet(terminals: list[Terminal], seconds: float) -> int:
    """Reads the terminals for that long, and returns how many bytes arrived."""
    total, end = 0, time.perf_counter() + seconds
    while (left := end - time.perf_counter()) > 0:
        ready = select.select([each.master for each in terminals], [], [], left)[0]
        total += sum(len(each.read(0)) for each in terminals if each.master in ready)
    return total


def presses(terminals: list[Terminal], turns: count) -> tuple[float, float]:
    """Returns the median milliseconds until the first terminal is painted, and until the last is."""
    runs = []
    for _ in range(PRESSES):
        quiet(terminals, 0.15)
        start = time.perf_counter()
        terminals[0].type("n")
        times = painted(terminals, f"C{next(turns) % COMBATANTS:02}'s turn".encode())
        runs.append((times[0] - start, max(times) - start))
    first, last = (median(each) * 1000 for each in zip(*runs, strict=True))
    return first, last


def megabytes(parent: int) -> float:
    """Returns the resident memory of the SSH server's process, which is the parent's only child."""
    kilobytes = subprocess.run(["ps", "-o", "rss=", "--ppid", str(parent)], capture_output=True, check=True).stdout
    return int(kilobytes) / 1024


def time_turns(host: Host, numbers_of_seats: tuple[int, ...] = (8, SEATS)) -> None:
    bare = host.terminal([sys.executable, "-c", BARE], host.env)
    painted([bare], b"C00's turn")
    print(f"bare Textual app: {presses([bare], count(1))[0]:.1f} ms")
    gm, turns = host.terminal(host.command("play", host.save), host.env), count(1)
    painted([gm], b"C00's turn")
    alone = presses([gm], turns)[0]
    print(f"GM alone: {alone:.1f} ms")
    gm.type(":host port=0\n")
    painted([gm], b"s0@127.0.0.1")
    host.port = re.search(rb"ssh -p (\d+)", gm.raw)[1].decode()
    gm.type("j")
    everyone, memory = [gm], {}
    for seats in numbers_of_seats:
        while len(everyone) <= seats:
            everyone.append(host.join(f"s{len(everyone) - 1}"))
            painted(everyone[-1:], b"'s turn")
            quiet(everyone, 0.2)
        first, last = presses(everyone, turns)
        memory[seats] = megabytes(gm.process.pid)
        print(f"{seats} seats: GM {first:.1f} ms ({first / alone:.2f}x), last seat {last:.1f} ms ({last / alone:.1f}x)")
    if SEATS not in memory:
        return
    print(f"each seat from 8 to {SEATS}: {(memory[SEATS] - memory[8]) / (SEATS - 8):.1f} MB")
    quiet(everyone, 1)
    print(f"sent to idle seats in 5 s: {quiet(everyone[1:], 5)} bytes")


def key_latency(typist: Terminal, other: Terminal, other_keys: Iterator[str]) -> str:
    """Times the echo of each of the typist's keys, pressed just after the other seat has pressed its next ones."""
    runs = []
    for _ in range(PRESSES):
        typist.type("\x7f")
        quiet([typist, other], 0.15)
        other.type(next(other_keys))
        quiet([typist, other], 0.02)
        start = time.perf_counter()
        typist.type("Z")
        runs.append((painted([typist], b"Z")[0] - start) * 1000)
    return f"median {median(runs):.1f} ms, worst {max(runs):.1f} ms"


def time_keys_beside_a_slow_preview(host: Host) -> None:
    host.serve()
    ana, ben = host.join("ana"), host.join("ben")
    painted([ana, ben], b"Mira")
    ben.type(":say  ")
    print(f"a seat's key, the other idle: {key_latency(ben, ana, repeat(''))}")
    ana.type(":area burst by=Mira radius=120sp")
    painted([ana], b"120 Spaces")
    # No line comes again soon enough for its preview to be remembered.
    radii = ("\x7f" * 5 + f"{radius}sp" for radius in cycle(range(110, 130)))
    print(f"a seat's key, the other typing a burst: {key_latency(ben, ana, radii)}")


def run(script: str, measure: Callable[[Host], None]) -> None:
    with tempfile.TemporaryDirectory() as folder, closing(Host(Path(folder), script)) as host:
        measure(host)


if __name__ == "__main__":
    only_eight, time_eight = sys.argv[1:] == ["eight"], partial(time_turns, numbers_of_seats=(8,))
    run(turns_script(), time_eight if only_eight else time_turns)
    print("with a character for each seat:")
    run(players_script(), time_eight)
    if not only_eight:
        run(BURST_SCRIPT, time_keys_beside_a_slow_preview)
