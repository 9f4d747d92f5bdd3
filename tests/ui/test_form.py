"""The forms, driven by keys."""

import pytest

from tests.support.screen import playing
from tracker.games import GAMES
from tracker.language.fields import fields_of


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_every_field_fills_a_parameter_of_its_verb(game):
    for verb, fields in (("add", game.forms.combatant), ("action", game.forms.action), ("zone", game.forms.zone)):
        assert [each.field for each in fields_of(game.commands[verb], fields)] == list(fields)


async def test_a_form_shows_help_defaults_the_line_and_its_preview():
    async with playing("game narateer") as screen:
        await screen.type("COld Tom\t\t4")
        assert "one die for each point" in screen["notice"]
        assert "foe" in screen.row("notice", "Side")
        assert 'add "Old Tom" vit=4' in screen["prompt"]
        assert "Old Tom joins" in screen["prompt"]


async def test_enter_goes_to_the_field_that_is_missing_or_wrong_and_loses_nothing():
    async with playing("game narateer") as screen:
        await screen.type("CTom\n")
        assert "▸VIT" in screen["notice"]
        await screen.type("4\tfar\t\t\n")
        assert "▸Base Movement" in screen["notice"]
        await screen.press("ctrl+u", "9", "enter")
        assert (screen.last_line, screen["notice"]) == ("add Tom vit=4 bm=9", "")


async def test_the_action_form_starts_with_the_selected_combatant():
    async with playing("game plain; add Vex pc hp=9") as screen:
        await screen.type("Wlong bow\t+5\t1d8 + 3\t\t \t150ft\n")
        assert screen.last_line == 'action Vex "long bow" hit=+5 damage="1d8 + 3" ranged range=150ft'


async def test_the_zone_form_takes_traits_by_arrows_or_letters():
    async with playing("game lur-asko") as screen:
        await screen.press(*"MFen", "tab", "left", "tab", "n", "enter")
        assert screen.last_line == "zone Fen rough narrow"


async def test_the_form_that_changes_someone_shows_what_they_have_and_sets_only_what_is_typed():
    async with playing("game plain; add Vex pc hp=9 ac=14") as screen:
        await screen.type("=")
        assert "14" in screen.row("notice", "Armour class")
        await screen.type("\t12\n")
        assert screen.last_line == "set Vex hp=12"


async def test_a_skill_with_a_colon_is_not_taken_for_an_abbreviation():
    async with playing("game narateer") as screen:
        await screen.type("CTom\t\t4\t\tbl:2, bl 3, Sea lore 1\n")
        assert screen.last_line == 'add Tom vit=4 skills="bl:2,blades:3,Sea lore:1"'


async def test_changing_a_weapon_keeps_what_is_left_empty():
    async with playing("game plain; add Vex pc; action Vex axe hit=+5 damage=1d8 ranged adv") as screen:
        await screen.type("Waxe\t\t2d6\t\t \n")
        assert screen.last_line == "action Vex axe damage=2d6 ranged=no adv hit=+5"


async def test_the_zone_form_shows_what_the_zone_has():
    async with playing("zone Fen rough narrow") as screen:
        await screen.type("MFen")
        assert "narrow" in screen.row("notice", "Room")
