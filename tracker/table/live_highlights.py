"""What other people are pointing or aiming at. It is shown for a while, and never saved."""

from time import monotonic

from tracker.core.commands.highlight import Highlight

SECONDS_SHOWN = 10


class LiveHighlights:
    def __init__(self) -> None:
        self._shown: dict[str, tuple[Highlight, float]] = {}
        """Each source's highlight and the time at which it goes, oldest first."""

    def show(self, source: str, highlight: Highlight) -> None:
        """It replaces that source's last highlight, so an empty one takes that away."""
        self._shown.pop(source, None)
        if highlight.is_on_map:
            self._shown[source] = (highlight, monotonic() + SECONDS_SHOWN)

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
        highlights = [highlight for highlight, until in reversed(self._shown.values()) if until > now]
        if len(highlights) < 2:
            return highlights[0] if highlights else Highlight()
        return Highlight(
            zones=tuple(key for highlight in highlights for key in highlight.zones),
            cells=frozenset(cell for highlight in highlights for cell in highlight.cells),
            caught=tuple(key for highlight in highlights for key in highlight.caught),
            aim=highlights[0].aim,
        )
