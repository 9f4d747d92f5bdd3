"""What every game must do. A new game is held to it by being in the registry."""

import ast

import pytest

from tests.support.examples import EXAMPLES
from tests.support.paths import ROOT
from tracker.games import GAMES
from tracker.language.parse import parse_line
from tracker.store.scripts import script_lines

SHARED = {"name", "side", "init", "at", "effects", "defeated", "hp", "detection_easing"}


@pytest.fixture(params=GAMES.values(), ids=GAMES)
def game(request, gm):
    stats = request.param.sample_stats
    gm(f"game {request.param.name}; add Ana pc {stats} init=9; add Imp x2 {stats} init=3")
    return request.param


def test_turns_and_effects(game, gm):
    gm("start; effect imp2 Dazed until=start; defeat imp1")
    assert (gm.turns(2), gm.effects("imp2")) == (["Imp 2", "Ana"], [])


def test_wounds_show_in_the_gauge_and_heal(game, gm):
    def gauge():
        return game.gauge(gm.fight, gm.fight.roster()[0])

    whole = gauge()
    gm("wound Ana 2")
    assert gauge() != whole
    gm("heal Ana 9")
    assert gauge() == whole
    assert gm("show Ana").keys() >= SHARED


@pytest.mark.parametrize(
    ("scene", "start", "end"),
    [("mode story", "camp", "ford"), ("link Camp Ford", "Camp", "Ford"), ("grid 6x6", "A1", "C2")],
)
def test_every_mode_moves_aims_and_catches(game, gm, scene, start, end):
    gm(f"{scene}; place Ana {start}; place imp1 {end}; action Ana bow ranged range=30m")
    assert gm("range Ana imp1 30m")["legal"]
    assert gm("use Ana bow imp1").keys() >= {"received", "competent", "hindrance", "cover"}
    assert gm(f"area burst at={end} radius=1sp")["caught"] == ["Imp 1"]
    assert gm(f"remove imp1; move Ana {end}").keys() >= {"at", "cost", "allowance", "route", "paid"}


def test_no_mode_loses_the_position_in_another(game, gm):
    gm("place Ana camp; zone Ford; place Ana Ford; grid 4x4; place Ana B2")
    assert [gm(f"mode {mode}; show Ana")["at"] for mode in ("story", "zones", "grid")] == ["camp", "Ford", "B2"]


def test_every_example_in_the_help_is_well_formed(game, gm):
    for command in game.commands.values():
        for example in command.examples:
            assert parse_line(example, gm.fight, GAMES)[0].command is command, example
        assert command.summary in gm.text(f"help {command.verb}")


def test_it_has_an_example_fight(game):
    assert any(line == f"game {game.name}" for path in EXAMPLES for _, line in script_lines(path))


def test_no_code_outside_the_games_names_one():
    for path in (ROOT / "tracker").rglob("*.py"):
        if "games" not in path.relative_to(ROOT).parts:
            nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
            assert not {node.value for node in nodes if isinstance(node, ast.Constant)} & GAMES.keys(), path
