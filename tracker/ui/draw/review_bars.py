"""The rows of a review that say where it has got to."""

from tracker.core.words import Line, count
from tracker.review.wording import fight_title
from tracker.ui.draw.bars import whose_turn
from tracker.ui.draw.review import timeline
from tracker.ui.draw.text import joined, shorten, spread, tinted
from tracker.ui.playhead import PartialPlayhead, Playhead


def position(head: Playhead | PartialPlayhead) -> str:
    length = len(head.replay) if isinstance(head, Playhead) else head.replay.length
    return f"entry {head.at}" if length is None else f"entry {head.at} of {length}"


def _number_and_title(head: Playhead | PartialPlayhead) -> tuple[int, str]:
    """A fight goes by the title that it ended with. Until the log has been read, only the last fight's is known."""
    if isinstance(head, Playhead):
        return head.chapter.number, head.chapter.title
    number, last = head.fight.setup.number, head.replay.last.setup
    return number, fight_title(last, head.replay.games[last.game]) if number == last.number else ""


def status(head: Playhead | PartialPlayhead, columns: int) -> Line:
    replay = head.replay
    fights, (number, title) = replay.last.setup.number, _number_and_title(head)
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


def timeline_rows(head: Playhead | PartialPlayhead, columns: int, *, is_key_waiting: bool) -> list[Line]:
    """Until the log has been read, the track has no rounds or fights, and under it is how far the reading has got."""
    if isinstance(head, Playhead):
        return timeline(head.rounds, head.at, len(head.replay), columns, head.chapters)
    replay = head.replay
    track = timeline([], head.at, replay.length, columns)[0] if replay.length else [("─" * columns, "frame")]
    if replay.fault:
        return [track, shorten([(replay.fault, "error")], columns)]
    note = [(f"Reading the log: {min(replay.share_read, 0.99):.0%}", "muted")]
    if is_key_waiting:
        note.append((" · Your last key is waiting for it. Another key cancels", "warning"))
    return [track, shorten(note, columns)]


def entry_row(head: Playhead | PartialPlayhead, seconds: float, columns: int, *, is_playing: bool) -> Line:
    parts: list[Line] = [[(f" {'Playing' if is_playing else 'Paused'}, {seconds:g} s an entry", "muted")]]
    if head.at in (head.replay.undone or ()):
        parts.append([("undone later", "warning")])
    entry = head.entry
    if entry and entry.line:
        parts.append([(f"{entry.seat or 'GM'} typed ", "muted"), (entry.line, "")])
    return shorten(joined(parts, " · "), columns)


def log_note(head: Playhead | PartialPlayhead) -> str:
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
    found = count(len(head.entries), "entry", "entries") if isinstance(head, Playhead) else "still reading"
    return f"{found}: {', '.join(parts)}"
