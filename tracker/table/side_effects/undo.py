"""`undo` and `redo`."""

from tracker.core.commands.side_effects import UndoOrRedo
from tracker.table import history
from tracker.table.player_undo import undo_own_change
from tracker.table.players import Player
from tracker.table.reply import Reply
from tracker.table.state import Call


def undo_or_redo(call: Call, request: UndoOrRedo) -> Reply:
    if call.seat and not call.seat.gm:
        return undo_own_change(Player(call.table, call.seat), call.line)
    entry = call.table.undo_or_redo(request, call.seat)
    return Reply(entry.events, entry=entry.n)


def preview(call: Call, request: UndoOrRedo) -> Reply:
    return Reply((history.reversal(request, call.table.journal).event,))
