import json
import shutil
import stat
from pathlib import Path

import pytest

from tests.support.cli import run
from tests.support.disk import contents, run_with_room
from tests.support.gm import GM
from tests.support.paths import FROZEN_SAVES
from tracker.games import GAMES
from tracker.store import migration
from tracker.store.errors import DamagedSave
from tracker.store.journal import Journal

RATS = "Orc, Rat 1, Rat 2, Rat 3, Rat 4, Rat 5, Rat 6 and 2 more: placed at Yard"
# This is what the release that wrote the save told each seat. Shade is hidden from ana, and played by ben.
TOLD = {
    "ana": [
        "A burst at Yard catches Orc",
        RATS,
        "A burst at Gate catches Rat 9",
        "Mira: placed at Gate",
        "Group: Mira, protecting nobody",
        "Order: Orc before Mira",
    ],
    "ben": [
        "A burst at Yard catches Orc",
        RATS,
        "Mira and Shade: placed at Shade Wood",
        "A burst at Gate catches Rat 9",
        "Mira and Shade: placed at Gate",
        "Group: Mira and Shade, protecting nobody",
        "Order: Orc before Mira",
    ],
}


@pytest.fixture
def old(tmp_path):
    return Path(shutil.copyfile(FROZEN_SAVES / "1" / "plain-secrets.jsonl", tmp_path / "old.jsonl"))


def told(capsys, save, seat):
    """Returns what the seat heard after the first turn began."""
    entries = json.loads(run(capsys, "export", save, "--as", seat, "--format", "json")[1])["entries"]
    texts = [event["text"] for entry in entries for event in entry["events"]]
    return texts[texts.index("Mira's turn") + 1 :]


def upgrade(save):
    GM(save).table.journal.close()


def version_of(save):
    return json.loads(save.read_bytes().splitlines()[0])["version"]


@pytest.mark.parametrize("seat", TOLD)
def test_a_seat_hears_what_the_release_told_it_however_the_save_is_reached(old, tmp_path, capsys, seat):
    original = old.read_bytes()
    branch, recovered, copy = (tmp_path / f"{name}.jsonl" for name in ("branch", "recovered", "copy"))
    assert told(capsys, old, seat) == TOLD[seat]
    run(capsys, "branch", old, "--at", original.count(b"\n") - 1, branch)
    run(capsys, "recover", old, recovered)
    migration.copy_save(old, copy)
    assert old.read_bytes() == original
    upgrade(old)
    for save in (old, branch, recovered, copy):
        assert (version_of(save), told(capsys, save, seat)) == (2, TOLD[seat])


def test_an_event_whose_list_is_not_in_its_text_stays_untold(old, capsys):
    old.write_bytes(old.read_bytes().replace(b"catches Orc and Lurker", b"catches Lurker with Orc"))
    assert told(capsys, old, "ana") == TOLD["ana"][1:]


def test_reading_converts_only_the_entries_that_it_reaches(old, monkeypatch):
    seen = []
    monkeypatch.setitem(migration.STEPS, 1, lambda line: seen.append(line) or line)
    with Journal.read(old, GAMES) as journal:
        assert journal.last.line == "undo"
    assert len(seen) == 1


def test_an_upgrade_keeps_every_earlier_backup_the_permissions_and_a_link(old, tmp_path):
    original = old.read_bytes()
    old.chmod(0o640)
    (earlier := tmp_path / "old.jsonl.before-format-2").write_text("an earlier backup")
    (link := tmp_path / "link.jsonl").symlink_to(old)
    upgrade(link)
    upgrade(link)
    backup = tmp_path / "old.jsonl.before-format-2-2"
    assert set(tmp_path.iterdir()) == {old, link, earlier, backup}
    assert (earlier.read_text(), backup.read_bytes(), link.is_symlink()) == ("an earlier backup", original, True)
    assert {stat.S_IMODE(path.stat().st_mode) for path in (old, backup)} == {0o640}


@pytest.mark.parametrize("spare", [-100, 10], ids=["no room for the backup", "no room for the new save"])
def test_an_upgrade_that_cannot_be_written_changes_nothing(old, tmp_path, spare):
    before = contents(tmp_path)
    done = run_with_room(old.stat().st_size + spare, "run", "-", "--save", old, input="next")
    assert (done.returncode, "File too large" in done.stderr, contents(tmp_path)) == (1, True, before)


def test_a_damaged_save_is_not_upgraded(old, tmp_path):
    old.write_bytes(old.read_bytes().replace(b'{"n":20', b'{"n:20'))
    before = contents(tmp_path)
    with pytest.raises(DamagedSave, match="line 21"):
        upgrade(old)
    assert contents(tmp_path) == before


def test_a_torn_tail_outlasts_the_upgrade(old, tmp_path):
    torn = b'{"n":23,"events":[{"listed":[[1'
    old.write_bytes(old.read_bytes() + torn)
    gm = GM(old)
    with gm.table.journal:
        gm("redo")
    assert (tmp_path / "old.jsonl.torn").read_bytes() == torn


def test_the_one_attack_on_a_format_1_sheet_still_waits(tmp_path):
    lines = (FROZEN_SAVES / "1" / "narateer-zones.jsonl").read_bytes().splitlines(keepends=True)
    (save := tmp_path / "attacked.jsonl").write_bytes(b"".join(lines[:63]))
    gm = GM(save)
    with gm.table.journal:
        assert gm("show Imp")["waiting_attacks"] == [{"attacker": "Reeve", "dots": 0}]
        assert gm("defend Imp from=Reeve faces=1")["margin"] == -1
