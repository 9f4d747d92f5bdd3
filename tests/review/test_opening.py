"""Opening a long save in part. Whatever it shows meanwhile is what the whole log shows."""

from contextlib import closing

import pytest

from tests.support.long_saves import EVENING, treat_as_long
from tests.support.recaps import saved
from tracker.games import GAMES
from tracker.review.chapters import covered
from tracker.review.opening import PartialSave, open_review
from tracker.review.partial import NeedsWholeLog
from tracker.review.replay import Replay
from tracker.store import journal
from tracker.store.errors import FileError
from tracker.store.undone import undone_in
from tracker.ui.playhead import Playhead


@pytest.fixture
def save(tmp_path, monkeypatch):
    treat_as_long(monkeypatch)
    return saved(tmp_path / "a.jsonl", EVENING)


def damage(save, n):
    save.write_bytes(save.read_bytes().replace(b'{"n":%d,' % n, b'{"n":%d,,' % n))


@pytest.mark.parametrize(
    ("seat", "fight"), [(None, None), ("ana", None), ("ana", 1), (None, 1), (None, 2), ("boss", 2)]
)
async def test_it_opens_where_the_whole_log_does_with_the_same_entries_and_views(save, seat, fight):
    with closing(open_review(save, GAMES, seat, fight)) as partial:
        assert isinstance(partial, PartialSave)
        views = {entry.n: (entry.events, partial.fight_at(entry.n)) for entry in partial.entries}
        whole = await partial.read_whole()
        assert views == {n: (whole.entry(n).events, whole.fight_at(n)) for n in views}
        assert (partial.likely_opening, partial.last) == (Playhead(whole).at, whole.last)
        assert partial.length == (None if seat == "ana" else len(whole))
        assert all(any(chapter.holds(n) for chapter in covered(whole)) for n in views)


def test_the_gm_reaches_any_entry_and_what_was_undone_is_known_only_at_the_end(save):
    with closing(open_review(save, GAMES)) as partial, closing(Replay.open(save, GAMES)) as whole:
        assert partial.undone is None
        for entry in whole.entries:
            partial.reach(entry.n)
            assert partial.entry(entry.n).events == entry.events
        assert partial.undone == {n for n in whole.undone if n >= partial.entries[0].n} != set()


def test_any_end_of_a_log_tells_which_of_its_entries_were_undone(save):
    with closing(Replay.open(save, GAMES)) as whole:
        for skipped in range(len(whole) + 1):
            assert undone_in(whole.entries[skipped:]) == {n for n in whole.undone if n > skipped}


@pytest.mark.parametrize(("seat", "fight"), [("ana", None), (None, 1)])
def test_a_player_or_one_fight_waits_for_later_entries(save, seat, fight):
    with closing(open_review(save, GAMES, seat, fight)) as partial, pytest.raises(NeedsWholeLog):
        partial.reach(partial.entries[-1].n + 1)


def test_a_player_with_a_later_fight_has_the_whole_log_read_first(save):
    with closing(open_review(save, GAMES, "ana", 2)) as replay:
        assert (type(replay), replay.only_fight) == (Replay, 2)


def test_opening_decodes_only_a_part_of_the_log(tmp_path, monkeypatch):
    treat_as_long(monkeypatch)
    monkeypatch.setattr("tracker.store.writer.BETWEEN_WHOLES", 0)
    save = saved(tmp_path / "a.jsonl", "game plain; add Orc hp=9; start" + "; next" * 300)
    decoded, decode = set(), journal.decode_entry
    monkeypatch.setattr(journal, "decode_entry", lambda line, version: decoded.add(line) or decode(line, version))
    open_review(save, GAMES).close()
    assert 0 < len(decoded) < 60


@pytest.mark.parametrize(("seat", "fight", "error"), [("zed", None, "no seat"), (None, 3, "no fight 3: it holds 2")])
def test_a_missing_seat_or_fight_is_refused_at_once(save, seat, fight, error):
    with pytest.raises(FileError, match=error):
        open_review(save, GAMES, seat, fight)


def test_damage_that_opening_meets_is_reported_at_once(save):
    damage(save, 5)
    with closing(open_review(save, GAMES)) as replay:
        assert (len(replay), "line 6: the save is damaged" in replay.fault) == (4, True)
    with pytest.raises(FileError, match=r"no fight 2.*line 6: the save is damaged"):
        open_review(save, GAMES, fight=2)


async def test_a_torn_last_line_is_reported_once_the_log_has_been_read(save):
    save.write_bytes(save.read_bytes()[:-9])
    with closing(open_review(save, GAMES)) as partial:
        assert len(await partial.read_whole()) == partial.length
        assert "its last line is cut short" in partial.fault
