"""The GM hears of a hidden foe only when a player's move really came upon it."""

import pytest

HALL = "game plain; grid 8x2; add Vex pc move=20 at=A1; seat ana Vex"


def is_reported(gm, line):
    gm(line)
    return any("runs into" in event.text for event in next(gm.table.journal.backwards()).events)


@pytest.mark.parametrize("fog", ["off", "party"])
def test_a_foe_behind_a_shut_door_is_not_met(gm, fog):
    gm(f"{HALL}; rule fog {fog}; wall A1:H1 A2:H2; door D1 D2; add Imp secret at=D2")
    assert not is_reported(gm, "@ana move Vex G1")
    gm("open D1 D2")
    assert is_reported(gm, "@ana move Vex A1")


def test_a_foe_who_comes_into_sight_is_no_news(gm):
    gm(f"{HALL}; rule fog party; paint wall A2:E2,G2:H2; add Imp at=F2")
    assert not is_reported(gm, "@ana move Vex H1")
    assert gm("@ana show")["order"] == ["Vex", "Imp"]


def test_a_secret_foe_past_where_the_move_stopped_is_not_met(gm):
    gm(f"{HALL}; rule fog party; paint wall A2:C2,E2:H2; add Imp at=D2; add Ghost secret at=G1")
    assert not is_reported(gm, "@ana move Vex H1")
