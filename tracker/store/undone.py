"""Works out which changes of a log were taken back."""

from collections.abc import Sequence

from tracker.store.format import Entry


def undone_in(entries: Sequence[Entry]) -> set[int]:
    """Returns the numbers of the changes that were taken back and not redone. `entries` is a whole log, in order."""
    not_undone, reverted = set(), set()
    # Following the undo pointers back from the end visits every change that `undo` has not taken back.
    n = entries[-1].undo if entries else 0
    while 0 < n <= len(entries) and n not in not_undone:
        not_undone.add(n)
        if n not in reverted:
            reverted.add(entries[n - 1].reverts)
        n = entries[n - 2].undo if n > 1 else 0
    changes = (entry.n for entry in entries if entry.undo == entry.n)
    return {n for n in changes if n not in not_undone or n in reverted}
