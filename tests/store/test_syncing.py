import errno
import os
from types import SimpleNamespace

import pytest

from tests.support.gm import GM
from tracker.store import files, syncing

F_FULLFSYNC = 51


@pytest.fixture
def macos(monkeypatch):
    """Records which files get each kind of sync. Setting `error` makes the full one fail."""
    system = SimpleNamespace(F_FULLFSYNC=F_FULLFSYNC, full=[], plain=[], error=None)

    def fcntl(descriptor, command):
        assert command == F_FULLFSYNC
        if system.error:
            raise OSError(system.error, os.strerror(system.error))
        system.full.append(os.fstat(descriptor).st_ino)

    system.fcntl = fcntl
    monkeypatch.setattr(syncing, "fcntl", system)
    monkeypatch.setattr(os, "fsync", system.plain.append)
    return system


def test_on_macos_saves_and_other_files_are_synced_in_full(save, tmp_path, macos):
    gm = GM(save)
    with gm.table.journal:
        gm("pay Ana 1")
    files.write_private(other := tmp_path / "other", b"data")
    assert (set(macos.full), macos.plain) == ({path.stat().st_ino for path in (save, other, tmp_path)}, [])


def test_a_drive_without_a_full_sync_gets_a_plain_one(macos):
    macos.error = errno.ENOTSUP
    syncing.sync(99)
    assert macos.plain == [99]


def test_a_full_sync_that_fails_is_not_hidden(macos):
    macos.error = errno.EIO
    with pytest.raises(OSError, match="Input/output error"):
        syncing.sync(99)
