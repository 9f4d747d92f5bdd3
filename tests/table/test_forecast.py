import subprocess
import sys

import pytest

from tests.support.forecasts import SKIRMISH
from tests.support.gm import GM
from tracker import paths
from tracker.forecast.runner import Runner
from tracker.games import GAMES
from tracker.hosting.host import Host
from tracker.table.lobby import Lobby


@pytest.fixture
def gm():
    gm = GM()
    gm(SKIRMISH)
    return gm


def test_it_changes_nothing_and_draws_no_dice(gm):
    before = gm.fight, len(gm.table.journal), gm.table.random.getstate()
    data = gm("forecast runs=10 vary=Goblin=3")
    assert (gm.fight, len(gm.table.journal), gm.table.random.getstate()) == before
    assert gm.reply.entry is None
    assert data.keys() >= {"runs", "win", "loss", "stalemate", "interval", "rounds", "down", "commands"}
    assert [each["copies"] for each in data["varied"]] == [3]


def test_it_follows_the_seed_of_the_table_unless_it_is_given_one(gm):
    first = gm("forecast runs=10")
    assert first == gm("roll 1d6; forecast runs=10") == gm("forecast runs=10 seed=1")
    assert gm("forecast runs=10 seed=0")["seed"] == 0


def test_the_text_names_what_could_not_be_used(gm):
    text = gm.text("add Page ally hp=3; action Ana shout; forecast runs=5")
    for words in ("95% interval", "going down: Ana", "harm an enemy: Page", "shout (Ana)", "50 rounds", "█"):
        assert words in text


@pytest.mark.parametrize(
    ("setup", "line", "kind", "words"),
    [
        ("remove Ana", "forecast", "impossible", "no pc or ally"),
        ("remove gob*", "forecast", "impossible", "needs a foe"),
        ("", "forecast runs=0", "invalid", "too low"),
        ("", "forecast vary=Orc=1..2", "invalid", 'No creature is called "Orc"'),
        ("", "forecast vary=Goblin=0..2", "impossible", "Start the range at 1"),
        ("", "forecast vary=Goblin=1000", "impossible", "limit is 1,000 combatants"),
    ],
)
def test_what_cannot_be_forecast_is_refused(gm, setup, line, kind, words):
    gm(setup)
    assert words in gm.refused(line, kind)


def test_a_name_with_spaces_can_be_varied(gm):
    gm('add "Giant Rat" hp=2')
    assert gm('forecast runs=2 vary="Giant Rat=1..2"')["vary"] == "Giant Rat"


def test_it_is_the_gms_alone(gm):
    gm("seat ana Ana; seat tv")
    heard = len(gm.table.seat_log("ana"))
    for seat in ("ana", "tv"):
        gm.refused(f"@{seat} forecast runs=1", "forbidden")
        assert not gm.table.preview("forecast runs=1", seat).ok
    gm("forecast runs=1")
    assert gm("@ana ask forecast runs=1; allow") == {}
    assert "Not run" in gm.reply.text
    assert len(gm.table.seat_log("ana")) == heard


def test_a_seat_cannot_hold_up_a_hosted_table(gm, tmp_path):
    gm("seat me gm")
    assert gm.table.run("forecast runs=1", "me").ok
    gm.table.hosting = Host(gm.table, tmp_path / "key", how_to_open="")
    assert "tracker forecast SAVE" in str(gm.table.run("forecast runs=1", "me").refusal)


def test_a_script_that_is_opened_on_the_screen_does_not_wait_for_its_forecast(tmp_path, monkeypatch):
    (script := tmp_path / "skirmish.fight").write_text(f"{SKIRMISH}forecast\n")
    monkeypatch.delattr(Runner, "finish")
    table = Lobby(GAMES, paths.home(), tmp_path).play(script)
    with table.journal:
        assert table.fight.turns.running
        assert not table.passed_over


def test_a_program_needs_no_main_guard(tmp_path):
    (program := tmp_path / "program.py").write_text(
        "from tracker.api import Save\n"
        "print('begun')\n"
        f"with Save({str(tmp_path / 'fight.jsonl')!r}) as save:\n"
        f"    print([save.run(line) for line in {[*SKIRMISH.splitlines(), 'forecast runs=300']}][-1]['data']['runs'])\n"
    )
    assert subprocess.check_output([sys.executable, program], text=True) == "begun\n300\n"
