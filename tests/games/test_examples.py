"""Each example with hit points can be fought to its end with its stored actions alone."""

from itertools import cycle

import pytest

from tests.support.examples import begin
from tracker import paths
from tracker.core.words import quote


@pytest.mark.parametrize("name", ["cellar-rats", "counting-house", "fen-shrine"])
def test_an_example_is_fought_to_its_end(name):
    gm = begin(paths.shipped("saves") / f"{name}.fight")
    creatures = [who for who in gm.fight.roster() if who.is_standing]
    actions = {who.id: cycle(gm.fight.actions[who.id]) for who in creatures}
    used = set()
    for _ in range(400):
        who = gm.fight.active
        enemies = [each for each in gm.fight.roster() if each.is_standing and each.opposes(who)]
        if not enemies:
            break
        action = next(actions[who.id])
        # Nobody moves, so the GM allows each attack from where it is made.
        reply = gm.table.run(f"use {quote(who.name)} {action.name} {quote(enemies[0].name)} force")
        if reply.ok:
            assert "dealt" in reply.data
            used.add(who.side)
        else:
            assert "spends" in action.options, reply.text
        for offer in reply.offers:
            gm(offer.line)
        for fallen in filter(gm.fight.is_down, gm.fight.roster()):
            gm(f"defeat {quote(fallen.name)}")
        gm("next")
    assert (enemies, used) == ([], {"pc", "foe"})
