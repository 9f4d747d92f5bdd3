"""The initiative list and the log, driven by keys and clicks."""

from tests.support.screen import opened
from tracker.core.fight import Squad
from tracker.core.structs import replace
from tracker.ui.screens.fight import FightScreen


def with_rats_in_a_squad(screen):
    fight = screen.client.fight
    rats = tuple(who.id for who in fight.roster() if who.name.startswith("Rat"))
    return replace(fight, squads={900: Squad(900, "Rats", rats)})


async def test_a_squad_unfolds_and_folds_by_key_and_by_click(monkeypatch):
    monkeypatch.setattr(FightScreen, "fight", property(with_rats_in_a_squad))
    async with opened("cellar-rats") as screen:
        await screen.type("n")
        assert "next: Rats" in screen["initiative"]
        await screen.type("j")
        assert "4 of 4 standing" in screen["sheet"]
        await screen.press("right")
        assert "Rat 4" in screen["initiative"]
        await screen.press("left")
        assert "Rat 4" not in screen["initiative"]
        await screen.pilot.click("#initiative", screen.find("initiative", "▶"))
        assert "Rat 4" in screen["initiative"]
        await screen.pilot.click("#initiative", screen.find("initiative", "▼"))
        assert "Rat 4" not in screen["initiative"]


async def test_the_defeated_can_be_unfolded_and_selected():
    async with opened("cellar-rats") as screen:
        await screen.type(":add Bat x40 hp=1 init=1\n:defeat bat*\nk")
        assert "40 defeated" in screen["initiative"]
        assert "Matriarch" in screen["initiative"]
        await screen.press("right", "j")
        assert "▸" in screen.row("initiative", "Bat 2 ")
        await screen.press("left")
        assert "▸" in screen.row("initiative", "40 defeated")


async def test_a_long_entry_is_shown_at_its_last_result_and_marked():
    async with opened("cellar-rats", size=(80, 24)) as screen:
        await screen.type(":add Bat x40 hp=9\n:wound bat* 1\n")
        assert "▌Bat 40 takes 1 damage" in screen["log"]
        await screen.type("n")
        assert screen["log"].count("▌") == 1
