"""The entry that a review is showing, and the filter on its log."""

from bisect import bisect_left, bisect_right

from tracker.core.commands.highlight import Highlight
from tracker.review.replay import Filter, Replay
from tracker.ui.keys.review import Unit


class Playhead:
    def __init__(self, replay: Replay, at: int) -> None:
        self.replay = replay
        self._stops: dict[Unit, list[int]] = {"turn": replay.starts("turn"), "round": replay.starts("round")}
        """The entries that a step of each size can land on."""
        self.rounds = [(n, replay.entries[n - 1].round) for n in self._stops["round"] if self._starts_a_turn(n)]
        """The first entry of each round, with the round's number."""
        self.set_filter(Filter())
        self.go(at)

    def _starts_a_turn(self, n: int) -> bool:
        return any(event.topic == "turn" for event in self.replay.entries[n - 1].events)

    def go(self, n: int) -> None:
        """Raises FileError, and stays put, if there is no such entry or it cannot be read."""
        self.fight, self.before, self.at = self.replay.fight_at(n), self.replay.fight_at(max(n - 1, 0)), n

    def step(self, by: int, unit: Unit = "entry") -> bool:
        """Goes to the next or the previous turn, round, or entry that passes the filter. Returns whether it could."""
        stops = self._stops[unit]
        index = bisect_right(stops, self.at) if by > 0 else bisect_left(stops, self.at) - 1
        if not 0 <= index < len(stops):
            return False
        self.go(stops[index])
        return True

    def set_filter(self, filter: Filter) -> None:
        self.filter = filter
        self.entries = self.replay.filtered(filter)
        self._stops["entry"] = [entry.n for entry in self.entries]

    def go_to_a_match(self) -> None:
        """Stays on this entry if it passes the filter. Otherwise goes to the next that does, or else the previous."""
        if self.at not in self._stops["entry"] and not self.step(1):
            self.step(-1)

    @property
    def highlight(self) -> Highlight:
        """Shows where this entry moved anyone to, and on the grid where they came from."""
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
