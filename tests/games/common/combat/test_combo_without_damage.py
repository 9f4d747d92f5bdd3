import pytest


@pytest.mark.parametrize(("grab", "is_said"), [("hit=99", True), ("hit=1", False), ("hit=99 damage=1", False)])
def test_a_hit_with_no_damage_says_so(gm, grab, is_said):
    gm("game plain; add Eel hp=9; add Mira pc hp=30 ac=10; action Eel nip hit=99 damage=2")
    gm(f"action Eel grab {grab.replace('hit=', 'hit=1d1+')}; action Eel both combo=grab,nip")
    assert ("grab has no damage" in gm.text("use Eel both Mira")) == is_said
