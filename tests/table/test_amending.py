import json

import pytest

from tracker.api import Save
from tracker.store.bestiary import Bestiary

SET_UP = ("game plain", "add Goblin hp=2d6 ac=15 scores=dex:2 note=Sly", "action Goblin Bow hit=+4 damage=1d6")


@pytest.fixture
def save(home, tmp_path):
    with Save(tmp_path / "fight.jsonl") as opened:
        for line in (*SET_UP, "keep Goblin", "remove Goblin force"):
            assert opened.run(line)["ok"], line
        yield opened


def kept(home):
    return json.loads((home / "bestiary.json").read_bytes())["games"]["plain"]


@pytest.mark.parametrize(
    ("change", "stats"),
    [
        ("hp=30", {"hp": "30"}),
        ("hp=1", {"hp": "1"}),
        ("hp=3d8+1", {"hp": "3d8+1"}),
        ("note=none", {"note": None}),
        ('note="a ""b"" c=d"', {"note": 'a "b" c=d'}),
    ],
)
def test_set_changes_only_what_it_names(save, home, change, stats):
    before = kept(home)["goblin"]
    assert save.run(f"amend gob set {change}")["ok"]
    expected = {key: text for key, text in (before["stats"] | stats).items() if text}
    assert kept(home)["goblin"] == before | {"stats": expected}


def test_one_score_changes_and_the_others_stay(save, home):
    save.run("amend Goblin set ac=12")
    assert set(kept(home)["goblin"]["stats"]["scores"].split(",")) == {"ac:12", "dex:2"}


def test_actions_counters_and_the_name_change(save, home):
    for change in ("action Bite damage=1d4", "forget bow", "counter Tricks 2", 'rename "Cave Goblin"'):
        assert save.run(f"amend Goblin {change}")["ok"], change
    ((key, entry),) = kept(home).items()
    assert key == "cave goblin"
    assert [each["name"] for each in entry["actions"] + entry["counters"]] == ["Bite", "Tricks"]
    assert save.run('add "cave goblin"')["data"]["added"] == ["Cave Goblin"]


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ("import x.csv", "starts with set"),
        ("set init=3", "init-dice="),
        ("set hp=+3", "unhurt"),
        ("set hp=lots", "hp"),
        ("forget Axe", "Axe"),
        ("rename Orc", "already has Orc"),
    ],
)
def test_a_bad_change_is_refused(save, home, change, why):
    save.run("add Orc hp=9")
    save.run("keep Orc")
    before, answer = kept(home), save.run(f"amend Goblin {change}")
    assert (answer["ok"], why in answer["text"], kept(home)) == (False, True, before)


def test_rekeep_takes_back_one_change_at_a_time(save, home):
    original = kept(home)
    save.run("amend Goblin rename Imp")
    renamed = kept(home)
    save.run("unkeep Imp")
    for expected in (renamed, original, {}):
        assert (save.run("rekeep")["ok"], kept(home)) == (True, expected)
    assert "no change to take back" in save.run("rekeep")["text"]


def test_the_bestiary_is_not_read_until_it_is_wanted(save, tmp_path, monkeypatch):
    reads, read = [], Bestiary.read
    monkeypatch.setattr(Bestiary, "read", lambda self: reads.append(self) or read(self))
    with Save(tmp_path / "other.jsonl") as other:
        assert other.run("game plain")["ok"]
        assert other.run("roll 1d6")["ok"]
        assert not reads
        assert other.run("add goblin")["ok"]
        assert other.run("add Orc")["ok"]
        assert len(reads) == 1
