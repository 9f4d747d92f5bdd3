"""The fights of an evening, each as a chapter of its log."""

from msgspec import Struct

from tracker.core.fight import Fight
from tracker.core.game import Game
from tracker.core.words import count
from tracker.review.replay import BaseReplay
from tracker.review.wording import fight_title
from tracker.store.errors import FileError
from tracker.store.format import Entry


class Chapter(Struct, frozen=True):
    number: int
    title: str
    game: Game
    first: int
    last: int
    """Its first and last entries, in the replay's numbering. In an empty log `last` is 0."""
    final: Fight
    """The fight as the chapter left it."""

    @property
    def heading(self) -> str:
        """Its name among the other fights, as in "Fight 2: The crypt"."""
        return self.final.setup.heading

    def holds(self, n: int) -> bool:
        return self.first <= n <= self.last

    def entries(self, replay: BaseReplay) -> list[Entry]:
        """Lists all of its entries, the undone ones included."""
        return replay.entries[self.first - 1 : self.last]

    def not_undone(self, replay: BaseReplay) -> list[Entry]:
        return list(filter(replay.counts, self.entries(replay)))


def chapters(replay: BaseReplay) -> list[Chapter]:
    """Lists the fights in order. There is always at least one, and a `fight` that was undone begins none."""
    found: list[Chapter] = []
    first = 1
    for following in [*replay.fight_starts, None]:
        final = replay.fight_before(following) if following else replay.last
        last = following - 1 if following else len(replay)
        number, game = final.setup.number, replay.games[final.setup.game]
        if found and found[-1].number == number:
            first = found.pop().first
        found.append(Chapter(number, fight_title(final.setup, game), game, first, last, final))
        first = last + 1
    return found


def chapter_numbered(replay: BaseReplay, number: int) -> Chapter:
    """Raises FileError if the evening has no such fight."""
    every = chapters(replay)
    if found := next((each for each in every if each.number == number), None):
        return found
    numbers = f", numbered {every[0].number} to {every[-1].number}" if every[1:] else ""
    raise FileError(f"{replay.name} has no fight {number}: it holds {count(len(every), 'fight')}{numbers}")


def covered(replay: BaseReplay) -> list[Chapter]:
    """Lists the fights that a review, an export or the statistics are to cover: all, or the one that was asked for."""
    return chapters(replay) if replay.only_fight is None else [chapter_numbered(replay, replay.only_fight)]


def chapter_at(every: list[Chapter], n: int) -> Chapter:
    """Returns the chapter that entry `n` is in. Entry 0, the empty table, is in the first."""
    return next((each for each in every if n <= each.last), every[-1])
