"""A chapter cut into its turns, for a replay that steps through them."""

from msgspec import Struct

from tracker.core.fight import Fight
from tracker.core.marks import NO_MARKS, Marks
from tracker.core.state import Id
from tracker.review.chapters import Chapter
from tracker.review.replay import Replay
from tracker.store.format import Entry


class Turn(Struct, frozen=True):
    round: int
    """It is 0 for the set-up."""
    acting: tuple[Id, ...]
    """It is empty for the set-up, and for what follows the end of the fight."""
    entries: tuple[Entry, ...]
    """They begin with the one that passed the turn. Undone entries are left out."""

    @property
    def marks(self) -> list[Marks]:
        """What to draw on the map, in the order that it happened."""
        return [entry.marks for entry in self.entries if entry.marks != NO_MARKS]

    def fight_after(self, replay: Replay) -> Fight:
        """Reads the fight as the turn left it. That takes time, so it is done only on demand."""
        return replay.fight_at(self.entries[-1].n)


def turns_of(replay: Replay, chapter: Chapter) -> list[Turn]:
    groups: list[tuple[tuple[Id, ...], list[Entry]]] = []
    for entry in chapter.not_undone(replay):
        begun = [event.about for event in entry.events if event.figures.turns]
        if begun or not groups or any(event.topic == "round" for event in entry.events):
            groups.append((begun[-1] if begun else (), []))
        groups[-1][1].append(entry)
    return [Turn(entries[0].round, acting, tuple(entries)) for acting, entries in groups]
