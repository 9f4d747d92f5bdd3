"""Undo and redo. Both restore a saved state and are appended like any change, so they outlast a restart."""

from typing import Literal

from msgspec import Struct

from tracker.core.commands.refusal import Impossible
from tracker.core.commands.side_effects import UndoOrRedo
from tracker.core.event import Event
from tracker.core.fight import Fight
from tracker.store.format import Entry
from tracker.store.journal import Journal
from tracker.table.seat_log import main_event


class Reversal(Struct, frozen=True):
    """The outcome of an undo or a redo: the fight to restore, the event to log, and the new entry's pointers."""

    fight: Fight
    event: Event
    undo: int
    """The entry that the next `undo` would take back, or 0."""
    redo: int
    """The undo that the next `redo` would take back, or 0."""


def reversal_event(word: Literal["Undid", "Redid"], entry: Entry) -> Event:
    return Event("undo", f"{word} {entry.n}: {main_event(entry).text}", working=entry.line)


def _pointers_before(journal: Journal, n: int) -> tuple[int, int]:
    """Returns the `undo` and `redo` pointers as they were just before entry `n`."""
    before = journal.entry(n - 1) if n > 1 else None
    return (before.undo, before.redo) if before else (0, 0)


def reversal(request: UndoOrRedo, journal: Journal) -> Reversal:
    """Works out an undo or a redo without writing it. Refuses if there is nothing to take back."""
    return _undo(journal) if request.way == "undo" else _redo(journal)


def _undo(journal: Journal) -> Reversal:
    if not (journal.last and journal.last.undo):
        raise Impossible("There is nothing to undo")
    undone = journal.entry(journal.last.undo)
    next_undo, _ = _pointers_before(journal, undone.n)
    return Reversal(journal.fight_at(undone.n - 1), reversal_event("Undid", undone), next_undo, len(journal) + 1)


def _redo(journal: Journal) -> Reversal:
    if not (journal.last and journal.last.redo):
        raise Impossible("There is nothing to redo")
    redone, next_redo = _pointers_before(journal, journal.last.redo)
    fight = journal.fight_at(journal.last.redo - 1)
    return Reversal(fight, reversal_event("Redid", journal.entry(redone)), redone, next_redo)
