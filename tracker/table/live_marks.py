"""What other people are pointing or aiming at. It is shown for a while, and never saved."""

from time import monotonic

from tracker.core.commands.highlight import Highlight

SECONDS_SHOWN = 10


class LiveMarks:
    def __init__(self) -> None:
        self._shown: dict[str, tuple[Highlight, float]] = {}
        """Each source's mark and the time at which it goes, oldest first."""

    def show(self, source: str, mark: Highlight) -> None:
        """It replaces that source's last mark, so an empty one takes that away."""
        self._shown.pop(source, None)
        if mark.is_on_map:
            self._shown[source] = (mark, monotonic() + SECONDS_SHOWN)

    def clear(self) -> None:
        self._shown = {}

    @property
    def seconds_left(self) -> float | None:
        """How long it is until the next one goes, or None if there is none."""
        now = monotonic()
        return min((until - now for _, until in self._shown.values() if until > now), default=None)

    @property
    def highlight(self) -> Highlight:
        now = monotonic()
        marks = [mark for mark, until in reversed(self._shown.values()) if until > now]
        if len(marks) < 2:
            return marks[0] if marks else Highlight()
        return Highlight(
            zones=tuple(key for mark in marks for key in mark.zones),
            cells=frozenset(cell for mark in marks for cell in mark.cells),
            caught=tuple(key for mark in marks for key in mark.caught),
            aim=marks[0].aim,
        )
