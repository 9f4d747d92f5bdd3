import errno
import fcntl
import os
import sys
from types import SimpleNamespace

import pytest

from tests.support.gm import GM
from tracker.store import lock
from tracker.store.errors import SaveInUse


def test_a_second_tracker_is_told_who_has_the_save(save):
    with GM(save).table.journal, pytest.raises(SaveInUse, match=f"process {os.getpid()}"):
        GM(save)
    GM(save).table.journal.close()
    assert list(save.parent.iterdir()) == [save]


@pytest.mark.parametrize("give_name", [os.rename, os.link, os.symlink])
def test_no_other_name_lets_a_second_tracker_in(save, give_name):
    with GM(save).table.journal:
        give_name(save, other := save.with_name("other.jsonl"))
        for hidden_file in save.parent.glob(".*"):
            hidden_file.unlink()
        with pytest.raises(SaveInUse):
            GM(other)


def test_a_running_tracker_of_format_1_keeps_its_save(save):
    with save.with_name(".fight.jsonl.lock").open("wb") as old_lock:
        fcntl.flock(old_lock, fcntl.LOCK_EX)
        with pytest.raises(SaveInUse):
            GM(save)
    GM(save).table.journal.close()


def test_a_file_that_is_replaced_while_it_is_being_locked_is_not_used(save, monkeypatch):
    def replacing(*_):
        save.unlink()
        save.touch()

    monkeypatch.setattr(fcntl, "flock", replacing)
    with pytest.raises(SaveInUse):
        lock.open_locked(save)


def test_without_locks_a_second_writer_is_still_stopped(save, monkeypatch):
    def unsupported(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(fcntl, "flock", unsupported)
    first, second = GM(save), GM(save)
    with first.table.journal, second.table.journal:
        first("note one")
        assert "changed by another program" in second.refused("note two", "impossible")


def test_on_windows_the_locked_byte_is_one_that_no_reader_needs(save, monkeypatch):
    locked = []

    def locking(descriptor, mode, length):
        locked.append(os.lseek(descriptor, 0, os.SEEK_CUR))

    monkeypatch.setitem(sys.modules, "msvcrt", SimpleNamespace(locking=locking, LK_NBLCK=2))
    monkeypatch.setattr(lock, "sys", SimpleNamespace(platform="win32"))
    lock.open_locked(save).close()
    assert locked == [lock.LOCKED_BYTE]
