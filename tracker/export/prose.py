"""The exports for reading as text: Markdown and plain text."""

import re

from tracker.core.event import Event
from tracker.core.house_rules import LEGEND
from tracker.core.words import plain, printable
from tracker.review.replay import Replay
from tracker.review.statistics import statistics, table_of
from tracker.store.format import Entry
from tracker.transcript import headline, told
from tracker.ui.draw.review import statistics_rows, strength_rows

MARKUP = re.compile(r"[\\`*_\[\]<>|~&$#@]|(?<=\w):(?=//|\w+:)|(?<=www)\.")
"""Matches Markdown's markup, and what a wiki or a chat would turn into a link, an emoji, a mention or a formula."""


def subtitle(replay: Replay) -> str:
    """Names the game, the day, how far the fight got, and the seat that saw it."""
    seen = f"as {replay.seat.name} saw it" if replay.seat else ""
    day = replay.entries[0].time[:10] if replay.entries else ""
    return " · ".join(filter(None, [replay.game.title, day, replay.last.progress(), seen]))


def damage(replay: Replay) -> str:
    """Without the path, since an export is for passing on."""
    return replay.save.fault_naming("The save")


def _escaped(text: str) -> str:
    return MARKUP.sub(r"\\\g<0>", printable(text))


def _markdown_span(text: str, role: str) -> str:
    if role == "faces":
        return f"`{text}`"
    return f"**{_escaped(text)}**" if role == "turn" else _escaped(text)


def _markdown_event(event: Event) -> str:
    line = "".join(_markdown_span(text, role) for text, role in headline(event, {}))
    return f"{line} ({_escaped(event.working)})" if event.working else line


def _add_heading(lines: list[str], heading: str) -> None:
    """Appends a Markdown heading, with one blank line on each side."""
    if lines[-1]:
        lines.append("")
    lines += [f"## {_escaped(heading)}", ""]


def _markdown_statistics(replay: Replay) -> list[str]:
    found = statistics(replay)
    headings, *rows = table_of(found, replay.game)
    alignments = ["---", *("--:" for _ in headings[1:])]
    table = [headings, alignments, *([_escaped(cell) for cell in row] for row in rows)]
    lines = [f"| {' | '.join(row)} |" for row in table]
    if found.strength:
        lines += ["", "```", *(plain(row).rstrip() for row in strength_rows(found.strength, 60)), "```"]
    return lines


def as_markdown(replay: Replay, entries: list[Entry]) -> str:
    lines = [f"# {_escaped(replay.title)}", "", _escaped(subtitle(replay)), "", _escaped(LEGEND), ""]
    for entry in entries:
        for event in entry.events:
            if entry.n in replay.undone:
                lines.append(f"- ({entry.n}) ~~{_markdown_event(event)}~~ (undone)")
            elif event.topic == "round":
                _add_heading(lines, event.text)
            else:
                lines.append(f"- ({entry.n}) {_markdown_event(event)}")
    _add_heading(lines, "Statistics")
    lines += _markdown_statistics(replay)
    if replay.fault:
        lines += ["", _escaped(damage(replay))]
    return "\n".join(lines) + "\n"


def as_text(replay: Replay, entries: list[Entry]) -> str:
    lines = [replay.title, subtitle(replay), LEGEND, ""]
    for entry in entries:
        for event in entry.events:
            if entry.n in replay.undone:
                lines.append(f"{entry.n:>4}  [undone] {told(event)}")
            elif event.topic == "round":
                lines += ["", f"== {event.text} =="]
            else:
                lines.append(f"{entry.n:>4}  {told(event)}")
    lines += ["", *(plain(row).rstrip() for row in statistics_rows(statistics(replay), replay.game, 100))]
    if replay.fault:
        lines += ["", damage(replay)]
    return "\n".join(map(printable, lines)) + "\n"
