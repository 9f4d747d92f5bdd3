"""Whatever rests on a house rule carries the mark, and whatever is the book's does not."""

import pytest

from tracker.core.house_rules import MARK


@pytest.fixture
def road(gm):
    gm("""
        link A B C D E
        add Ana pc vit=10 md=2 bm=13 init=9 at=A skills=blades:2
        add Orc vit=4 init=5 at=A
        start
    """)
    return gm


def last_answer(gm, script):
    """Returns the text of the last command's answer, whether it was carried out or refused."""
    setup, _, line = script.rpartition(";")
    if setup:
        gm(setup)
    return gm.table.run(line.strip()).text


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("move Ana B", "a move costs 1 AD"),
        ("rule move-cost 0; move Ana B", "a move costs 0 AD"),
        ("pay Ana 8; move Ana B", "a move costs 1 AD"),
        ("effect Ana Slowed; pay Ana 1", "Slowed adds 1 AD"),
        ("effect Ana Slowed; trance Ana 1", "Slowed adds nothing to Trance"),
        ("move Ana E sprint", "13 m × 3"),
        ("move Ana E sprint", "counts as a success"),
        ("move Ana E sprint v1 faces=0", "a failed sprint is a run"),
        ("show Ana", "sprint 4"),
        ("cast Ana Ward md=1 ongoing", "counts as a success"),
        ("check Ana adv", "apply it with reroll"),
        ("rule advantage one; check Ana adv faces=0,1", "rerolled"),
        ("rule advantage one; check Ana dis faces=0", "finds nothing to reroll"),
        ("check Ana v1 faces=1", "a tie succeeds"),
        ("check Ana +1", "best skill, blades 2"),
        ("check Ana +3", "best skill, blades 2"),
        ("check Orc +1", "cap was not checked"),
        ("check Ana swimming", "level 0"),
        ("pay Orc 4; check Ana,Orc", "fails without rolling"),
        ("attack Ana Orc faces=2; defend faces=0", "attack 2 - defence 0"),
        ("pay Orc 4; attack Ana Orc faces=2; defend", "Undefended"),
        ("wound Ana 1; pay Ana 1", "1 Wound waiting"),
        ("wound Ana 1; next", "yet to choose for 1 Wound"),
        ("wound Ana 1; next force", "ad, md, used, committed"),
        ("check Ana; next; reroll 1", "the turn passes"),
        ("grid 9x9; place Ana A1; move Ana A2", "rounds down to 6 Spaces"),
        ("measure 13m", "rounded down"),
    ],
)
def test_a_house_rule_is_marked(road, script, words):
    text = last_answer(road, script)
    assert words + MARK in text
    assert "house rule" not in text


@pytest.mark.parametrize(
    "script",
    [
        "move Ana D run pay=1",
        "grid 9x9; place Ana A1; move Ana A2 run pay=1",
        "measure 26m",
        "check Ana blades +2 bonus=1 extra=1 v1 faces=1,1,0,0",
        "check Ana blades +3",
        "trance Ana 1",
        "pay Ana 1 md",
        "cast Ana Ward md=1 ongoing v1 faces=2",
        "wound Ana 1 take=md",
        "pay Orc 2; effect Orc Weakened; effect Orc Inspired; effect Orc Stunned; next",
    ],
)
def test_what_the_book_says_is_not_marked(road, script):
    assert MARK not in last_answer(road, script)
