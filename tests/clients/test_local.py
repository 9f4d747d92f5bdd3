"""The GM's own screen, where a person can be asked and told things."""

from tests.support.screen import opened
from tracker.clients.local import LocalClient


def test_keep_asks_before_it_replaces_an_entry(gm):
    client, replies = LocalClient(gm.table), []
    gm("add Wolf vit=3")
    client.submit("keep Wolf", replies.append)
    gm("set Wolf vit=5")
    assert client.preview("keep Wolf").refusal.kind == "ruling"
    client.submit("keep Wolf", replies.append)
    assert gm.table.game.bestiary["wolf"].stats["vit"] == "3"
    client.submit("keep Wolf force", replies.append)
    assert [reply.ok for reply in replies] == [True, False, True]
    assert gm.table.game.bestiary["wolf"].stats["vit"] == "5"


async def test_the_screen_outlasts_an_overwritten_save_and_enter_carries_on():
    async with opened("heron-bridge") as screen:
        journal = screen.app.table.journal
        old, entries = journal.path, len(journal)
        old.write_bytes(old.read_bytes()[:500])
        await screen.type("u")
        assert ("Not saved" in screen["status"], "damaged" in screen["log"]) == (True, False)
        # The first Enter takes the offer of a new save, and the second runs the undo again.
        await screen.type("\n\n")
        assert (journal.path.stem, len(journal), old.stat().st_size) == (f"{old.stem}-continued", entries + 1, 500)
        assert ("Not saved" in screen["status"], f"Undid {entries}" in screen["log"]) == (False, True)
