"""Where a review has got to, and what it is filtered by."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import Any

from tracker.core.commands.highlight import Highlight
from tracker.core.structs import replace
from tracker.review.replay import Filter, Replay


class Playhead:
    def __init__(self, replay: Replay, at: int) -> None:
        self.replay = replay
        self.marks = {topic: replay.starts(topic) for topic in ("turn", "round")}
        self.rounds = [(n, replay.entries[n - 1].round) for n in self.marks["round"] if "turn" in self._topics(n)]
        self.filters = Filter()
        self.sift()
        self.go(at)

    def _topics(self, n: int) -> set[str]:
        return {event.topic for event in self.replay.entries[n - 1].events}

    def go(self, n: int) -> None:
        """Raises FileError, and stays put, if there is no such entry or it cannot be read."""
        self.fight, self.before, self.at = self.replay.fight_at(n), self.replay.fight_at(max(n - 1, 0)), n

    def step(self, by: int, unit: str = "entry") -> bool:
        """To the next or the previous entry that passes the filters, turn or round. False at either end."""
        stops: Sequence[int] = self.marks.get(unit, self._stops)
        index = bisect_right(stops, self.at) if by > 0 else bisect_left(stops, self.at) - 1
        if 0 <= index < len(stops):
            self.go(stops[index])
        return 0 <= index < len(stops)

    def sift(self, **changes: Any) -> None:
        self.filters = replace(self.filters, **changes)
        self.entries = self.replay.filtered(self.filters)
        self._stops = [entry.n for entry in self.entries]

    def to_a_match(self) -> None:
        if self.at not in self._stops:
            self.step(1) or self.step(-1)

    @property
    def highlight(self) -> Highlight:
        """Where this entry moved anyone to, and on the grid from."""
        pairs = ((self.before.combatants.get(key), who) for key, who in self.fight.combatants.items())
        moved = [
            (old, who)
            for old, who in pairs
            if not old or (old.zone, old.feature, old.cell) != (who.zone, who.feature, who.cell)
        ]
        return Highlight(
            zones=tuple(who.zone for _, who in moved if who.zone),
            path=tuple(old.cell for old, _ in moved if old and old.cell),
            caught=tuple(who.id for _, who in moved),
            aim=next((who.cell for _, who in moved), None),
        )
