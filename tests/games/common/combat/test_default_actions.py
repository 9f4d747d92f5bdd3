"""`use` with no action named."""

import pytest

from tests.support.gm import GM


@pytest.fixture
def gm():
    gm = GM()
    gm("game plain; add Mira pc hp=9; add Orc hp=9; add Goblin x2 hp=3")
    return gm


def test_with_nothing_stored_it_is_a_plain_attack(gm):
    assert gm.text("use Mira Goblin 2") == "Mira attacks Goblin 2"


def test_it_takes_the_first_action_and_then_the_last_used(gm):
    gm("action Mira sword; action Mira bow ranged")
    assert "with sword" in gm.text("use Mira Orc")
    assert "with bow" in gm.text("use Mira bow Orc; use Mira Orc")
    assert "with sword" in gm.text("undo; undo; use Mira Orc")


def test_an_action_wins_over_a_combatant_and_a_flag(gm):
    gm("action Mira sword; action Mira orcbane; action Mira reacher")
    assert "orcbane needs a target" in gm.refused("use Mira orc", "invalid")
    assert "with reacher" in gm.text("use Mira reach Goblin 1")


def test_a_weapon_needs_a_target_and_a_typo_is_named(gm):
    gm("action Mira sword")
    assert "needs a target" in gm.refused("use Mira", "invalid")
    assert "Did you mean sword" in gm.refused("use Mira swrod", "invalid")


def test_a_weapon_named_after_its_skill_is_named_once():
    gm = GM()
    gm("add Mira pc vit=5 skills=axe:2; add Orc vit=3; action Mira axe skill=axe")
    assert "axe, axe" not in gm.text("use Mira Orc")
