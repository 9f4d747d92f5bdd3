import json

import pytest
from msgspec import NODEFAULT
from msgspec.structs import fields

from tests.support.disk import FullDisk
from tests.support.gm import GM
from tests.support.structs import saved_types
from tracker.games import GAMES
from tracker.store import lines
from tracker.store.errors import FileError
from tracker.store.journal import Journal


def test_a_change_is_in_the_file_before_it_is_answered(save):
    gm = GM(save)
    gm("wound Ana 1")
    with gm.table.journal, Journal.read(save, GAMES) as other:
        assert other.fight_at(len(other)) == gm.fight


@pytest.mark.parametrize(("first", "last", "found"), [(1, 2, [1, 2]), (2, 2, [2]), (2, 9, [2, 3]), (5, 9, [])])
def test_a_range_of_entries_comes_in_order_and_stops_at_the_end(save, first, last, found):
    with Journal.read(save, GAMES) as journal:
        assert [entry.n for entry in journal.between(first, last)] == found


def test_undo_and_redo_outlast_a_restart(save):
    for line, used in (("undo", 1), ("undo", 0), ("redo", 1), ("redo", 3)):
        gm = GM(save)
        with gm.table.journal:
            assert gm(f"{line}; show Ana")["dice"]["used"] == used


def test_a_save_cut_anywhere_in_its_last_entry_carries_on_from_the_one_before(save):
    whole = save.read_bytes()
    for length in range(whole.rindex(b"\n", 0, -1) + 1, len(whole), 7):
        save.write_bytes(whole[:length])
        gm = GM(save)
        with gm.table.journal:
            assert gm("pay Ana 1; show Ana")["dice"]["used"] == (4 if length == len(whole) - 1 else 2)
        assert [json.loads(line) for line in save.read_bytes().splitlines()][-1]["line"] == "pay Ana 1"


def test_a_failed_write_changes_nothing_and_leaves_a_warning(save):
    gm, before = GM(save), save.read_bytes()
    with gm.table.journal as journal:
        journal._file = disk = FullDisk(journal._file)
        assert "No space left" in gm.refused("pay Ana 1", "impossible")
        gm("show")
        assert (save.read_bytes(), "Not saved" in gm.table.warning) == (before, True)
        disk.room = 10**6
        gm("pay Ana 1")
        assert (gm.table.warning, journal.fight_at(4)) == ("", gm.fight)


def test_a_save_survives_an_editor(save):
    save.write_bytes(b"\xef\xbb\xbf" + save.read_bytes().replace(b"\n", b"\r\n\r\n").rstrip())
    gm = GM(save)
    with gm.table.journal:
        assert gm("undo; undo; show Ana")["dice"]["ad"] == 5


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (b'"version":2', b'"version":7', "format 7"),
        (b"tracker-save", b"other", "not a tracker save"),
        (b'{"n":2', b'{"n:2', "line 3"),
        (b'{"n":2', b'{"n":9', "line 3"),
        (b'"ad":2', b'"ad":-2', "line 4"),
        (b'"order":[1]', b'"order":[8]', "line 2.*combatant 8"),
        (b'"vit"', b'"vitality"', "line 2.*vitality"),
        (b'"narateer"', b'"chess"', "chess"),
    ],
)
def test_damage_is_named_and_the_file_left_alone(save, old, new, words):
    damaged = save.read_bytes().replace(old, new)
    save.write_bytes(damaged)
    with pytest.raises(FileError, match=words), Journal.read(save, GAMES) as journal:
        journal.fight_at(len(journal))
    assert save.read_bytes() == damaged


def test_lines_are_read_backwards_across_blocks(tmp_path, monkeypatch):
    monkeypatch.setattr(lines, "BLOCK", 5)
    text = b"head\n" + b"".join(b"x" * size + b"\n" for size in (1, 30, 4, 5, 6, 2))
    (tmp_path / "lines").write_bytes(text)
    with (tmp_path / "lines").open("rb") as file:
        found = list(lines.backwards(file, 5, len(text)))
    assert [line for _, line in found] == text.split()[:0:-1]
    assert all(text[offset - 1 :].startswith(b"\n" + line + b"\n") for offset, line in found)


def test_every_default_is_empty():
    """Saves leave defaults out, so a default that meant something could never be changed."""
    for saved in saved_types():
        for field in fields(saved):
            assert field.default is NODEFAULT or not field.default or field.default == field.type(), field
            assert field.default_factory in (NODEFAULT, dict), field
