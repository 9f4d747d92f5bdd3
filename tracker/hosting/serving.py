"""Hosting with no screen."""

import asyncio
import signal
import sys
from contextlib import suppress

from tracker.core.commands.side_effects import SetHosting
from tracker.hosting.host import Host


async def serve(host: Host, where: SetHosting) -> int:
    """Until it is told to stop, or the server cannot be kept running. Returns the exit status."""
    announced, stop = False, asyncio.Event()

    def changed(news: list[str]) -> None:
        nonlocal announced
        if host.fingerprint and not announced:
            announced = True
            print(f"listening on {host.listen}:{host.port}", flush=True)
            news = host.panel(how_to_open="Give --listen 0.0.0.0")
            if not any(seat.gm for seat in host.table.fight.seats.values()):
                news.append("No seat is a GM's. Stop, and add one: echo 'seat me gm' | tracker run - --save SAVE")
        with suppress(OSError):
            print(*news, sep="\n", end="\n" * bool(news), file=sys.stderr, flush=True)

    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        with suppress(AttributeError, NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(getattr(signal, name), stop.set)
    host.changed = changed
    host.table.hosting = host
    host.apply(where)
    assert host.task
    try:
        await asyncio.wait([host.task, asyncio.create_task(stop.wait())], return_when=asyncio.FIRST_COMPLETED)
    finally:
        await host.close()
    return 0 if stop.is_set() else 1
