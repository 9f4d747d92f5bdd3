"""Opening a save for the review screen, in a time that does not grow with its log."""

import asyncio
import time
from bisect import bisect_left
from concurrent.futures import CancelledError, Future
from contextlib import ExitStack, suppress
from pathlib import Path
from threading import Thread

from tracker.core.fight import Fight
from tracker.core.game import Games
from tracker.review.partial import NeedsWholeLog, PartialReplay, entries_with
from tracker.review.replay import Replay, seat_named, told_to
from tracker.review.whole import open_whole
from tracker.store.errors import FileError
from tracker.store.format import Entry
from tracker.store.journal import Journal
from tracker.table.past_views import shown_at, view_at

LONG_SAVE = 1 << 18
"""A save of fewer bytes than this, about 500 entries, is read whole before the first frame."""
WINDOW = 300
"""How many of a long save's entries are at hand while it is being read."""
PAUSE = 0.00005
"""The seconds that the reading thread sleeps at each report of its progress."""


def open_review(path: Path, games: Games, seat: str | None = None, fight: int | None = None) -> "OpenedReview":
    """Opens a long save in part if it can, and any other whole. Raises FileError if there is nothing to review."""
    # Reading it whole explains any failure, and finds what comes before any damage.
    with suppress(OSError, FileError, NeedsWholeLog), ExitStack() as on_failure:
        if path.stat().st_size >= LONG_SAVE:
            partial = PartialSave(on_failure.enter_context(Journal.read(path, games)), seat, fight)
            on_failure.pop_all()
            return partial
    return open_whole(path, games, seat, fight)


class PartialSave(PartialReplay):
    """A long save that has not been read whole yet.

    In the GM's review of a whole evening, the window of entries moves to wherever it is needed. In a player's review,
    or that of one fight, it stays at the start, since their numbering or their end depends on the rest of the log.
    """

    def __init__(self, journal: Journal, seat_name: str | None, fight: int | None) -> None:
        """Raises NeedsWholeLog if the place to open at cannot be found without the whole log."""
        self._journal, self._seat_name, self._fight = journal, seat_name, fight
        self._sources: list[int] | None = None
        """For a player, the save's number for each entry."""
        self._whole: Replay | None = None
        self._is_closed = False
        seat = seat_named(journal.fight_at(len(journal)), seat_name, journal.name) if seat_name else None
        if seat and not seat.gm:
            entries, self._sources = told_to(seat, self._window_from(1))
            length = None
        else:
            entries, length = self._window_from(self._start_of(fight) if fight else 1), len(journal)
        super().__init__(journal.games, seat, view_at(journal, len(journal), seat), entries, length)
        if not entries:
            raise NeedsWholeLog
        if fight is not None:
            self.entries = self._within(fight)
        # These raise if the first frame would meet damage.
        self.fight_at(self.likely_opening)
        self.fight_at(self.likely_opening - 1)

    def _window_from(self, first: int) -> list[Entry]:
        return self._journal.between(first, first + WINDOW - 1)

    def _start_of(self, fight: int) -> int:
        """Bisects for an entry that begins the fight. It may find one that was undone."""
        journal = self._journal
        return bisect_left(range(len(journal)), fight, lo=1, key=lambda n: journal.fight_at(n).setup.number)

    def _within(self, fight: int) -> list[Entry]:
        """Cuts the entries down to those of one fight. Raises NeedsWholeLog unless it begins among them."""
        starts = [entry.n for entry in entries_with("fight", self.entries)]
        if self.entries[0].n == 1:
            starts.insert(0, 1)
        for first, following in zip(starts, [*starts[1:], self.entries[-1].n + 1], strict=False):
            if first < following and self.fight_at(first).setup.number == fight:
                return [entry for entry in self.entries if first <= entry.n < following]
        raise NeedsWholeLog

    def reach(self, n: int) -> None:
        if self._sources is None and self._fight is None and 1 <= n <= len(self._journal):
            wanted = range(max(n - WINDOW // 4, 1), min(n + WINDOW // 4, len(self._journal)) + 1)
            if wanted[0] < self.entries[0].n or wanted[-1] > self.entries[-1].n:
                # Any damage here is reported once the whole save has been read.
                with suppress(FileError):
                    self.entries = self._window_from(max(n - WINDOW // 2, 1))
        super().reach(n)

    def fight_at(self, n: int) -> Fight:
        return shown_at(self._journal, self._sources[n - 1] if self._sources and n else n, self.seat)

    async def read_whole(self) -> Replay:
        """The thread is a daemon, so that quitting never waits for it."""
        future: Future[Replay] = Future()
        future.set_running_or_notify_cancel()
        Thread(target=self._read_into, args=(future,), daemon=True).start()
        whole = await asyncio.wrap_future(future)
        self.fault = whole.fault
        return whole

    def retire(self) -> None:
        self._journal.close()

    def _read_into(self, future: Future[Replay]) -> None:
        try:
            path = Path(self._journal.name)
            self._whole = replay = open_whole(path, self.games, self._seat_name, self._fight, self._note_progress)
            replay.prepare()
        except BaseException as error:
            future.set_exception(error)
        else:
            if self._is_closed:
                replay.close()
            future.set_result(replay)

    def _note_progress(self, share: float) -> None:
        if self._is_closed:
            raise CancelledError
        self.share_read = share
        # Without a pause, this thread takes the interpreter's lock back before the screen's can wake and use it.
        time.sleep(PAUSE)

    def close(self) -> None:
        """Stops the reading, and closes whatever it has opened."""
        self._is_closed = True
        self._journal.close()
        if self._whole:
            self._whole.close()


OpenedReview = Replay | PartialSave
