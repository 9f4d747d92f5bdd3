"""A player's undo, which may have to wait for the GM or leave later secret changes standing."""

from tracker.core.commands.refusal import Forbidden, Impossible, Ruling
from tracker.core.commands.side_effects import UndoOrRedo
from tracker.core.event import Event
from tracker.core.fight import Counters, Fight, Latest
from tracker.core.structs import replace
from tracker.store.format import Entry
from tracker.table.history import reversal_event
from tracker.table.merging import carried_over, with_order_kept
from tracker.table.players import Player
from tracker.table.reply import Reply
from tracker.table.requests import Request
from tracker.visibility.fog import has_shown_more


def undo_own_change(player: Player, line: str) -> Reply:
    table, seat = player.table, player.seat
    latest, heard = player.log.latest_change(), len(player.log)
    if latest is None or latest.seat != seat.name:
        raise Forbidden("You can undo only the latest change, and only if it is yours")
    if any(event.faces for event in latest.events):
        raise Forbidden("That rolled dice, so only the GM can undo it")
    before, after = table.journal.fight_at(latest.n - 1), table.journal.fight_at(latest.n)
    has_seen_more, is_last = has_shown_more(before, after, seat), table.next_undo == latest.n
    if has_seen_more or not (is_last or _is_same_but_for_notes(after, table.fight)):
        why = "It showed them something new" if has_seen_more else "Later secret changes stay"
        table.requests.add(Request.for_undo(seat.name, line, latest, why))
        return Reply.saying(Ruling.ASKED)
    if is_last:
        table.undo_or_redo(UndoOrRedo("undo"), seat)
    else:
        _take_back(player, latest, before.counters)
    return player.reply(heard)


def grant_undo(player: Player, number: int) -> Reply:
    """Undoes the entry with that number, now that the GM has allowed it. The reply is the player's."""
    latest = player.log.latest_change()
    if latest is None or latest.n != number:
        raise Impossible(f"The fight has moved on since {player.seat.name} asked to undo")
    return Reply((_take_back(player, latest, player.table.fight.counters),))


def _take_back(player: Player, entry: Entry, counters: Counters) -> Event:
    """Undoes one entry, and leaves the later ones standing."""
    table, journal = player.table, player.table.journal
    fight = carried_over(table.fight, journal.fight_at(entry.n), journal.fight_at(entry.n - 1))
    fight = with_order_kept(table.fight, fight, table.games)
    event = reversal_event("Undid", entry)
    table.commit(replace(fight, counters=counters), "undo", (event,), player.seat, reverts=entry.n)
    return event


def _is_same_but_for_notes(one: Fight, other: Fight) -> bool:
    """Whether only notes and rolls came between two fights. A roll may change who `passed` and `failed`."""

    def bare(fight: Fight) -> Fight:
        return replace(
            fight,
            latest=Latest(),
            sheets={key: replace(sheet, note="") for key, sheet in fight.sheets.items()},
            zones={key: replace(zone, note="") for key, zone in fight.zones.items()},
        )

    return bare(one) == bare(other)
