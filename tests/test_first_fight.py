"""The walkthrough, followed key by key."""

import re

from tests.support.paths import ROOT
from tests.support.screen import playing

NAMED_KEYS = {"Enter": "\n", "Tab": "\t"}


async def test_the_walkthrough_does_what_it_says():
    page = (ROOT / "docs" / "first-fight.md").read_text(encoding="utf-8")
    async with playing("game plain") as screen:
        for keys in re.findall("<kbd>(.*?)</kbd>", page):
            await screen.type(NAMED_KEYS.get(keys, keys))
        fight = screen.fight
        berit = fight.active
        assert (berit.name, berit.side, berit.hp.most, berit.init, fight.position(berit)) == (
            "Berit",
            "pc",
            24,
            14,
            "Mill",
        )
        assert (fight.turns.round, screen.last_line) == (2, "effect Berit Poisoned turns=2")
        assert [[each.name for each in fight.actions[key]] for key in fight.order] == [["axe"], *[["bite"]] * 3]
