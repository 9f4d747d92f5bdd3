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
from tracker.store.migration import STEPS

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
    assert (tmp_path / save.name).read_bytes().startswith(save.read_bytes())


def test_an_older_format_is_read_as_it_is_and_upgraded_to_be_played(tmp_path, monkeypatch):
    """With a made-up format 0, in which `line` was `typed`."""
    monkeypatch.setitem(STEPS, 0, lambda entry: {"line": entry.pop("typed"), **entry})
    old = SAVES[0].read_bytes().replace(b'"version":1', b'"version":0').replace(b'"line":', b'"typed":')
    (save := tmp_path / "old.jsonl").write_bytes(old)
    with Journal.read(save, GAMES) as read, Journal.read(SAVES[0], GAMES) as original:
        assert (read.last, save.read_bytes()) == (original.last, old)
    gm = GM(save)
    with gm.table.journal:
        gm("redo")
    now, then = ([*map(json.loads, each.read_bytes().splitlines())] for each in (save, SAVES[0]))
    assert now[:-1] == then
    assert next(tmp_path.glob("old.jsonl.before-format-*")).read_bytes() == old
