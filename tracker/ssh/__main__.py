"""The server's process. The host starts it, and exchanges messages with it on standard input and output."""

import asyncio
import gc
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from tracker.games import GAMES
from tracker.hosting import protocol
from tracker.ssh.clients import RemoteClients
from tracker.ssh.server import Server

THREAD_SWITCH_SECONDS = 0.0002
"""While a preview runs in a thread, the event loop waits this long after each system call. The default is 5 ms."""


def _open_input() -> asyncio.StreamReader:
    """Reads standard input in a thread, since asyncio cannot watch an inherited pipe on every system."""
    loop, reader, pipe = asyncio.get_running_loop(), asyncio.StreamReader(), sys.stdin.fileno()

    def relay() -> None:
        with suppress(RuntimeError):  # The loop has closed.
            while data := os.read(pipe, 1 << 16):
                loop.call_soon_threadsafe(reader.feed_data, data)
            loop.call_soon_threadsafe(reader.feed_eof)

    threading.Thread(target=relay, daemon=True).start()
    with suppress(NotImplementedError):
        loop.add_signal_handler(signal.SIGTERM, reader.feed_eof)
    return reader


def _open_output() -> Callable[[protocol.FromServer], None]:
    """Takes standard output for messages alone, before any Textual app can swap it or print to it."""
    pipe = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())

    def send(message: protocol.FromServer) -> None:
        with suppress(OSError):
            pipe.write(protocol.framed(message))
            pipe.flush()

    return send


async def serve() -> None:
    """Serves until the host closes standard input."""
    reader, send = _open_input(), _open_output()
    clients = RemoteClients(GAMES, send)
    server = Server(clients)
    try:
        while message := await protocol.received(reader, protocol.TO_SERVER):
            match message:
                case protocol.Listen(address, port, host_key):
                    send(await server.listen(address, port, Path(host_key)))
                case protocol.Logins(credentials):
                    server.set_credentials(credentials)
                case _:
                    clients.receive(message)
    finally:
        await server.close()


if __name__ == "__main__":
    sys.setswitchinterval(THREAD_SWITCH_SECONDS)
    # A full garbage collection stops every thread. This spares it the objects that were made by importing.
    gc.freeze()
    # It is also told to run less, since a large area is tens of thousands of cells, none of which is in a cycle.
    gc.set_threshold(100_000, 4)
    asyncio.run(serve())
