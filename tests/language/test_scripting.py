import pytest

from tests.support.examples import EXAMPLES, begin
from tests.support.gm import GM
from tests.support.samples import dungeon, file
from tracker.language.scripting import as_script


@pytest.mark.parametrize("example", [*EXAMPLES, None], ids=lambda path: path.stem if path else "dungeon")
def test_a_set_up_that_is_written_out_reads_back_the_same(example):
    gm = begin(example) if example else GM()
    gm("show" if example else f"import {file(dungeon())}; add Ana pc vit=3 at=B2")
    again = GM()
    again(f"import {file(as_script(gm.fight))}")
    assert as_script(again.fight) == as_script(gm.fight)
    kept = ("name", "side", "init", "at", "hp", "dice", "actions", "secret", "move")
    mine, theirs = ([[who.get(key) for key in kept] for who in each("show")["combatants"]] for each in (gm, again))
    assert (mine, gm.fight.terrain, gm.fight.edges) == (theirs, again.fight.terrain, again.fight.edges)
