"""A remote seat's review. It has the seat's log, and asks the table for the seat's view at each entry."""

from collections.abc import Awaitable, Callable

from tracker.clients.client import Client
from tracker.core.fight import Fight
from tracker.hosting import protocol
from tracker.review.partial import PartialReplay
from tracker.review.replay import BaseReplay
from tracker.store import snapshots
from tracker.store.errors import FileError

Recaller = Callable[[protocol.Recall], Awaitable[protocol.Recalled]]
VIEWS_KEPT = 32
MOST_BEFORE_OPENING = 250
"""If a seat lacks more entries than this, they are fetched after the review has opened."""


class RemoteReplay(BaseReplay):
    def __init__(self, client: Client, recall: Recaller) -> None:
        """It covers the log as it is now. Call `open` or `load` before anything else."""
        name, entries = client.name or "", list(client.log.backwards())[::-1]
        super().__init__(name, client.games, entries, client.player or client.fight.seat(name))
        self._recall, self._last = recall, client.fight
        self._views: dict[int, Fight] = {}
        self._endings: dict[int, Fight] = {}

    @property
    def last(self) -> Fight:
        return self._last

    def __len__(self) -> int:
        return self.entries[-1].n if self.entries else 0

    @property
    def unread(self) -> int:
        """How many entries at the start of the log have yet to be fetched."""
        return len(self) - len(self.entries)

    async def open(self) -> None:
        """Fetches what the first frame needs. If that leaves entries `unread`, the screen goes on to `load` them."""
        if self.unread > MOST_BEFORE_OPENING:
            await self._fetch_last()
        else:
            await self.load()

    async def load(self, progress: Callable[[float], None] | None = None) -> None:
        """Fetches the rest of the log, and how each fight ended. Like `fetch`, it raises FileError if it cannot."""
        while self.unread:
            self.entries[:0] = (await self._ask("entries", self.unread)).entries
            if progress:
                progress(len(self.entries) / len(self))
        for n in self.fight_starts:
            self._endings[n] = self._fight_in(await self._ask("ending", n))
        if not self._views:
            await self._fetch_last()

    async def _fetch_last(self) -> None:
        while self.lacking(len(self)):
            await self.fetch(len(self))

    async def _ask(self, wanted: protocol.Wanted, n: int) -> protocol.Recalled:
        answer = await self._recall(protocol.Recall(self.name, wanted, n))
        if answer.fault:
            raise FileError(answer.fault)
        return answer

    def _fight_in(self, answer: protocol.Recalled) -> Fight:
        return snapshots.applied(Fight(self.last.setup), answer.parts.encode(), self.games)

    def lacking(self, n: int) -> list[int]:
        """Lists the views that must be fetched to show entry `n` and what it changed."""
        return [each for each in (n, max(n - 1, 0)) if each not in self._views]

    async def fetch(self, n: int) -> None:
        """Fetches one of the views that entry `n` lacks, and forgets the furthest from it if there are too many."""
        wanted = self.lacking(n)[0]
        self._views[wanted] = self._fight_in(await self._ask("fight", wanted))
        if len(self._views) > VIEWS_KEPT:
            del self._views[max(self._views, key=lambda each: abs(each - n))]

    def fight_at(self, n: int) -> Fight:
        """Until the view has been fetched, the nearest one stands in for it."""
        self.require_entry(n)
        return self._views[min(self._views, key=lambda each: abs(each - n))]

    def fight_before(self, n: int) -> Fight:
        """It is known only for an entry that begins a further fight."""
        return self._endings[n]


class RecentEntries(PartialReplay):
    """The end of a remote seat's log, which the seat has already."""

    def __init__(self, whole: RemoteReplay) -> None:
        super().__init__(whole.games, whole.seat, whole.last, list(whole.entries), len(whole))
        self._whole = whole

    def fight_at(self, n: int) -> Fight:
        return self._whole.fight_at(n)

    async def read_whole(self) -> RemoteReplay:
        await self._whole.load(self._note_progress)
        return self._whole

    def _note_progress(self, share: float) -> None:
        self.share_read = share
