"""The list above the prompt, driven by keys and the mouse."""

import pytest

from tests.support.screen import playing

FIGHT = """game plain; link Gate Yard Hall Vault
add Mira pc hp=20 ac=12 init=15 at=Gate; add Odo pc hp=9 init=1 at=Gate
add Ogre hp=30 ac=11 init=9 at=Yard; add Rat hp=2 ac=16 init=8 at=Gate; add Wolf hp=9 ac=6 init=7 at=Gate
add Lich hp=50 ac=10 init=3 at=Vault; action Mira sword hit=+5 damage=1d8; start"""


def names(screen):
    known = ("Wolf", "Rat", "Ogre", "Lich", "Odo")
    return [name for row in screen["notice"].splitlines()[1:] for name in known if f" {name} " in row[:14]]


async def test_targets_are_listed_best_first_with_odds_distance_and_objections():
    async with playing(FIGHT) as screen:
        await screen.type("f")
        assert names(screen) == ["Wolf", "Rat", "Ogre", "Lich", "Odo"]
        assert "95% to hit · in reach" in screen.row("notice", "Wolf")
        assert "walk 1 Zone first" in screen.row("notice", "Ogre")
        assert "instead: move Mira" in screen.row("notice", "Lich")
        assert "Mira attacks Wolf with sword" in screen["prompt"]


async def test_an_arrow_chooses_a_row_and_a_target_out_of_reach_is_walked_to():
    async with playing(FIGHT) as screen:
        await screen.press("f", "down", "down", "enter")
        assert screen.last_line == "use Mira sword Ogre close"


async def test_a_target_comes_with_the_weapon_that_reaches_it():
    async with playing(FIGHT + "; action Mira bow ranged hit=+3 damage=1d6") as screen:
        await screen.type("fli\n")
        assert screen.last_line == "use Mira bow Lich"


async def test_a_weapon_can_be_picked_first():
    async with playing(FIGHT + "; action Mira bow ranged hit=+3 damage=1d6") as screen:
        await screen.type("fb\n\n")
        assert screen.last_line == "use Mira bow Wolf"


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        (":use Mira sword Rat\n", "use Mira sword Rat"),
        ("fsword rat adv\n", "use Mira sword rat adv"),
        ("eProne\n", "effect Mira Prone"),
        ("eBless\n", "effect Mira Bless"),
        (":effect Mira bl\n", "effect Mira bl"),
        ("aWol\n", "add Wol"),
        ("c\n", "check Mira"),
    ],
)
async def test_a_whole_line_runs_as_it_was_typed(keys, line):
    async with playing(FIGHT) as screen:
        await screen.type(keys)
        assert screen.last_line == line


async def test_a_whole_line_that_is_out_of_reach_offers_to_close_or_to_force():
    async with playing(FIGHT) as screen:
        await screen.type(":use Mira sword Ogre\n")
        assert "use Mira sword Ogre close" in screen["prompt"]
        await screen.type("\t\n")
        assert screen.last_line == "use Mira sword Ogre force"


async def test_any_verb_gets_a_picker_with_what_the_rules_allow_on_top():
    async with playing(FIGHT + "; delay") as screen:
        await screen.type("j:act\n")
        assert "no: " in screen.row("notice", "Ogre")
        await screen.type("\n")
        assert screen.last_line == "act Mira"


async def test_tab_fills_in_a_row_without_running_it():
    async with playing(FIGHT) as screen:
        await screen.type("f\t")
        assert screen.last_line == "start"
        await screen.type("adv\n")
        assert screen.last_line == "use Mira sword Wolf adv"


@pytest.mark.parametrize("keys", [("f", "right", "right", "enter"), ("f", "+", "2", "enter")])
async def test_boost_can_be_given_before_the_target(keys):
    async with playing("add Mira pc vit=7 init=9; add Orc vit=3; start") as screen:
        await screen.press(*keys)
        assert screen.last_line == "use Mira Orc +2"


async def test_a_cell_is_not_taken_for_the_short_form_of_a_copy():
    async with playing("game plain; grid 9x9; add Mira pc init=9 at=A1; add Cultist x4 at=H1:H9; start") as screen:
        await screen.type("mc4\n")
        assert screen.fight.active.cell.name == "C4"


async def test_the_arrows_still_go_through_the_history():
    async with playing(FIGHT + "; defeat Rat; revive Rat") as screen:
        await screen.press(":", "up", "up", "enter")
        assert screen.last_line == "defeat Rat"


async def test_clicks_fill_in_a_combatant_a_zone_and_a_row():
    async with playing(FIGHT) as screen:
        for keys, pane, words, line in (
            ("f", "initiative", "Rat", "use Mira sword Rat"),
            (":place Odo ", "scene", "Vault", "place Odo Vault"),
            (":defeat ", "notice", "Ogre", "defeat Ogre"),
        ):
            await screen.type(f"\x1b{keys}")
            await screen.pilot.click(screen.widget(pane), screen.find(pane, words))
            await screen.type("\n")
            assert screen.last_line == line


async def test_a_dot_on_one_copy_repeats_the_action_of_another():
    setup = "game plain; add Orc x2 hp=5 init=9; add Mira pc hp=9; start; attack Orc 1 Mira hit=+2 faces=1; next"
    async with playing(setup) as screen:
        await screen.type(".\n")
        assert screen.last_line == 'attack "Orc 2" Mira hit=+2'


async def test_a_dot_asks_for_another_target_if_the_last_is_defeated():
    async with playing(FIGHT + "; use Mira sword Wolf adv faces=1,1; defeat Wolf") as screen:
        await screen.type(".\n")
        assert screen.last_line == "use Mira sword Rat adv"


async def test_a_dot_repeats_for_a_squad_whose_name_has_a_space():
    setup = 'add "Giant Rat" x2 vit=4 init=9 squad; add Mira pc vit=9; start; attack Giant Rats Mira'
    async with playing(setup) as screen:
        await screen.type(".\n")
        assert screen.last_line == 'attack "Giant Rats" Mira'


async def test_a_straggler_does_not_stop_the_rest_of_a_squad_from_closing():
    setup = "game plain; link A B C D E F; add Rat x3 init=9 at=B squad; add Mira pc at=A; place rat3 F; start"
    async with playing(setup) as screen:
        await screen.type("f\n")
        assert screen.last_line == 'use "Rat 1","Rat 2" Mira close'


async def test_a_space_after_an_abbreviation_takes_the_row():
    async with playing(FIGHT) as screen:
        await screen.type("epr 3\n")
        assert screen.last_line == "effect Mira Prone turns=3"


async def test_a_weapon_does_not_hide_a_target_that_starts_like_it():
    async with playing(FIGHT + "; add Swarm hp=9 at=Gate") as screen:
        await screen.type("fsw\n")
        assert screen.last_line == "use Mira sword Swarm"


@pytest.mark.parametrize("keys", [":zone Yard \n\n", ":remove \n\n"])
async def test_enter_takes_no_row_where_none_is_likelier_than_another(keys):
    async with playing(FIGHT) as screen:
        await screen.type(keys)
        assert screen.last_line == "start"


async def test_the_fallen_come_first_for_defeat():
    async with playing(FIGHT + "; wound Rat 2") as screen:
        await screen.type(":defeat \n")
        assert screen.last_line == "defeat Rat"
