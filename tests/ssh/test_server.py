"""The server's failures to listen. Each error is faked, so nothing is resolved or bound."""

import errno
import socket

import asyncssh
import pytest

from tracker.games import GAMES
from tracker.ssh.clients import RemoteClients
from tracker.ssh.server import Server


async def failure_of(error, host_key, monkeypatch):
    async def listen(*args, **options):
        raise error

    monkeypatch.setattr(asyncssh, "listen", listen)
    return (await Server(RemoteClients(GAMES, print)).listen("127.0.0.1", 0, host_key)).failure


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (OSError(errno.EADDRINUSE, "?"), "already in use"),
        (OSError(10048, "?"), "already in use"),
        (OSError(errno.EACCES, "?"), "not permitted"),
        (OSError(10013, "?"), "not permitted"),
        (OSError(errno.EADDRNOTAVAIL, "?"), "no such address"),
        (OSError(10049, "?"), "no such address"),
        (OSError("could not bind on any address out of []"), "no such address"),
        # The resolver's numbers on Linux, on macOS (where 1 is also EPERM), and on Windows.
        *((socket.gaierror(number, "?"), "name is unknown") for number in (-2, 8, 1, 11001)),
        (UnicodeError("label empty or too long"), "name is unknown"),
        (OSError(10055, "No buffer space"), "No buffer space"),
    ],
)
async def test_a_failure_to_listen_is_worded_alike_on_every_system(error, words, tmp_path, monkeypatch):
    assert words in (await failure_of(error, tmp_path / "host_key", monkeypatch)).text


async def test_a_fault_of_the_host_key_is_not_blamed_on_the_port(tmp_path, monkeypatch):
    def refuse(path):
        raise PermissionError(errno.EACCES, "Permission denied")

    key = tmp_path / "host_key"
    key.write_text("junk")
    assert f"the host key {key} is damaged" in (await failure_of(OSError(), key, monkeypatch)).text
    monkeypatch.setattr(asyncssh, "read_private_key", refuse)
    assert (await failure_of(OSError(), key, monkeypatch)).text == f"{key}: Permission denied"
