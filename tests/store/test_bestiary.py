import json

import pytest

from tests.support.disk import contents, run_with_room
from tracker.api import Save

# The release before format 2 wrote this for `add Wolf vit=3`, `keep Wolf`.
FORMAT_1 = {"narateer": {"wolf": {"name": "Wolf", "stats": {"side": "foe", "vit": "3"}}}}


@pytest.fixture
def bestiary(home):
    home.mkdir()
    (home / "bestiary.json").write_text(json.dumps(FORMAT_1))
    return home / "bestiary.json"


def played(tmp_path, *lines):
    """Returns the last answer."""
    with Save(tmp_path / "fight.jsonl") as save:
        return [save.run(line) for line in lines][-1]


def test_format_1_is_read_as_it_is_and_upgraded_when_it_is_changed(bestiary, tmp_path):
    original = bestiary.read_bytes()
    assert played(tmp_path, "add wolf", "show Wolf")["data"]["dice"]["ad"] == 3
    assert contents(bestiary.parent) == {bestiary: original}
    played(tmp_path, "add Bear vit=9", "keep Bear")
    stored = json.loads(bestiary.read_bytes())
    assert (stored["version"], list(stored["games"]["narateer"])) == (2, ["wolf", "bear"])
    assert bestiary.with_name("bestiary.json.before-format-2").read_bytes() == original


def test_a_newer_format_is_refused_by_name(bestiary, tmp_path):
    bestiary.write_text(newer := '{"format": "tracker-bestiary", "version": 3, "games": []}')
    assert "bestiary format 3, and this tracker reads 2" in played(tmp_path, "add Bear vit=9", "keep Bear")["text"]
    assert bestiary.read_text() == newer


@pytest.mark.parametrize("line", ["keep Wolf", "unkeep Wolf", "import roster.csv keep force"])
def test_whatever_loses_an_entry_keeps_a_backup(bestiary, tmp_path, monkeypatch, line):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "roster.csv").write_text("name,vit\nWolf,8\n")
    (earlier := bestiary.with_name("bestiary.json.backup")).write_text("an earlier backup")
    original = bestiary.read_bytes()
    assert "bestiary.json.backup-2" in played(tmp_path, "add Wolf vit=8", line)["text"]
    backups = contents(bestiary.parent)
    assert backups.pop(bestiary) != original
    assert backups == {earlier: b"an earlier backup", bestiary.with_name("bestiary.json.backup-2"): original}


def test_keeping_the_same_entry_again_makes_no_backup(home, tmp_path):
    assert played(tmp_path, "add Wolf vit=8", "keep Wolf", "keep Wolf")["ok"]
    assert [path.name for path in home.iterdir()] == ["bestiary.json"]


@pytest.mark.parametrize("room", [10, 150], ids=["no room for the backup", "no room for the bestiary"])
def test_a_full_disk_leaves_the_bestiary_as_it_was(bestiary, home, room):
    before = contents(home)
    done = run_with_room(room, "run", "-", input="add Wolf vit=8\nkeep Wolf")
    assert (done.returncode, "File too large" in done.stderr, contents(home)) == (1, True, before)
