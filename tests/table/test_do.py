"""Several commands as one change."""

import pytest

from tests.support.gm import GM


@pytest.fixture
def gm():
    gm = GM()
    gm("game plain; link A B C D; add Ana pc hp=9 ac=1 at=A; add Orc hp=9 at=B; action Orc axe hit=+9 damage=3")
    return gm


def do(gm, text):
    gm.reply = gm.table.run(f"do {text}")
    assert gm.reply.ok, gm.reply.text
    return gm.reply


def test_it_is_one_entry_with_the_offers_and_one_undo(gm):
    before, entries = gm.fight, len(gm.table.journal)
    assert do(gm, "move Orc A;use Orc Ana faces=9;").entry == entries + 1
    assert (gm.offers, gm("show Orc")["at"]) == (["wound Ana 3"], "A")
    gm("undo")
    assert gm.fight == before


def test_a_semicolon_in_quotes_is_text(gm):
    do(gm, 'rename Orc "Orc; the Bold"; wound "Orc; the Bold" 2')
    assert gm.table.run('show "Orc; the Bold"').data["hp"] == 7


@pytest.mark.parametrize(
    ("text", "kind", "words"),
    [
        ("wound Ana 1; wound Nobody 1", "invalid", 'In "wound Nobody 1"'),
        ("wound Ana 1; move Orc D", "ruling", 'In "move Orc D"'),
        ("wound Ana 1; revive Orc", "impossible", "Not defeated"),
        ("wound Ana 1; undo", "invalid", "on its own"),
        ("do wound Ana 1", "invalid", "on its own"),
        (";", "invalid", "needs commands"),
    ],
)
def test_one_refusal_refuses_them_all(gm, text, kind, words):
    assert words in gm.refused(f"do {text}", kind)


def test_force_at_the_end_is_for_every_line(gm):
    do(gm, "move Orc D; wound Ana 1 force")
    assert gm("show Orc")["at"] == "D"


def test_force_as_text_forces_nothing(gm):
    gm.refused("do move Orc D; note use the force", "ruling")


def test_what_was_done_in_secret_stays_secret_when_the_last_line_reveals(gm):
    gm("seat ana Ana; hide Orc; start")
    do(gm, "move Orc C; effect Orc Hasted; reveal Orc")
    assert [event.text for event in next(gm.table.seat_log("ana").backwards()).events] == ["Orc is revealed"]


def test_a_seat_hears_what_it_saw_at_each_line_under_its_own_fog():
    gm = GM()
    gm("game plain; rule fog own; link A B blind; link B C blind; add Ana pc at=A; add Ben pc at=C; add Orc at=C")
    gm("seat ana Ana; seat ben Ben; start")
    do(gm, "place Orc B; place Orc A; attack Orc Ana")
    heard = {seat: next(gm.table.seat_log(seat).backwards()).events[-1].text for seat in ("ana", "ben")}
    assert heard == {"ana": "Orc attacks Ana", "ben": "Something unseen attacks Ana"}


def test_a_line_that_the_dice_rule_out_is_left_out():
    gm = GM(seed=1)
    gm("game lur-asko; link A B; add Ana pc hp=9 at=A; add Orc hp=9 spd=1 at=B")
    assert "Left out: attack Orc Ana" in do(gm, "move Orc A; attack Orc Ana").text


def test_the_preview_shows_every_line_and_changes_nothing(gm):
    before = gm.fight
    assert [event.text for event in gm.table.preview("do move Orc A; use Orc Ana").events] == [
        "Orc walks to A",
        "Orc attacks Ana with axe",
    ]
    assert gm.fight is before


def test_a_player_may_not_use_it(gm):
    gm("seat ana Ana")
    gm.refused("@ana do wound Orc 9", "forbidden")
