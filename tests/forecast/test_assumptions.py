import pytest

from tests.support.forecasts import SKIRMISH
from tracker.forecast.assumptions import general_assumptions


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("set gob* tactic=hold", "Tactics: hold for Goblin 1 and Goblin 2"),
        ("add Wolf hp=5 secret", "Secret until their first turn: Wolf"),
        ("add Wolf hp=5 secret", "goes looking"),
        ("link Hall Yard; rule fog party", "goes looking"),
        ("link Hall Yard; place gob* Hall", "in reach of everyone: Ana"),
        ("squad gob*; next", "from Goblins' turn in round 1"),
        ("add Wolf hp=5 init=1d20; end", "Initiative is rolled again in each run for Wolf"),
        ("end", "from the start of the fight"),
    ],
)
def test_an_assumption_is_given_only_where_it_applies(gm, lines, words):
    gm(SKIRMISH)
    assert words not in "\n".join(general_assumptions(gm.fight))
    gm(lines)
    assert words in "\n".join(general_assumptions(gm.fight))


@pytest.mark.parametrize("line", ["defeat gob*", "wound gob* 5"])
def test_a_fight_that_is_already_won_says_only_that(gm, line):
    data = gm(f"{SKIRMISH}; {line}; forecast runs=1")
    assert (data["win"], data["unarmed"], data["unused"]) == (1, [], {})
    assert data["assumptions"] == ["One side is already out, so there is nothing left to play"]
    assert data["over"]
    assert gm.reply.text == data["assumptions"][0]
