"""A player may roll against a closed foe's score, and learns it only by paying for that roll."""

import pytest

from tests.support.gm import GM
from tracker.games import GAMES
from tracker.language.complete import complete
from tracker.visibility.view import seen_by


def table_with(scores):
    gm = GM()
    gm(f"""
        link Gate Yard
        add Mira pc vit=8 md=2 bm=10 at=Gate skills=blades:2 scores=nerve:1
        add Orc vit=5 at=Gate scores={scores}
        action Mira glare dr=readiness
        seat ana Mira; start; attack Orc Mira faces=1
    """)
    return gm


ROLLS = [
    "check Mira dr=orc.readiness",
    "attack Mira Orc dr=readiness",
    "defend Mira dr=orc.readiness",
    "cast Mira Bind md=1 on=Orc ongoing dr=readiness",
    "move Mira Yard sprint dr=orc.readiness",
    "use Mira glare Orc",
]


@pytest.mark.parametrize("line", ROLLS)
def test_the_roll_is_made_against_the_real_score(line):
    gm = table_with("readiness:2")
    assert gm(f"@ana {line} faces=1")["success"] is False
    assert "1 vs 2, failure" in gm.reply.text


@pytest.mark.parametrize("faces", ["", "faces=1"])
@pytest.mark.parametrize("line", ROLLS)
def test_the_preview_is_the_same_whatever_the_foe_has(line, faces):
    first, *others = (
        table_with(scores).table.preview(f"@ana {line} {faces}") for scores in ("readiness:1", "readiness:7", "guile:1")
    )
    assert all(other.as_json() == first.as_json() for other in others)
    assert "shown once you have rolled" in first.text
    assert "counts as a success" not in first.text


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("check Mira +9 dr=orc.readiness", "impossible"),
        ("check Mira +3 dr=orc.readiness", "ruling"),
        ("check Mira +1 dr=orc.readiness faces=1", "invalid"),
        ("check Mira dr=orc.readiness faces=5", "invalid"),
        ("move Mira Yard dr=orc.readiness", "invalid"),
        ("odds 2 dr=orc.readiness", "invalid"),
    ],
)
def test_a_refusal_is_the_same_whatever_the_foe_has(line, kind):
    texts = {table_with(scores).refused(f"@ana {line}", kind) for scores in ("readiness:1", "readiness:7", "guile:1")}
    assert len(texts) == 1


def test_asking_for_real_dice_gives_no_odds_against_the_score():
    texts = set()
    for scores in ("readiness:1", "readiness:7"):
        gm = table_with(scores)
        gm("rule dice table")
        texts.add(gm.refused("@ana check Mira dr=orc.readiness", "invalid"))
    assert len(texts) == 1


@pytest.mark.parametrize("typed", ["redyness", "re", "zzz"])
def test_a_wrong_name_is_not_corrected_from_the_foes_sheet(typed):
    text = table_with("readiness:2,resolve:3").refused(f"@ana check Mira dr=orc.{typed}", "invalid")
    assert text == "dr: the foe has nothing by that name. Ask the GM"


def completions(gm):
    (seat,) = gm.fight.seats.values()
    return complete("check Mira dr=", seen_by(gm.fight, gm.table.game, seat), GAMES, seat).candidates


def test_completion_lists_a_foes_scores_only_when_its_dice_are_open():
    gm = table_with("readiness:2")
    assert completions(gm) == ["Mira.nerve"]
    gm("rule foe-dice open")
    assert completions(gm) == ["Mira.nerve", "Orc.readiness"]
    assert "to make 2 dots" in gm.table.preview("@ana check Mira dr=orc.readiness").text
