"""A host in the test's own process, with the real server on loopback."""

import asyncio
import socket
import subprocess
import sys
from types import SimpleNamespace

import pytest

from tests.support.gm import GM
from tracker.hosting import host as host_module
from tracker.hosting.host import SAME_TURN_SECONDS, Host


class HostingGM(GM):
    def __init__(self, host_key):
        super().__init__()
        self.news = asyncio.Queue()
        self.host = self.table.hosting = Host(self.table, host_key, how_to_open="Press F9")
        self.host.changed = self.news.put_nowait

    async def next_news(self):
        while not (lines := await asyncio.wait_for(self.news.get(), 30)):
            pass
        return "\n".join(lines)


@pytest.fixture
async def gm(tmp_path):
    gm = HostingGM(tmp_path / "host_key")
    gm("add Ana pc vit=5 init=9; add Bo pc vit=5 init=8; add Cy pc vit=5 init=7; seat ana Ana,Bo; seat boss gm; start")
    yield gm
    await gm.host.close()


async def test_only_the_first_of_two_people_passes_a_turn(gm, monkeypatch):
    clock = SimpleNamespace(now=100.0)
    monkeypatch.setattr(host_module, "time", SimpleNamespace(monotonic=lambda: clock.now))
    gm("host port=0")
    await gm.next_news()
    run, first_turn = gm.table.run, gm.fight.turns.serial
    assert run("next", "ana", seen_turn=first_turn).ok
    for line in ("next", "NEXT", "delay", "@ana next"):
        assert "just passed the turn" in gm.refused(line, "impossible")
    assert run("pay Bo 1").ok
    clock.now += SAME_TURN_SECONDS + 0.1
    assert "just passed the turn" in run("next", "boss", seen_turn=first_turn).text
    assert gm.fight.active.name == "Bo"
    assert run("next", "boss", seen_turn=gm.fight.turns.serial).ok
    # One person may pass several turns in a row, even before their screen has caught up.
    assert run("next", "boss", seen_turn=first_turn).ok
    assert gm.fight.active.name == "Ana"


async def test_hosting_stops_and_starts_again_at_once_on_the_same_port(gm):
    gm("host port=0")
    panel = await gm.next_news()
    assert "Press F9 to open it to the network" in panel
    assert gm.text("host") == panel
    gm("host stop")
    assert "Nothing is being hosted" in gm.refused("host stop", "impossible")
    gm("host; host stop; host")
    assert await gm.next_news() == panel


async def test_a_port_in_use_is_named(gm):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        gm(f"host port={port}")
        assert f"Cannot host on 127.0.0.1:{port}: the port is already in use" in await gm.next_news()
    assert not gm.host.is_running


def test_solo_play_loads_nothing_of_the_server():
    code = "import sys, tracker.hosting.host; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert [name for name in loaded if name.startswith(("tracker.hosting.", "tracker.ssh", "asyncssh"))] == [
        "tracker.hosting.host"
    ]


async def test_a_server_that_keeps_dying_says_why(gm, tmp_path, monkeypatch):
    (python := tmp_path / "python").write_text("#!/bin/sh\necho Traceback >&2\necho No room for it >&2")
    python.chmod(0o700)
    monkeypatch.setattr(sys, "executable", str(python))
    gm("host port=0")
    while "Hosting has stopped" not in (news := await gm.next_news()):
        pass
    assert news.endswith("No room for it")
