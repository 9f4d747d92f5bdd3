import json
import os
import sys

import pytest

from tests.support.cli import run
from tests.support.forecasts import SKIRMISH
from tests.support.gm import GM
from tests.support.ssh import Terminal

FORECAST = [sys.executable, "-m", "tracker", "forecast"]


@pytest.fixture
def script(tmp_path):
    (path := tmp_path / "skirmish.fight").write_text(SKIRMISH)
    return path


def test_a_save_that_is_open_elsewhere_gives_the_data_of_the_verb(tmp_path, capsys):
    gm = GM(save := tmp_path / "fight.jsonl")
    with gm.table.journal:
        data = gm(f"{SKIRMISH}; forecast runs=10 seed=4")
        before = save.read_bytes()
        status, out, error = run(capsys, "forecast", save, "--runs", 10, "--seed", 4, "--json")
        assert (status, json.loads(out), error, save.read_bytes()) == (0, data, "", before)


@pytest.mark.parametrize("speaker", ["", "@me "])
def test_a_script_stores_nothing(script, tmp_path, capsys, monkeypatch, speaker):
    monkeypatch.chdir(tmp_path)
    passed_over = "".join(f"{speaker}{line}\n" for line in ("saveas", "forecast runs=1000000"))
    script.write_text(f"{SKIRMISH}keep gob1\nsaveas copy.jsonl\nhost\nscript copy.fight\nseat me gm\n{passed_over}")
    assert run(capsys, "forecast", script, "--runs", 1)[::2] == (0, "")
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [script]


def test_a_roster_is_opened_as_play_opens_it_and_stores_nothing(tmp_path, capsys):
    (roster := tmp_path / "roster.csv").write_text("Name,Side,HP\nAna,pc,9\nOrc,foe,5\n")
    status, out, _ = run(capsys, "forecast", roster, "--runs", 1, "--json")
    assert (status, json.loads(out)["unarmed"]) == (0, ["Ana", "Orc"])
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [roster]


def test_varying_charts_the_chance_against_the_number(script, capsys):
    options = ("forecast", script, "--runs", 20, "--seed", 1, "--jobs", 1)
    plain = json.loads(run(capsys, *options, "--json")[1])
    data = json.loads(run(capsys, *options, "--vary", "gob=1..4", "--json")[1])
    assert [each["copies"] for each in data["varied"]] == [1, 2, 3, 4]
    assert data["varied"][1] == {**plain, "copies": 2}
    assert data["varied"][0]["win"] > data["varied"][3]["win"]
    text = run(capsys, *options, "--vary", "gob=1..4")[1]
    assert all(words in text for words in ("by the number of Goblin", "2 now █", "Rounds", "going down", "Assumed"))


def test_it_can_be_printed_in_ascii(script, capsys):
    status, out, _ = run(capsys, "--ascii", "forecast", script, "--runs", 2, "--vary", "gob=1..2")
    assert (status, out.isascii(), "95% interval" in out) == (0, True, True)


def test_a_fight_that_is_over_says_only_that(script, capsys):
    script.write_text(f"{SKIRMISH}wound gob* 5")
    assert (
        run(capsys, "forecast", script, "--runs", 1)[1] == "One side is already out, so there is nothing left to play\n"
    )


@pytest.mark.parametrize(
    ("option", "words"),
    [
        ("--runs=0", "too low"),
        ("--jobs=0", "too low"),
        ("--vary=Goblin=8..2", "Give 2..8"),
        ("--vary=Goblin=2-8", "such as 2..8"),
        ("--vary=Goblin=", "such as Goblin=2..8"),
        ("--vary==2..8", "such as Goblin=2..8"),
        ("--vary=Goblin=1..900", "limit is 50"),
    ],
)
def test_a_bad_option_is_wrong_usage(script, capsys, option, words):
    with pytest.raises(SystemExit, match="2"):
        run(capsys, "forecast", script, option)
    assert words in capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "words"),
    [(SKIRMISH, 'No creature is called "Orc"'), ("game plain\nwound Ana 1", "line 2"), ("game plain", "needs a party")],
)
def test_a_refusal_names_the_file(script, capsys, text, words):
    script.write_text(text)
    status, out, error = run(capsys, "forecast", script, "--vary", "Orc=1..2")
    assert (status, out) == (1, "")
    assert error.startswith(str(script))
    assert words in error


def test_a_terminal_shows_progress(script):
    terminal = Terminal([*FORECAST, script, "--runs", "40"], {**os.environ, "TERM": "xterm-256color"}, (100, 40), [])
    terminal.company.append(terminal)
    try:
        terminal.sees("40 runs, seed")
        assert b"Playing it out" in terminal.raw
        assert "Playing it out" not in terminal.text
    finally:
        terminal.close()
