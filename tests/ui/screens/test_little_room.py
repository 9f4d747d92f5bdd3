"""What the panes keep when room is short."""

from itertools import pairwise

import pytest

from tests.support.screen import opened, playing

CROWD = 'game plain;add Aria pc hp=20 init=15;add "Brother Maximilian" pc hp=120 init=14;add Goblin x8 hp=5 init=3'


def street_plan():
    """Five streets of eight secret rooms, which are joined at their ends and in the middle."""
    streets = [[f'"Room {8 * y + x + 1}"' for x in range(8)] for y in range(5)]
    lines = ["game plain", *(f"link {' '.join(street)}" for street in streets)]
    lines += [f"link {one[x]} {other[x]}" for one, other in pairwise(streets) for x in (0, 4, 7)]
    return ";".join([*lines, 'zone "Room 13" secret', 'add Goblin x4 hp=5 at="Room 40"'])


async def test_the_overview_keeps_numbers_counts_and_links():
    async with playing(street_plan(), (80, 24)) as screen:
        scene = screen["scene"]
        assert "R13" in scene
        assert "-4" in screen.row("scene", "R39")
        assert "more links" not in scene


async def test_a_zones_name_adds_nothing_to_the_legend():
    async with playing('game plain;link "Help!" "Why?";add Aria pc hp=5 at=Help!') as screen:
        assert "Help!" in screen["scene"]
        assert "past enemies" not in screen["scene"]
        assert "secret" not in screen["scene"]


@pytest.mark.parametrize("size", [(120, 36), (80, 24), (50, 30)])
async def test_an_effect_takes_the_room_of_the_bar(size):
    async with playing(f"{CROWD};effect Aria Poisoned", size) as screen:
        assert "20/20 Poisoned" in screen.row("initiative", "Aria")


async def test_an_effect_that_cannot_be_named_leaves_a_mark():
    async with playing(f"{CROWD};effect Brother Poisoned", (80, 24)) as screen:
        assert "*" in screen.row("initiative", "120/120")


async def test_a_short_sheet_leaves_its_rows_to_the_list():
    async with playing(CROWD, (50, 30)) as screen:
        assert "Aria" in screen["initiative"]
        assert "Goblin 8" in screen["initiative"]


async def test_a_narrow_screen_shows_the_whole_map_and_the_last_result():
    async with opened("heron-bridge", (50, 30)) as screen:
        assert "more" not in screen["scene"]
        assert "Brigand 2" in screen["scene"]
        await screen.type("f\n")
        await screen.type("d\n")
        assert "Margin" in screen["log"]


async def test_the_story_lists_the_defeated_last_and_explains_their_mark():
    async with playing(f"{CROWD};defeat goblin1") as screen:
        scene = screen["scene"]
        assert scene.index("Goblin 2") < scene.index("Goblin 1✗") < scene.index("✗ defeated")
        assert "Brother" not in screen.row("scene", "Aria")


async def test_a_secret_squads_turn_is_in_brackets():
    async with playing("game plain;add Rat x3 hp=1 init=3 squad secret;start") as screen:
        assert "(Rats' turn)" in screen["status"]


async def test_a_narrow_start_screen_says_how_to_quit():
    async with opened(size=(50, 30)) as screen:
        assert "q quit" in screen["foot"]
