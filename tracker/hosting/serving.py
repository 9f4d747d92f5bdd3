"""Hosting with no screen, for `tracker serve`."""

import asyncio
import signal
import sys
from contextlib import suppress
from pathlib import Path

from tracker.core.commands.side_effects import SetHosting
from tracker.hosting.host import Host
from tracker.table.table import Table

NO_GM = "No seat is a GM's. Stop, and add one: echo 'seat me gm' | tracker run - --save SAVE"


async def serve(table: Table, host_key: Path, where: SetHosting) -> int:
    """Hosts until a signal comes or the server cannot be kept running. Returns the exit status."""
    host = table.hosting = Host(table, host_key, how_to_open="Give --listen 0.0.0.0")
    has_announced, signalled = False, asyncio.Event()

    def print_news(news: list[str]) -> None:
        nonlocal has_announced
        if host.is_running and not has_announced:
            has_announced = True
            listen, port = host.address
            print(f"listening on {listen}:{port}", flush=True)
            if not any(seat.gm for seat in table.fight.seats.values()):
                news = [*news, NO_GM]
        with suppress(OSError):
            for line in news:
                print(line, file=sys.stderr, flush=True)

    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        # Windows has no SIGHUP, and its event loop handles no signals.
        with suppress(AttributeError, NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(getattr(signal, name), signalled.set)
    host.changed = print_news
    host.apply(where)
    endings = [asyncio.create_task(host.wait_stopped()), asyncio.create_task(signalled.wait())]
    try:
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
    finally:
        await host.close()
    return 0 if signalled.is_set() else 1
