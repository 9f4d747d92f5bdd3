"""Started by the table's host, which speaks to it on standard input and output."""

import asyncio
import os
import signal
import sys
import threading
from contextlib import suppress
from pathlib import Path

from tracker.games import GAMES
from tracker.hosting import protocol
from tracker.ssh.clients import RemoteClients
from tracker.ssh.server import Server
from tracker.store.errors import FileError


def _listen_to(pipe: int) -> asyncio.StreamReader:
    """A thread does the reading, since asyncio cannot watch an inherited pipe on every system."""
    loop, reader = asyncio.get_running_loop(), asyncio.StreamReader()

    def relay() -> None:
        with suppress(RuntimeError):
            while data := os.read(pipe, 1 << 16):
                loop.call_soon_threadsafe(reader.feed_data, data)
            loop.call_soon_threadsafe(reader.feed_eof)

    threading.Thread(target=relay, daemon=True).start()
    with suppress(NotImplementedError):
        loop.add_signal_handler(signal.SIGTERM, reader.feed_eof)
    return reader


async def serve() -> None:
    # Each Textual app swaps the process's standard output, so the pipe is taken before any can.
    outward, inward = os.fdopen(os.dup(sys.stdout.fileno()), "wb"), _listen_to(sys.stdin.fileno())
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())

    def send(message: protocol.Message) -> None:
        with suppress(OSError):
            outward.write(protocol.framed(message))
            outward.flush()

    orders: protocol.Open = await protocol.received(inward)
    seats = RemoteClients(GAMES, send)
    server = Server(seats)
    server.admit((await protocol.received(inward)).passes)
    try:
        send(await server.open(orders.listen, orders.port, Path(orders.host_key)))
    except (OSError, ValueError, FileError) as error:
        send(
            protocol.Failed(
                os.strerror(error.errno or 0) if isinstance(error, OSError) and (error.errno or 0) > 0 else str(error)
            )
        )
        return
    try:
        while message := await protocol.received(inward):
            if isinstance(message, protocol.Logins):
                server.admit(message.passes)
            else:
                seats.hear(message)
    finally:
        await server.close()


if __name__ == "__main__":
    asyncio.run(serve())
