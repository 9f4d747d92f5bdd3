from tests.support.examples import FINISHED
from tests.support.screen import opened


async def test_reviewing_from_the_start_screen():
    before = FINISHED.read_bytes()
    async with opened() as screen:
        await screen.type("/fought\n")
        assert "Review · Round 1 · Mira's turn" in screen["status"]
        await screen.type("}]")
        assert "Round 2 · Tamsin's turn" in screen["status"]
        await screen.type("/halberd fall")
        assert "1 entry" in screen["log"]
        assert "Round 3" in screen["status"]
        await screen.type("\x1bg999\n")
        assert "its entries run from 1 to" in screen["notice"]
        await screen.type("gr1\nV")
        assert ("as ana" in screen["status"], "Poacher" in screen["initiative"]) == (True, False)
        await screen.type("s")
        assert "Strength" in screen["notice"]
        await screen.type("\x1b]b")
        await screen.type("")
        assert "Playing on from entry" in screen["prompt"] + screen["notice"]
        await screen.type("n")
        assert "Round 1 · Reeve's turn" in screen["status"]
    assert FINISHED.read_bytes() == before


async def test_reviewing_a_live_fight_marks_what_each_entry_changed():
    async with opened("heron-bridge") as screen:
        await screen.type("mbridge\nn")
        await screen.press("ctrl+r")
        await screen.press("left")
        changed = [text for row in screen.widget("initiative").lines for text, role in row if "changed" in role]
        assert changed == ["○", "Bridge"]
        await screen.type("+++ ")
        while "Playing" in screen["prompt"]:
            await screen.pilot.pause(0.05)
        assert "Tamsin's turn" in screen["status"]
        await screen.type("q")
        await screen.type("n")
        assert "Reeve's turn" in screen["status"]
