"""Saves that a release wrote, each beside what `show --json` said of it then. Never regenerate them."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.gm import GM
from tests.support.paths import FROZEN_SAVES
from tracker.cli import main
from tracker.games import GAMES
from tracker.store.journal import Journal

SAVES = sorted(FROZEN_SAVES.glob("*/*.jsonl"))
each_save = pytest.mark.parametrize("save", SAVES, ids=lambda save: f"{save.parent.name}/{save.stem}")


def known_then(now, then):
    """`now`, less any fields that have been added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: known_then(now[key], then[key]) for key in now if key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(known_then, now, then))
    return now


def test_every_game_has_one():
    assert {save.stem.rpartition("-")[0] for save in SAVES} >= set(GAMES)


@each_save
def test_it_shows_what_it_showed(save, capsys):
    assert main(["show", str(save), "--json"]) == 0
    then = json.loads(save.with_suffix(".json").read_bytes())
    assert known_then(json.loads(capsys.readouterr().out), then) == then


@each_save
def test_every_entry_opens(save):
    with Journal.read(save, GAMES) as journal:
        rounds = [journal.fight_at(n).turns.round for n in range(1, len(journal) + 1)]
    assert rounds == [json.loads(line).get("round", 0) for line in save.read_bytes().splitlines()[1:]]


@each_save
def test_it_plays_on_and_keeps_its_history(save, tmp_path):
    gm = GM(Path(shutil.copy(save, tmp_path)))
    with gm.table.journal:
        before = gm.fight
        gm("redo")
        assert gm.fight != before
        gm("undo")
        assert gm.fight == before
    with Journal.read(tmp_path / save.name, GAMES) as played, Journal.read(save, GAMES) as original:
        assert list(played.backwards(len(original))) == list(original.backwards())
