"""The rows of a review that say where it has got to."""

from tracker.core.words import Line, count
from tracker.ui.draw.bars import whose_turn
from tracker.ui.draw.text import joined, shorten, spread, tinted
from tracker.ui.playhead import Playhead


def status(head: Playhead, columns: int) -> Line:
    replay = head.replay
    fights = replay.last.setup.number
    left = [
        [("Review", "heading")],
        [(f"Fight {head.chapter.number} of {fights}", "")] if fights > 1 else [],
        [(head.fight.progress(), "")],
        whose_turn(head.fight),
        [(head.chapter.title, "strong")],
    ]
    right = [
        [(f"as {replay.seat.name}", "heading")] if replay.seat else [],
        [("damaged", "error")] if replay.fault else [],
        [(f"entry {head.at} of {len(replay)} ", "")],
    ]
    return tinted(spread([(" ", ""), *joined(left, " · ")], [(" ", ""), *joined(right, " · ")], columns), "bar")


def entry_row(head: Playhead, seconds: float, columns: int, *, is_playing: bool) -> Line:
    parts: list[Line] = [[(f" {'Playing' if is_playing else 'Paused'}, {seconds:g} s an entry", "muted")]]
    if head.at in head.replay.undone:
        parts.append([("undone later", "warning")])
    entry = head.replay.entries[head.at - 1] if head.at else None
    if entry and entry.line:
        parts.append([(f"{entry.seat or 'GM'} typed ", "muted"), (entry.line, "")])
    return shorten(joined(parts, " · "), columns)


def filter_note(head: Playhead) -> str:
    """Says what the log is filtered by, or nothing if it is not."""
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
    return f"{count(len(head.entries), 'entry', 'entries')}: {', '.join(parts)}" if parts else ""
