import asyncio
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

if sys.platform == "win32" or not shutil.which("ssh"):
    pytest.skip("needs the OpenSSH client and a pty", allow_module_level=True)

from tests.support.ssh import PATIENCE, Host
from tracker.games import GAMES
from tracker.hosting import protocol
from tracker.ssh import limits
from tracker.ssh.clients import RemoteClients
from tracker.ssh.driver import LEAVE
from tracker.ssh.server import Server
from tracker.store.logins import LoginStore

SCRIPT = """
link Gate Yard Hall
add Velka pc vit=9 bm=10 init=9 at=Gate
add Vim pc vit=9 init=8 at=Gate
add Rholan pc vit=9 init=7 at=Gate
add Lurker vit=4 secret at=Gate
note the idol is cursed
seat ana Velka,Vim key=KEY
seat ben Rholan
seat boss gm key=KEY
start
"""


@pytest.fixture
def unserved(tmp_path):
    host = Host(tmp_path, SCRIPT)
    host.code = re.search(r"password: (\S+)", host.said)[1]
    yield host
    host.close()


@pytest.fixture
def host(unserved):
    return unserved.serve()


def server_of(process):
    """The id of the SSH server's process, which is the only child of the tracker that the test started."""
    return int(subprocess.run(["pgrep", "-P", str(process.pid)], capture_output=True, check=True).stdout)


def test_join_by_key_and_by_code_then_act_resize_drop_and_rejoin(host):
    ana, ben = host.join("ana"), host.join("ben", code=host.code, size=(80, 24), term="xterm")
    ana.sees("YOUR TURN: Velka")
    ben.sees("from Rholan")
    ben.type(":say half a sent")
    ana.type("myard\np2\n")
    ben.sees("Velka pays 2 AD")
    ben.type("ence\n")
    ana.sees("ben: half a sentence")
    ana.type("c")
    ana.sees(": check Velka")
    ana.type("\x1b")
    ana.sees("for a command")
    ana.resize((90, 26))
    ana.until(lambda: "q leave" in ana.screen.display[25])
    ana.process.kill()
    host.join("ana").sees("Velka pays 2 AD")
    assert (b"38;5;" in ana.raw, b"38;2;" in ana.raw, re.search(rb"[34]8;[25];", ben.raw)) == (True, False, None)
    assert not re.search(b"Lurker|cursed", ana.raw + ben.raw)


def test_completion_lists_no_score_of_a_closed_foe(host):
    added = host.lines("boss", "add Orc vit=5 scores=nerve:3 at=Gate\nset Vim scores=nerve:2\n").stdout
    assert "Refused" not in added
    boss, ana = host.join("boss"), host.join("ana")
    for seat in (boss, ana):
        seat.sees("Orc")
        seat.type(":check Velka dr=")
        seat.sees("Vim.nerve")
    boss.sees("Orc.nerve")
    ana.type("\t\t\x15say done\n")
    ana.sees("ana: done")
    assert b"Orc." not in ana.raw


def test_no_color_is_honoured_for_that_connection_alone(host):
    plain, coloured = host.join("ana", "-oSetEnv=NO_COLOR=1"), host.join("ana", "-oSetEnv=NO_COLOR=")

    def reversed_text():
        cells = (cell for row in plain.screen.buffer.values() for cell in row.values())
        return "".join(cell.data for cell in cells if cell.reverse)

    coloured.sees("YOUR TURN")
    plain.sees("YOUR TURN")
    assert "Rholan" not in reversed_text()
    plain.type("jj")
    plain.until(lambda: "Rholan" in reversed_text())
    plain.type(":say Z\x1b[D")
    plain.until(lambda: "Z" in reversed_text())
    colour = re.compile(rb"\x1b\[(\d+;)*(3|4|9|10)\d(;\d+)*m")
    assert (bool(colour.search(plain.raw)), bool(colour.search(coloured.raw))) == (False, True)


def test_the_hosts_environment_changes_no_players_screen(unserved):
    players_env = unserved.env
    settings = {"ESCDELAY": "60000", "COLUMNS": "40", "LINES": "10", "NO_COLOR": "1", "TEXTUAL_FILTERS": "dim"}
    unserved.env = players_env | settings | {"TERM": "dumb", "FORCE_COLOR": "", "TTY_COMPATIBLE": "0"}
    host = unserved.serve()
    host.env = players_env
    ana = host.join("ana")
    ana.until(lambda: "q leave" in ana.screen.display[35])
    ana.type("c")
    ana.sees(": check Velka")
    ana.type("\x1b")
    ana.sees("for a command")
    assert b"38;5;" in ana.raw


def test_a_slow_preview_appears_with_no_further_key(host):
    host.lines("boss", "grid 256x256\nplace Velka DX128\n")
    ana = host.join("ana")
    ana.sees("YOUR TURN")
    ana.type(":area burst by=Velka radius=120sp")
    ana.sees("radius 120 Spaces")


@pytest.mark.parametrize("mode", ["-T", "-tt"])
async def test_a_client_that_falls_silent_goes_offline(unserved, monkeypatch, mode):
    monkeypatch.setattr(limits, "KEEPALIVE_SECONDS", 0.3)
    sent = asyncio.Queue()
    clients = RemoteClients(GAMES, sent.put_nowait)
    server, home = Server(clients), unserved.folder / "home"
    server.set_credentials(LoginStore(home / "seats.json").credentials())
    unserved.port = str((await server.listen("127.0.0.1", 0, home / "host_key")).port)
    command, env = unserved.ssh("ana", mode)
    ssh = await asyncio.create_subprocess_exec(*command, env=env, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
    try:
        assert await asyncio.wait_for(sent.get(), PATIENCE) == protocol.Online(("ana",))
        clients.receive(protocol.Update("ana", "{}", True, [], protocol.Status()))
        await asyncio.sleep(limits.KEEPALIVE_SECONDS * (limits.MISSED_KEEPALIVES + 3))
        assert sent.empty(), "a client that is merely idle was dropped"
        ssh.send_signal(signal.SIGSTOP)
        assert await asyncio.wait_for(sent.get(), PATIENCE) == protocol.Online(())
    finally:
        ssh.kill()
        await ssh.wait()
        await server.close()


def test_line_mode_answers_and_follows_the_log(host):
    told = host.lines("ana", "pay vel 1\nshow vel\nwound vel 1\n").stdout
    assert re.search(r"\d+\. Velka pays 1 AD.*Velka: ●.*Refused \(forbidden\)", told, re.DOTALL)
    assert told.count("pays 1 AD") == 1


def test_a_name_a_wrong_key_or_a_wrong_code_logs_nobody_in(host):
    tries = [host.lines("ana", key="other"), host.lines("ben"), host.lines("ana", code=host.code), host.lines("nobody")]
    assert [(each.returncode, each.stdout) for each in tries] == [(255, "")] * 4
    assert host.lines("ben", code=host.code).returncode == 0


def test_a_player_with_many_other_keys_gets_in(host):
    others = [host.folder / f"spare{number}" for number in range(8)]
    for path in others:
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path], check=True)
    in_order = [f"-i{path}" for path in (*others, host.folder / "key")]
    assert host.lines("ana", "", *in_order, key="other").returncode == 0


def test_wrong_codes_are_capped(host):
    assert "Too many wrong codes" in host.lines("ben", "", "-oNumberOfPasswordPrompts=9", code="wrong").stderr
    for _ in range(limits.WRONG_CODES_A_SEAT.at_once // limits.CODES_A_CONNECTION + 1):
        last = host.lines("ben", code="wrong")
    assert "Too many wrong codes" in last.stderr


def test_unseating_disconnects_and_undo_does_not_restore_access(host):
    ana = host.join("ana")
    ana.sees("YOUR TURN")
    host.lines("boss", "unseat ana\nundo\n")
    ana.until(lambda: ana.process.poll() is not None and b"taken away" in ana.raw)
    assert LEAVE.encode() in ana.raw
    assert host.lines("ana").returncode == 255


def test_there_is_no_exec_sftp_or_forwarding(host):
    with socket.create_server(("127.0.0.1", 0)) as bait:
        target = f"127.0.0.1:{bait.getsockname()[1]}"
        tries = {
            "exec request failed": host.lines("boss", "", "true"),
            "subsystem request failed": host.lines("boss", "", "-s", "sftp"),
            "forwarding failed": host.lines("boss", "", "-W", target),
            "port forwarding failed": host.lines(
                "boss", "", "-oExitOnForwardFailure=yes", "-R", f"127.0.0.1:0:{target}"
            ),
        }
    assert {words: (each.returncode, words in each.stderr) for words, each in tries.items()} == dict.fromkeys(
        tries, (255, True)
    )


def test_a_remote_gm_reaches_no_file_and_cannot_host(host):
    told = host.lines("boss", f"seat eve key={host.folder / 'other.pub'}\nhost stop\n@ana host\nshow\nhost\n").stdout
    assert (told.count("Refused (forbidden)"), "Lurker" in told, "ssh -p" in told) == (3, True, True)


def test_connections_are_capped_and_the_oldest_gives_way(host):
    with ExitStack() as stack:
        address = ("127.0.0.1", int(host.port))
        idle = [
            stack.enter_context(socket.create_connection(address, PATIENCE)) for _ in range(limits.PENDING_LOGINS + 1)
        ]
        assert len(list(iter(lambda: idle[0].recv(4096), b""))) < 3
        seats = []
        for _ in range(limits.CONNECTIONS_A_SEAT + 1):
            seats.append(host.join("ana"))
            seats[-1].sees("YOUR TURN")
    seats[0].until(lambda: b"somewhere else" in seats[0].raw)
    assert [seat.process.poll() for seat in seats[1:]] == [None] * limits.CONNECTIONS_A_SEAT


def test_a_flood_or_a_huge_window_harms_nobody(host):
    huge = host.join("boss", size=(1000, 400))
    huge.until(lambda: b"help" in huge.raw)
    assert max(map(int, re.findall(rb"\x1b\[(\d+);\d+H", huge.raw)), default=0) <= limits.LARGEST_WINDOW[1]
    assert max(len(row.rstrip()) for row in huge.screen.display) == limits.LARGEST_WINDOW[0]
    command, env = host.ssh("ana", "-tt")
    flood = subprocess.run(command, env=env, input=b":" + b"x" * 60_000, capture_output=True, timeout=PATIENCE)
    assert b"too much input" in flood.stdout
    assert "1 AD" in host.lines("ana", "x" * 9000 + "\npay vel 1\n").stdout


def test_two_presses_of_next_at_once_pass_one_turn(host):
    ana, boss = host.join("ana"), host.join("boss")
    ana.sees("YOUR TURN: Velka")
    boss.sees("ana online")
    server = server_of(host.server)
    os.kill(server, signal.SIGSTOP)
    try:
        ana.type("n")
        boss.type("n")
        boss.read(0.3)
    finally:
        os.kill(server, signal.SIGCONT)
    ana.type("'done\n")
    boss.type("'over\n")
    boss.until(lambda: "ana: done" in boss.text and "GM: over" in boss.text)
    assert "Vim's turn" in boss.screen.display[0]


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_every_terminal_is_restored_when_the_host_stops(host, how):
    ana = host.join("ana")
    ana.sees("YOUR TURN")
    host.server.send_signal(how)
    ana.until(lambda: b"stopped hosting" in ana.raw)
    assert LEAVE.encode() in ana.raw


def test_the_gm_hosts_from_the_app_settles_a_request_and_outlives_the_server(unserved):
    host = unserved
    gm = host.terminal(host.command("play", host.save, "--host", "--port", 0), host.env)
    gm.sees("Only this machine can connect")
    gm.sees("ssh -p")
    host.port = re.search(r"ssh -p (\d+) ana@127.0.0.1", gm.text)[1]
    key = host.folder / "home" / "host_key"
    printed = subprocess.run(["ssh-keygen", "-lf", key], capture_output=True, text=True, check=True).stdout.split()[1]
    assert (printed in gm.text, key.stat().st_mode & 0o777) == (True, 0o600)
    gm.type("\x1b")
    ana = host.join("ana")
    ana.sees("YOUR TURN")
    ana.type("mhall\n")
    gm.sees("ana asks: move Velka hall")
    gm.type("y")
    ana.sees("The GM allows")
    gm.type("V")
    gm.until(lambda: "ana's eyes" in gm.text and "Lurker" not in gm.text)
    gm.type("q")
    gm.sees("Lurker")
    gm.type("q")
    gm.sees("That disconnects ana")
    gm.type("j")
    os.kill(server_of(gm.process), signal.SIGKILL)
    gm.sees("running again")
    assert "Velka walks to Hall" in host.lines("ana").stdout
    gm.type("qq")
    gm.until(lambda: gm.process.poll() == 0)
