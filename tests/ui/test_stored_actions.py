"""What the target picker and the action form do with combos, and with actions that spend a counter."""

import pytest

from tests.support.screen import playing

FIGHT = "game plain; add Newt hp=9 init=9; add Mira pc hp=90 ac=1 init=1; counter Newt Soot 2; start"
SPIT = "; action Newt spit hit=+3 damage=1 spends=Soot"
NIP = "; action Newt nip hit=+3 damage=1"


@pytest.mark.parametrize(
    ("more", "chosen"),
    [
        (SPIT + NIP, "nip"),
        (SPIT + NIP + "; action Newt both combo=spit,nip; use Newt both Mira; spend Newt Soot", "nip"),
        (SPIT + NIP + "; use Newt spit Mira", "spit"),
        (SPIT + NIP + "; use Newt spit Mira; spend Newt Soot", "nip"),
    ],
)
async def test_the_picker_spends_only_what_was_used_last_and_has_a_charge(more, chosen):
    async with playing(FIGHT + more) as screen:
        await screen.type("fmi\n")
        assert screen.last_line == f"use Newt {chosen} Mira"


async def test_a_lone_breath_is_listed_but_not_aimed():
    async with playing(FIGHT + "; action Newt breath shape=cone size=15ft damage=1 spends=Soot") as screen:
        await screen.type("f")
        assert "breath" in screen["notice"]
        assert "Mira" not in screen["notice"]


async def test_the_form_keeps_a_combo():
    async with playing(FIGHT + NIP + "; action Newt flurry combo=nip:2") as screen:
        await screen.type("Wflurry\t+9\n")
        assert [each.options for each in screen.fight.actions[screen.fight.roster()[0].id]][-1] == {
            "hit": "+9",
            "combo": "nip:2",
        }
