"""`seat` and `unseat` change the save and the logins together, and say what really happened."""

import errno
from pathlib import Path

import pytest

from tests.support.disk import contents, run_with_room
from tracker.api import Save


@pytest.fixture
def seated(save):
    with Save(save) as opened:
        for line in ("seat ana Ana", "seat ben"):
            assert opened.run(line)["ok"]
    return save


@pytest.mark.parametrize("line", ["unseat ana", "seat ana code", "seat cy"])
@pytest.mark.parametrize("room", [10, 200, 1000])
def test_a_full_disk_changes_neither(seated, tmp_path, line, room):
    before = contents(tmp_path)
    done = run_with_room(room, "run", "-", "--save", seated, input=line)
    assert (done.returncode, "File too large" in done.stderr, contents(tmp_path)) == (1, True, before)


@pytest.mark.parametrize(("line", "words"), [("unseat ana", "still stored"), ("seat cy", "how they log in is not")])
def test_if_only_the_save_could_be_changed_the_answer_says_so(seated, monkeypatch, line, words):
    def failing(*_):
        raise OSError(errno.EIO, "Input/output error")

    monkeypatch.setattr(Path, "replace", failing)
    with Save(seated) as opened:
        answer = opened.run(line)
    assert (answer["entry"], words in answer["text"], answer["data"].get("code")) == (6, True, None)
