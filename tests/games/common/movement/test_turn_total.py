import pytest

from tests.support.gm import GM


@pytest.fixture
def gm():
    gm = GM()
    gm("game plain; grid 20x3; add Ana pc move=6 init=9 at=A1; add Orc init=1 at=A3; seat ana Ana; start")
    return gm


def test_the_move_that_passes_the_allowance_brings_a_reminder(gm):
    assert "this turn" not in gm.text("move Ana E1") + gm.text("move Ana G1")
    assert "That makes 8 cells this turn for Ana; one walk covers 6 cells" in gm.text("@ana move Ana I1")
    assert gm.reply.data["cost"] == 2


def test_a_new_turn_starts_from_nothing(gm):
    assert "this turn" not in gm.text("move Ana G1; next; move Ana M1") + gm.text("next; move Ana S1")


def test_a_delayed_turn_keeps_its_total(gm):
    assert "8 cells this turn" in gm.text("move Ana E1; delay; act Ana; move Ana I1")


def test_zones_are_totalled_too():
    gm = GM()
    gm("link Gate Yard Hall; add Mira pc vit=6 bm=10 at=Gate; start; move Mira Yard")
    assert "2 Zones this turn" in gm.text("move Mira Hall")
