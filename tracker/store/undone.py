"""Works out which changes of a log were taken back."""

from collections.abc import Sequence

from tracker.store.format import Entry


def undone_in(entries: Sequence[Entry]) -> set[int]:
    """Returns the numbers of the changes that were taken back and not redone, as of the last of the entries.

    The entries are consecutive, but need not begin at the start of their log.
    """
    if not entries:
        return set()
    first, last = entries[0].n, entries[-1].n
    not_undone, reverted = set(), set()
    # Following the undo pointers back from the end visits every change that `undo` has not taken back.
    n = entries[-1].undo
    while first <= n <= last and n not in not_undone:
        not_undone.add(n)
        if n not in reverted:
            reverted.add(entries[n - first].reverts)
        n = entries[n - first - 1].undo if n > first else 0
    changes = (entry.n for entry in entries if entry.undo == entry.n)
    return {n for n in changes if n not in not_undone or n in reverted}
