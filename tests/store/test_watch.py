"""Another program moves, replaces or writes to a save that is open."""

import os
import shutil

import pytest

from tests.support.cli import run
from tests.support.disk import contents
from tests.support.gm import GM
from tracker.games import GAMES
from tracker.store import watch, writer
from tracker.store.journal import Journal


def moved_and_copied_back(save):
    shutil.copy(save.rename(save.with_name("fight.jsonl~")), save)


def overwritten_by_a_backup(save):
    save.write_bytes(b"".join(save.read_bytes().splitlines(keepends=True)[:3]))


def overwritten_at_the_same_size_and_time(save):
    status = save.stat()
    save.write_bytes(save.read_bytes().replace(b"Ana", b"Eve"))
    os.utime(save, ns=(status.st_atime_ns, status.st_mtime_ns))


def appended_to(save):
    with save.open("ab") as file:
        file.write(b"something else\n")


def emptied(save):
    save.write_bytes(b"")


def renamed(save):
    save.rename(save.with_name("other.jsonl"))


def deleted_with_its_folder(save):
    shutil.rmtree(save.parent)


MISHAPS = [
    moved_and_copied_back,
    overwritten_by_a_backup,
    overwritten_at_the_same_size_and_time,
    appended_to,
    emptied,
    renamed,
    deleted_with_its_folder,
]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "my fights" / "fight.jsonl"


@pytest.fixture
def gm(path):
    gm = GM(path)
    with gm.table.journal:
        gm("add Ana pc vit=5; add Spy vit=3 secret; seat ana Ana; seat boss gm; pay Ana 1; pay Ana 2")
        yield gm


def lines_of(log):
    return [entry.line for entry in log.backwards()]


@pytest.mark.parametrize("mishap", MISHAPS)
def test_the_change_is_refused_and_the_offer_carries_on_with_the_whole_log(gm, path, tmp_path, mishap):
    table, history = gm.table, lines_of(gm.table.journal)
    mishap(path)
    files = contents(tmp_path)
    assert lines_of(table.journal) == history
    assert table.preview("undo").text.startswith("Undid 6")
    heard = list(table.seat_log("ana").backwards())
    for line in ("pay Ana 1", "undo"):
        assert "To carry on in a new save: saveas" in gm.refused(line, "impossible")
    assert (contents(tmp_path), table.journal.has_its_file) == (files, False)

    new = gm(table.run("next").refusal.offer.line)["save"]
    assert (new, table.warning) == (str(path.with_name("fight-continued.jsonl")), "")
    assert gm("undo; show Ana")["dice"]["used"] == 1
    assert list(table.seat_log("ana").backwards())[1:] == heard
    with Journal.read(new_path := table.journal.path, GAMES) as saved:
        assert (str(new_path), lines_of(saved), saved.fight_at(7)) == (new, ["undo", *history], gm.fight)
    assert all(each.read_bytes() == data for each, data in files.items() if each.suffix != ".holder")


def test_a_new_time_new_permissions_or_the_same_bytes_are_no_change(gm, path):
    os.utime(path, (0, 0))
    path.chmod(0o600)
    path.write_bytes(path.read_bytes())
    assert gm("pay Ana 1")["paid"] == 1


def test_a_save_that_is_moved_back_can_be_used_again(gm, path):
    renamed(path)
    gm.refused("pay Ana 1", "impossible")
    path.with_name("other.jsonl").rename(path)
    assert (gm("pay Ana 1")["paid"], gm.table.warning) == (1, "")


def test_a_save_that_is_moved_during_the_write_does_not_get_the_change(gm, path, monkeypatch):
    before, append = path.read_bytes(), writer._append_all
    monkeypatch.setattr(writer, "_append_all", lambda *args: (renamed(path), append(*args)))
    gm.refused("pay Ana 1", "impossible")
    assert path.with_name("other.jsonl").read_bytes() == before


def test_a_linked_save_works_until_the_link_leads_elsewhere(save, tmp_path):
    (link := tmp_path / "link.jsonl").symlink_to(save)
    gm = GM(link)
    with gm.table.journal:
        gm("pay Ana 1")
        link.unlink()
        link.symlink_to(shutil.copy(save, tmp_path / "copy.jsonl"))
        assert "has been replaced" in gm.refused("pay Ana 1", "impossible")


@pytest.fixture
def long_save(gm, path, monkeypatch):
    """A save that is longer than the part of it that is kept in memory."""
    monkeypatch.setattr(watch, "REMEMBERED", 1000)
    monkeypatch.setattr(watch, "ALWAYS_COMPARED", 100)
    gm("; ".join(f"say {number}" for number in range(50)))
    return path


def test_a_long_save_keeps_its_log_if_the_file_still_has_the_beginning(gm, long_save):
    history = lines_of(gm.table.journal)
    long_save.write_bytes(long_save.read_bytes()[:-300])
    gm("saveas; undo")
    assert lines_of(gm.table.journal) == ["undo", *history]


def test_a_long_save_whose_log_is_gone_keeps_the_fight_and_its_numbering(gm, long_save, capsys):
    fight, log = gm.fight, gm.table.seat_log("ana")
    heard = list(log.backwards())
    emptied(long_save)
    gm.refused("undo", "impossible")
    gm("saveas")
    assert "nothing to undo" in gm.refused("undo", "impossible")
    gm("@ana pay Ana 1; undo")
    assert (gm.fight, gm.reply.entry, list(log.backwards())[2:]) == (fight, 58, heard)
    status, out, err = run(capsys, "export", gm.table.journal.path, "--format", "txt")
    assert (status, "was lost" in out, err) == (0, True, "")


def test_a_gm_s_seat_can_rescue_the_fight_and_no_seat_learns_a_path(gm, path):
    table = gm.table
    assert table.run("saveas", "boss").refusal.kind == "forbidden"
    renamed(path)
    player, boss = table.run("say hello", "ana"), table.run("say hello", "boss")
    assert (player.refusal.offer, boss.refusal.offer.line) == (None, "saveas")
    assert table.run("saveas", "ana").refusal.kind == table.run("saveas x.jsonl", "boss").refusal.kind == "forbidden"
    rescued = table.run("saveas", "boss")
    assert not [reply for reply in (player, boss, rescued) if "jsonl" in str(reply.as_json())]
    assert table.run("say hello", "ana").ok


def test_saveas_replaces_nothing_keeps_the_permissions_and_frees_the_old_save(save, tmp_path):
    save.chmod(0o600)
    gm = GM(save)
    with gm.table.journal:
        assert "already exists" in gm.refused(f"saveas {save}", "invalid")
        gm(f"saveas {tmp_path / 'new'}; pay Ana 1")
        with GM(save).table.journal as old:
            assert (len(old), len(gm.table.journal)) == (3, 4)
    assert (tmp_path / "new.jsonl").stat().st_mode == save.stat().st_mode


def test_a_fight_that_is_only_in_memory_can_be_given_a_save(tmp_path):
    gm = GM()
    gm("add Ana vit=5")
    assert "needs a name" in gm.refused("saveas", "invalid")
    with gm.table.journal:
        gm(f"saveas {tmp_path / 'new.jsonl'}; pay Ana 1")
    with Journal.read(tmp_path / "new.jsonl", GAMES) as saved:
        assert saved.fight_at(2) == gm.fight
