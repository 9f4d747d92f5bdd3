"""The key that proposes an automatic turn."""

import pytest

from tests.support.screen import playing

ORC = "game plain; link A B; add Ana pc hp=20 ac=1 init=1 at=A; add Ben pc hp=20 ac=1 init=1 at=A; wound Ben 1;"
ORC += "add Orc hp=9 init=2 at=B; action Orc axe hit=+5 damage=3; rule crit none; start"


def place_of(screen, name):
    return next(screen.fight.position(who) for who in screen.fight.roster() if who.name == name)


@pytest.mark.parametrize("size", [(120, 36), (80, 24), (50, 30)])
async def test_one_key_proposes_enter_plays_and_one_undo_takes_it_back(size):
    async with playing(ORC, size) as screen:
        await screen.type("!")
        assert all(words in screen["notice"] for words in ("move Orc A", "use Orc axe Ben", "already hurt"))
        assert place_of(screen, "Orc") == "B"
        await screen.press("enter")
        assert place_of(screen, "Orc") == "A"
        assert "wound Ben 3" in screen["prompt"]
        await screen.press("escape", "u")
        assert place_of(screen, "Orc") == "B"


async def test_tab_opens_the_turn_for_editing():
    async with playing(ORC) as screen:
        await screen.press("!", "tab", "ctrl+w")
        await screen.type("Ana")
        await screen.press("enter")
        assert screen.last_line == "do move Orc A; use Orc axe Ana"
        assert "wound Ana 3" in screen["prompt"]


async def test_on_a_pcs_turn_the_key_defends_the_foe_who_is_attacked():
    async with playing("add Ana pc vit=5 init=2; add Orc vit=5 init=1; start; attack Ana Orc faces=2") as screen:
        await screen.type("!")
        assert "defend Orc" in screen["notice"]
