import errno
import os
import stat

import pytest

from tests.support.disk import contents
from tracker.store import files
from tracker.store.errors import AlreadyExists, SystemFailure


@pytest.fixture
def path(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"old")
    return tmp_path / "a.txt"


@pytest.fixture(params=["hard links", "no hard links"])
def any_file_system(request, monkeypatch):
    def refusing(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    if request.param == "no hard links":
        monkeypatch.setattr(os, "link", refusing)


def test_replacing_follows_a_link_and_keeps_the_permissions(path, tmp_path):
    path.chmod(0o664)
    (link := tmp_path / "link").symlink_to(path.name)
    files.write_bytes(link, b"new", replace=True)
    assert (contents(tmp_path), link.is_symlink()) == ({path: b"new", link: b"new"}, True)
    assert stat.S_IMODE(path.stat().st_mode) == 0o664


def test_a_new_file_has_the_usual_permissions_unless_it_is_private(path, tmp_path, any_file_system):
    files.write_bytes(new := tmp_path / ("n" * 250), b"new", replace=False)
    assert (new.stat().st_mode, new.stat().st_nlink) == (path.stat().st_mode, 1)
    files.write_private(path, b"secret")
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_a_file_that_appears_during_the_write_is_not_replaced(tmp_path, any_file_system):
    path = tmp_path / "a.txt"
    with pytest.raises(AlreadyExists), files.writing(path, replace=False):
        path.write_bytes(b"theirs")
    assert contents(tmp_path) == {path: b"theirs"}


def test_an_interruption_leaves_the_old_file_and_nothing_else(path, tmp_path):
    with pytest.raises(KeyboardInterrupt), files.writing(path, replace=True):
        raise KeyboardInterrupt
    assert contents(tmp_path) == {path: b"old"}


def test_the_new_file_is_on_the_disk_before_it_takes_the_name(path, monkeypatch):
    seen = []
    monkeypatch.setattr(
        files, "sync", lambda descriptor: seen.append((os.fstat(descriptor).st_size, path.read_bytes()))
    )
    files.write_bytes(path, b"newer", replace=True)
    assert seen == [(5, b"old")]


def test_a_folder_or_a_read_only_file_is_not_replaced(path, tmp_path, monkeypatch):
    with pytest.raises(SystemFailure, match="Is a directory"):
        files.write_bytes(tmp_path, b"new", replace=True)
    # Permissions do not bind root, who may be running the tests.
    monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(SystemFailure, match="Permission denied"):
        files.write_bytes(path, b"new", replace=True)
