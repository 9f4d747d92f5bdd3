"""The scene pane and the panes' layout, on the real screen."""

import re
from contextlib import asynccontextmanager

import pytest

from tests.support.maps import EIGHT_ZONES, branching
from tests.support.screen import opened
from tracker.ui.draw.zones.fitting import MapStyle

SIZES = [(200, 50), (120, 36), (80, 24), (50, 30)]


@pytest.fixture
def playing(tmp_path):
    @asynccontextmanager
    async def play(script, size=(120, 36)):
        (tmp_path / "own.fight").write_text(script)
        async with opened(str(tmp_path / "own"), size=size) as screen:
            yield screen

    return play


def picked(screen, words, by=0):
    """The name of whatever a click on those words in the scene would pick."""
    x, y = screen.find("scene", words)
    fight, key = screen.app.screen.fight, screen.widget("scene").thing_at(x - 2 + by, y - 1)
    return (fight.combatants | fight.zones)[key].name


def areas(screen):
    return [screen.widget(name).area for name in ("initiative", "sheet", "scene", "log")]


async def test_eight_zones_keep_their_occupants_traits_and_features(playing):
    async with playing(EIGHT_ZONES) as screen:
        scene = screen["scene"]
        assert "more" not in scene
        assert scene.count("┌") == scene.count("┘") == 8
        assert "…" not in scene
        for word in ("Edda", "Finn", "Zealot", "Archer", "Abbot", "Belltower", "Flue", "Den", "Loft"):
            assert word in scene
        counts = {"rough": 2, "restricted": 1, "easy": 2, "wide-open": 2, "narrow": 2, "confining": 2, "terrible": 1}
        assert {word: scene.count(word) for word in counts} == counts
        assert "fortified" in scene


@pytest.mark.parametrize("size", SIZES)
async def test_the_panes_hold_still_through_turns_moves_and_typing(playing, size):
    async with playing(EIGHT_ZONES, size) as screen:
        before = areas(screen), screen.widget("scene").fit
        for keys in ("n", ":place Edda Square", "\n", "n", ":defeat Abbot\n", ":open Chapel Tomb\n", "n"):
            await screen.type(keys)
            assert (areas(screen), screen.widget("scene").fit) == before
        assert screen.app.screen.fight.combatants[max(screen.app.screen.fight.combatants)].defeated


@pytest.mark.parametrize("size", SIZES[1:])
@pytest.mark.parametrize("seed", range(2))
async def test_forty_zones_fit_the_overview(playing, size, seed):
    async with playing(branching(40, seed), size) as screen:
        scene, pane = screen["scene"], screen.widget("scene")
        assert "Overview" in scene
        assert "· more" not in scene
        under = {pane.thing_at(x, y) for x in range(pane.columns) for y in range(pane.rows)}
        assert under >= set(screen.app.screen.fight.zones)
        assert re.search(">(@|1 pc)", scene)


async def test_clicks_and_arrows_select_in_the_overview(playing):
    async with playing(branching(40)) as screen:
        await screen.pilot.click("#scene", screen.find("scene", "r17"))
        await screen.type("")
        assert "r17 · zone" in screen["sheet"]
        await screen.press("up" if screen.find("scene", "r17")[1] > 4 else "down")
        assert "r17 · zone" not in screen["sheet"]
        assert "· zone" in screen["sheet"]


async def test_v_reaches_every_form():
    async with opened("heron-bridge") as screen:
        styles = []
        for _ in MapStyle:
            await screen.type("v")
            styles.append(screen.widget("scene").fit.style)
            assert picked(screen, "Odo") == "Odo"
        assert set(styles) == set(MapStyle)


async def test_a_click_on_a_name_picks_the_combatant_and_elsewhere_the_zone():
    async with opened("heron-bridge") as screen:
        assert picked(screen, "Odo") == "Odo"
        assert picked(screen, "Odo", 4) == "Road"
        assert picked(screen, "Brigand 1 2", 10) == "Brigand 2"


async def test_a_small_screen_keeps_the_map_up_between_commands():
    async with opened("heron-bridge", size=(80, 24)) as screen:
        assert "Tollhouse" in screen["scene"]
        await screen.type(":move Mira Bridge\n")
        assert "Tollhouse" in screen["scene"]
        await screen.type("2")
        assert (screen["scene"], "VIT" in screen["sheet"]) == ("", True)


async def test_a_narrow_screen_stacks_the_panes_with_the_log_last():
    async with opened("heron-bridge", size=(50, 30)) as screen:
        initiative, _, scene, log = areas(screen)
        assert {initiative.width, scene.width, log.width} == {50}
        assert scene.y < initiative.y < log.y
        assert "Tamsin" in screen["initiative"]


async def test_the_story_shows_the_fight_and_no_hints():
    async with opened("last-ferry") as screen:
        await screen.type(":defeat dro3\n")
        scene = screen["scene"]
        for words in (
            "Foes  3 standing, 1 defeated",
            "Pilot · the wheelhouse",
            "Teo – Pilot: 25m",
            "Surprised on Pilot",
        ):
            assert words in scene
        assert "mode grid" not in scene
        assert picked(screen, "Pilot · the") == "Pilot"
