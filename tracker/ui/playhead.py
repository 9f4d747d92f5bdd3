"""The entry that a review is showing, and the filter on its log."""

from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from tracker.core.commands.highlight import Highlight
from tracker.core.event import Topic
from tracker.core.fight import Fight
from tracker.core.marks import NO_MARKS
from tracker.review.chapters import Chapter, chapter_at, covered
from tracker.review.partial import NeedsWholeLog, PartialReplay
from tracker.review.replay import BaseReplay, Filter
from tracker.review.wording import fight_title
from tracker.store.errors import FileError
from tracker.store.format import Entry
from tracker.ui.keys.review import Unit


class BasePlayhead(ABC):
    replay: BaseReplay | PartialReplay
    at: int
    fight: Fight
    before: Fight
    """The fight before the entry, to show what that changed."""
    filter = Filter()
    rounds: Sequence[tuple[int, int]] = ()
    """The first entry of each round, with the round's number. Like `chapters`, it is empty until the log is read."""
    chapters: Sequence[Chapter] = ()

    @property
    @abstractmethod
    def entries(self) -> Sequence[Entry]:
        """The entries for the log to list."""

    @property
    @abstractmethod
    def length(self) -> int | None:
        """How many entries the whole log has, if that is known."""

    @property
    @abstractmethod
    def share_read(self) -> float | None:
        """How far the reading of the log has got, from 0 to 1, or None if it has been read."""

    @property
    def is_partial(self) -> bool:
        return self.share_read is not None

    @property
    @abstractmethod
    def number_and_title(self) -> tuple[int, str]:
        """Those of the fight that is showing. A fight goes by the title that it ended with, if that is known."""

    @property
    @abstractmethod
    def whole(self) -> "Playhead":
        """It is for the actions that need the whole log. Until then it raises NeedsWholeLog, which makes them wait."""

    @property
    def entry(self) -> Entry | None:
        return self.replay.entry(self.at) if self.at else None

    def _show(self, n: int) -> None:
        self.fight, self.before, self.at = self.replay.fight_at(n), self.replay.fight_at(max(n - 1, 0)), n

    def show_again(self) -> None:
        self._show(self.at)

    @property
    def highlight(self) -> Highlight:
        """Shows the entry's area, path and attacks, and anyone whom it moved."""
        entry = self.entry
        marks, everyone = entry.marks if entry else NO_MARKS, self.fight.combatants
        pairs = ((self.before.combatants.get(key), who) for key, who in everyone.items())
        moved = [
            (old, who)
            for old, who in pairs
            if not old or (old.zone, old.feature, old.cell) != (who.zone, who.feature, who.cell)
        ]
        victims = (claim.victim for event in entry.events for claim in event.claims) if entry else ()
        keys = [*victims, *(by for by, _ in marks.attacks), *(who.id for _, who in moved)]
        people = [everyone[key] for key in dict.fromkeys(keys) if key in everyone]
        cells, area = [who.cell for who in people if who.cell], sorted(marks.cells)
        return Highlight(
            route=marks.route,
            zones=marks.zones or tuple(who.zone for who in people if who.zone),
            path=marks.path or tuple(old.cell for old, _ in moved if old and old.cell),
            cells=marks.cells,
            caught=tuple(who.id for who in people),
            aim=area[len(area) // 2] if area else next(iter(cells), None),
        )


class Playhead(BasePlayhead):
    """A playhead on a log that has been read whole."""

    replay: BaseReplay
    chapters: list[Chapter]

    def __init__(self, replay: BaseReplay, at: int | None = None) -> None:
        """With no entry to go to, it starts where the first fight does."""
        self.replay = replay
        self.chapters = covered(replay)
        self.first, self.last = min(self.chapters[0].first, len(replay)), self.chapters[-1].last
        """The first and last entries under review."""
        self._stops: dict[Unit, list[int]] = {"turn": self._starts("turn"), "round": self._starts("round")}
        """The entries that a step of each size can land on."""
        self.rounds = [(n, replay.entry(n).round) for n in self._stops["round"] if self._starts_a_turn(n)]
        self._stops["fight"] = [self._opening_of(each) for each in self.chapters]
        self.set_filter(Filter())
        self.go(self._stops["fight"][0] if at is None else min(max(at, self.first), self.last))

    def _starts(self, topic: Topic) -> list[int]:
        return [n for n in self.replay.starts(topic) if self.first <= n <= self.last]

    def _opening_of(self, chapter: Chapter) -> int:
        """A fight opens on its first round, or if it has none, on its finished set-up."""
        return next(filter(chapter.holds, self._stops["round"]), chapter.last)

    @property
    def entries(self) -> Sequence[Entry]:
        return self._matches

    @property
    def length(self) -> int:
        return len(self.replay)

    @property
    def share_read(self) -> None:
        return None

    @property
    def number_and_title(self) -> tuple[int, str]:
        return self.chapter.number, self.chapter.title

    @property
    def whole(self) -> "Playhead":
        return self

    @property
    def chapter(self) -> Chapter:
        return chapter_at(self.chapters, self.at)

    def _starts_a_turn(self, n: int) -> bool:
        return any(event.topic == "turn" for event in self.replay.entry(n).events)

    def go(self, n: int) -> None:
        """Raises FileError, and stays put, if there is no such entry or it cannot be read."""
        if self.replay.only_fight is not None and not self.first <= n <= self.last:
            raise FileError(
                f"Fight {self.replay.only_fight} has no entry {n}: its entries run from {self.first} to {self.last}"
            )
        self._show(n)

    def go_to_first(self) -> None:
        self.go(self.first)

    def go_to_last(self) -> None:
        self.go(self.last)

    def go_to_share(self, share: float) -> None:
        """Goes to the entry that far along the whole log, or the nearest that is under review."""
        self.go(min(max(round(share * len(self.replay)), self.first), self.last))

    def step(self, by: int, unit: Unit = "entry") -> bool:
        """Goes to the next or the previous stop of that size, by the filter for entries. Returns whether it could."""
        stops = self._stops[unit]
        index = bisect_right(stops, self.at) if by > 0 else bisect_left(stops, self.at) - 1
        if unit == "fight":
            index = self.chapters.index(self.chapter) + by
        if not 0 <= index < len(stops):
            return False
        self.go(stops[index])
        return True

    def set_filter(self, filter: Filter) -> None:
        self.filter = filter
        self._matches = self.replay.filtered(filter)
        if self.replay.only_fight is not None:
            self._matches = [entry for entry in self._matches if self.first <= entry.n <= self.last]
        self._stops["entry"] = [entry.n for entry in self._matches]

    def go_to_a_match(self) -> None:
        """Stays on this entry if it passes the filter. Otherwise goes to the next that does, or else the previous."""
        if self.at not in self._stops["entry"] and not self.step(1):
            self.step(-1)


class PartialPlayhead(BasePlayhead):
    """A playhead on a log that is still being read. A move that needs the rest raises NeedsWholeLog, and stays put."""

    replay: PartialReplay

    def __init__(self, replay: PartialReplay) -> None:
        self.replay = replay
        self._show(replay.likely_opening)
        self._has_moved = False

    @property
    def length(self) -> int | None:
        return self.replay.length

    @property
    def share_read(self) -> float:
        return self.replay.share_read

    @property
    def number_and_title(self) -> tuple[int, str]:
        """Only the last fight's title is known."""
        number, last = self.fight.setup.number, self.replay.last.setup
        return number, fight_title(last, self.replay.games[last.game]) if number == last.number else ""

    @property
    def whole(self) -> Playhead:
        raise NeedsWholeLog

    @property
    def entries(self) -> Sequence[Entry]:
        """A filter is only noted, and shows nothing until it can show every match."""
        return self.replay.entries if self.filter == Filter() else ()

    def go(self, n: int) -> None:
        """An entry that cannot be read also has to wait, since the first damage may be earlier."""
        window = self.replay.entries
        self.replay.reach(n)
        try:
            self._show(n)
        except FileError:
            self.replay.entries = window
            raise NeedsWholeLog from None
        self._has_moved = True

    def go_to_first(self) -> None:
        self.go(1)

    def go_to_last(self) -> None:
        self.go_to_share(1)

    def go_to_share(self, share: float) -> None:
        if self.replay.length is None:
            raise NeedsWholeLog
        self.go(max(round(share * self.replay.length), 1))

    def step(self, by: int, unit: Unit = "entry") -> None:
        """Where a turn, a round or a fight begins depends on what was undone."""
        if unit != "entry" or self.filter != Filter():
            raise NeedsWholeLog
        if self.at != (self.replay.length if by > 0 else 1):
            self.go(self.at + by)

    def set_filter(self, filter: Filter) -> None:
        self.filter = filter

    def go_to_a_match(self) -> None:
        """It stays put, since no match is known yet. `carried_over` goes to one."""

    def carried_over(self, whole: BaseReplay) -> Playhead:
        """Returns a playhead on the whole log, at the same entry or, if this has not moved, where a review opens."""
        head = Playhead(whole, self.at if self._has_moved else None)
        head.set_filter(self.filter)
        if self.filter.words:
            head.go_to_a_match()
        return head
