"""Markdown and plain text."""

import re

from tracker.core.event import Event
from tracker.core.words import plain, printable
from tracker.review.replay import Replay
from tracker.review.statistics import statistics, table_of
from tracker.store.format import Entry
from tracker.transcript import headline, told
from tracker.ui.draw.review import statistics_rows, strength_rows

MARKUP = re.compile(r"[\\`*_\[\]<>|~&$#@]|(?<=\w):(?=//|\w+:)|(?<=www)\.")
"""With what a wiki or a chat would turn into a link, an emoji, a mention or a formula."""


def subtitle(replay: Replay) -> str:
    seen = f"as {replay.seat.name} saw it" if replay.seat else ""
    day = replay.entries[0].time[:10] if replay.entries else ""
    return " · ".join(filter(None, [replay.game.title, day, replay.last.progress(), seen]))


def damage(replay: Replay) -> str:
    """Without the path, since an export is for passing on."""
    return replay.fault.replace(replay.save.name, "The save")


def _escaped(text: str) -> str:
    return MARKUP.sub(r"\\\g<0>", printable(text))


def _markdown(event: Event) -> str:
    marks = {"faces": "`{}`", "turn": "**{}**"}
    spans = headline(event, {})
    line = "".join(
        marks[role].format(text if role == "faces" else _escaped(text)) if role in marks else _escaped(text)
        for text, role in spans
    )
    return line + (f" ({_escaped(event.working)})" if event.working else "")


def as_markdown(replay: Replay, entries: list[Entry]) -> str:
    lines = [f"# {_escaped(replay.title)}", "", _escaped(subtitle(replay)), ""]
    for entry in entries:
        is_undone = entry.n in replay.undone
        for event in entry.events:
            if event.topic == "round" and not is_undone:
                lines += [""] * bool(lines[-1]) + [f"## {_escaped(event.text)}", ""]
            else:
                lines.append(
                    f"- ({entry.n}) " + (f"~~{_markdown(event)}~~ (undone)" if is_undone else _markdown(event))
                )
    headings, *rows = table_of(found := statistics(replay), replay.game)
    lines += [""] * bool(lines[-1]) + ["## Statistics", ""]
    lines += [
        "| " + " | ".join(row) + " |"
        for row in (headings, ["---", *["--:"] * len(headings[1:])], *(map(_escaped, row) for row in rows))
    ]
    if found.strength:
        lines += ["", "```", *(plain(row).rstrip() for row in strength_rows(found.strength, 60)), "```"]
    return "\n".join([*lines, *(["", _escaped(damage(replay))] if replay.fault else [])]) + "\n"


def as_text(replay: Replay, entries: list[Entry]) -> str:
    lines = [replay.title, subtitle(replay), ""]
    for entry in entries:
        is_undone = entry.n in replay.undone
        for event in entry.events:
            if event.topic == "round" and not is_undone:
                lines += ["", f"== {event.text} =="]
            else:
                lines.append(f"{entry.n:>4}  {'[undone] ' * is_undone}{told(event)}")
    lines += ["", *(plain(row).rstrip() for row in statistics_rows(statistics(replay), replay.game, 100))]
    return "\n".join(map(printable, [*lines, *(["", damage(replay)] if replay.fault else [])])) + "\n"
