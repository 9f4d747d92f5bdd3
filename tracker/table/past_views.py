"""What a seat is shown of an earlier entry, in a review at the host's terminal or over SSH."""

from tracker.core.fight import Fight, Seat
from tracker.core.structs import replace
from tracker.store.format import Entry
from tracker.store.journal import Journal
from tracker.table.preparation import after_set_up
from tracker.visibility.view import seen_by

PAGE = 250
"""How many entries are read at a time."""


def view_at(journal: Journal, n: int, seat: Seat | None) -> Fight:
    """Returns the fight just after the save's entry `n`, as the seat may see it."""
    fight = journal.fight_at(n)
    if seat is None or seat.gm:
        return fight
    # A seat that was a GM's at the time is shown only what it may see now.
    then = replace(fight.seat(seat.name) or Seat(0, seat.name), gm=False)
    return seen_by(fight, journal.games[fight.setup.game], then)


def shown_at(journal: Journal, n: int, seat: Seat | None) -> Fight:
    """Like `view_at`, except that a player is shown the finished set-up in place of a half-made one."""
    return view_at(journal, n if seat is None or seat.gm else _after_set_up(journal, n), seat)


def _after_set_up(journal: Journal, source: int) -> int:
    """Gives what `after_set_up` does for one entry, reading only the set-up that it is in."""
    if source and journal.entry(source).round:
        return source
    following: list[Entry] = []
    for first in range(source + 1, len(journal) + 1, PAGE):
        following += journal.between(first, first + PAGE - 1)
        if any(entry.round for entry in following):
            break
    return source + after_set_up(following)[0]
