"""When the seats are sent a change."""

import asyncio

from tests.support.gm import GM
from tracker.hosting import publisher as publisher_module
from tracker.hosting.protocol import Update
from tracker.hosting.publisher import Publisher


async def test_a_change_waits_for_the_gms_screen_and_no_longer(monkeypatch):
    monkeypatch.setattr(publisher_module, "PUBLISH_DELAY", 3600)
    gm, sent = GM(), asyncio.Queue()
    gm("add Ana pc vit=5 init=9; add Bo pc vit=5 init=8; seat ana Ana; start")
    publisher = Publisher(gm.table, lambda message: isinstance(message, Update) and sent.put_nowait(message), print)
    publisher.set_online(("ana",))
    assert sent.get_nowait().is_whole
    gm("next")
    publisher.table_changed()
    await asyncio.sleep(0.01)
    assert sent.empty()
    publisher.screen_painted()
    update = await asyncio.wait_for(sent.get(), 30)
    assert "Bo's turn" in [event.text for entry in update.entries for event in entry.events]
