"""A player's undo gives no sign of the GM's notes, and the GM is told when it is too late to hide something."""

import pytest

from tests.support.seats import heard, played, told_of
from tracker.table.hosting import NoHosting
from tracker.visibility.view import seen_by

HALL = """game plain; link Hall Yard blind; add Mira pc hp=9 init=9 at=Hall; add Odo pc init=5 at=Yard
add Orc hp=9 init=1 at=Hall; add Spy secret hp=9 init=0 at=Hall; seat ana Mira; seat ben Odo; seat cy; start"""


def after_two_undos(secret, fog):
    gm = played(f"{HALL}; rule fog {fog}; @ana say off we go; @ana move Mira Yard; {secret}")
    replies = [gm.table.run("@ana undo").as_json() for _ in range(2)]
    view = seen_by(gm.fight, gm.table.game, gm.fight.seat("ana"))
    return replies, heard(gm), heard(gm, "ben"), view, gm.table.requests.waiting


@pytest.mark.parametrize("fog", ["off", "party"])
@pytest.mark.parametrize(
    "secret", ["note hm", "roll 1d20 secret", "check Spy +1 dr=9", "set Mira note=x", "zone Hall note=x; note hm; undo"]
)
def test_an_undo_is_the_same_after_a_note_or_a_secret_roll(secret, fog):
    assert after_two_undos(secret, fog) == after_two_undos("", fog)


def test_the_note_outlasts_the_undo():
    gm = played(f"{HALL}; @ana move Mira Yard; set Mira note=cursed; @ana undo")
    assert gm("show Mira")["at"] == "Hall"
    assert "cursed" in gm.reply.text


def test_an_undo_after_a_real_secret_change_waits_for_the_gm():
    gm = played(f"{HALL}; @ana move Mira Yard; wound Spy 1; @ana undo")
    assert [each.verb for each in gm.table.requests.waiting] == ["undo"]


def test_a_player_is_told_when_the_gm_takes_their_undo_back():
    gm = played(f"{HALL}; @ana say hm; note hm; @ana undo")
    assert told_of(gm, "undo; redo") == ["Redid 2: ana: hm", "Undid 2: ana: hm"]


class AnaAndBenOnline(NoHosting):
    is_running = True
    online = ("ana", "ben")


@pytest.mark.parametrize(
    ("script", "warnings"),
    [
        ("hide Orc", ["ana and ben have already seen Orc"]),
        ("hide Mira", ["ben has already seen Mira"]),
        ("hide Spy", []),
        ("effect Orc Cursed; hide Orc Cursed", ["ana and ben have already seen Cursed"]),
        ("rule fog own; add Wolf at=Yard; hide Wolf", ["ben has already seen Wolf"]),
        ("rule fog own; add Wolf at=Yard; place Odo Hall; hide Wolf", ["ben has already seen Wolf"]),
        ("zone Crypt unexplored; add Lich at=Crypt; hide Lich", []),
    ],
)
def test_hide_names_the_connected_seats_that_have_seen_it(script, warnings):
    gm = played(HALL)
    gm.table.hosting = AnaAndBenOnline()
    gm(script)
    assert [event.text for event in gm.reply.events[1:]] == warnings
    assert all(event.topic != "answer" for event in gm.table.journal.last.events)
