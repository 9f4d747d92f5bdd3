import icepool
import pytest

from tracker.games.narateer.dice import DIE, wounding_odds


@pytest.fixture
def trio(gm):
    gm("add Ana pc vit=9 md=2 init=9; add Orc vit=9 init=5; add Ben pc vit=9 init=1; start")
    return gm


@pytest.mark.parametrize(
    "line", ["check Ana +1", "attack Ana Orc +1", "defend Ana +1", "cast Ana Zap md=2", "move Ana away sprint +1"]
)
def test_dots_stand_for_any_roll(trio, line):
    trio("attack Orc Ana")
    assert "0 to 4 dots" in trio.refused(f"{line} dots=5", "invalid")
    data = trio(f"{line} dots=3")
    assert (data["dots"], data["faces"]) == (3, [])


@pytest.mark.parametrize("line", ["check Ana,Ben v1", "defend Ana,Ben", "move Ana,Ben away sprint"])
def test_several_need_a_number_each(trio, line):
    trio("attack Orc Ana,Ben")
    assert "Ben" in trio.refused(f"{line} dots=1", "invalid")
    trio.refused(f"{line} dots=1,1,1", "invalid")
    trio(f"{line} dots=0,2")
    assert [trio.fight.sheets[key].roll.dots for key in trio.fight.order[::2]] == [0, 2]


def test_called_dots_are_rerolled_by_calling_them_again(trio):
    trio("check Ana +2 v4 dots=3")
    assert "dots=" in trio.refused("reroll misses", "invalid")
    assert "3 to 5" in trio.refused("reroll misses dots=2", "invalid")
    assert trio("reroll misses dots=4")["success"]
    assert trio("check Ben +1 faces=1,0; reroll misses dots=3")["faces"] == [1, 2]


def test_called_dots_include_automatic_advantage(trio):
    assert trio("rule advantage all; check Ana +2 adv dots=1")["dots"] == 1
    assert "include it" in trio.reply.text


def test_only_the_pcs_are_asked_for_real_dice(trio):
    trio("rule dice players; check Orc; effect Orc,Ben Weakened; pay Ben 1; next")
    assert "1 face" in trio.refused("next", "invalid")
    assert "2 faces" in trio.refused("check Ana,Orc,Ben v1", "invalid")
    for typed in ("faces=0,2", "dots=0,2"):
        data = trio(f"check Ana,Orc,Ben v2 {typed}")
        assert ("Ana" in data["failed"], "Ben" in data["passed"]) == (True, True)
    assert trio("check Ana,Orc,Ben v2 faces=0,2,0")["passed"] == ["Orc"]


@pytest.mark.parametrize("dice", [1, 2, 3, 7, 20])
def test_the_odds_of_wounding_match_icepool(dice):
    die = icepool.Die(DIE.faces)
    wounds = (dice @ die - die).map(lambda margin: max(margin, 0))
    assert wounding_odds(dice) == (1 - wounds.probability(0), wounds.mean())


def test_an_attack_tells_its_odds_before_it_is_rolled(trio):
    trio("rule dice table")
    assert "30% to wound, mean 0.36, if 1 die defends" in trio.refused("attack Ana Orc", "invalid")
