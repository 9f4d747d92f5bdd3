"""The rows of a review that say where it has got to."""

from tracker.core.words import Line, count
from tracker.ui.draw.bars import whose_turn
from tracker.ui.draw.review import timeline
from tracker.ui.draw.text import joined, shorten, spread, tinted
from tracker.ui.playhead import BasePlayhead


def position(head: BasePlayhead) -> str:
    return f"entry {head.at}" if head.length is None else f"entry {head.at} of {head.length}"


def status(head: BasePlayhead, columns: int) -> Line:
    replay = head.replay
    fights, (number, title) = replay.last.setup.number, head.number_and_title
    left = [
        [("Review", "heading")],
        [(f"Fight {number} of {fights}", "")] if fights > 1 else [],
        [(head.fight.progress(), "")],
        whose_turn(head.fight),
        [(title, "strong")] if title else [],
    ]
    right = [
        [(f"as {replay.seat.name}", "heading")] if replay.seat else [],
        [("damaged", "error")] if replay.fault else [],
        [(f"{position(head)} ", "")],
    ]
    return tinted(spread([(" ", ""), *joined(left, " · ")], [(" ", ""), *joined(right, " · ")], columns), "bar")


def timeline_rows(head: BasePlayhead, columns: int, *, is_key_waiting: bool) -> list[Line]:
    """Until the log has been read, the track has no rounds or fights, and under it is how far the reading has got."""
    if head.length is None:
        rows = [[("─" * columns, "frame")]]
    else:
        rows = timeline(head.rounds, head.at, head.length, columns, head.chapters)
    if head.share_read is None:
        return rows
    if head.replay.fault:
        return [rows[0], shorten([(head.replay.fault, "error")], columns)]
    note = [(f"Reading the log: {min(head.share_read, 0.99):.0%}", "muted")]
    if is_key_waiting:
        note.append((" · Your last key is waiting for it. Another key cancels", "warning"))
    return [rows[0], shorten(note, columns)]


def entry_row(head: BasePlayhead, seconds: float, columns: int, *, is_playing: bool) -> Line:
    parts: list[Line] = [[(f" {'Playing' if is_playing else 'Paused'}, {seconds:g} s an entry", "muted")]]
    if head.at in (head.replay.undone or ()):
        parts.append([("undone later", "warning")])
    entry = head.entry
    if entry and entry.line:
        parts.append([(f"{entry.seat or 'GM'} typed ", "muted"), (entry.line, "")])
    return shorten(joined(parts, " · "), columns)


def log_note(head: BasePlayhead) -> str:
    """Says what the log is filtered by, or what it cannot show yet."""
    filter, parts = head.filter, []
    if filter.words:
        parts.append(f'"{filter.words}"')
    if filter.who:
        who = head.fight.combatants.get(filter.who) or head.replay.last.combatants.get(filter.who)
        parts.append(who.name if who else "one combatant")
    if filter.kind:
        parts.append(filter.kind)
    if filter.hides_undone:
        parts.append("undone hidden")
    if not parts:
        return "undone entries not marked yet" if head.replay.undone is None else ""
    found = "still reading" if head.is_partial else count(len(head.entries), "entry", "entries")
    return f"{found}: {', '.join(parts)}"
