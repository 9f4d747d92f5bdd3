"""What a seat is given, for comparing two fights that differ only in a secret."""

from tests.support.gm import GM


def played(script):
    gm = GM()
    gm(script)
    return gm


def heard(gm, seat="ana"):
    """The text of each event in the seat's log, oldest first, with the number of its entry."""
    entries = reversed(list(gm.table.seat_log(seat).backwards()))
    return [(entry.n, event.text) for entry in entries for event in entry.events]


def told_of(gm, script, seat="ana"):
    """Runs the script, and returns what it added to the seat's log."""
    already = len(heard(gm, seat))
    gm(script)
    return [text for _, text in heard(gm, seat)[already:]]
