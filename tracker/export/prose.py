"""The exports for reading as text: Markdown and plain text."""

import re

from tracker.core.event import Event
from tracker.core.house_rules import LEGEND
from tracker.core.words import plain, printable
from tracker.export.titles import save_fault, subtitle, title_of
from tracker.review.chapters import Chapter, chapter_at, covered
from tracker.review.parts import parts_of, restarts_in, with_part
from tracker.review.replay import Replay
from tracker.review.statistics import statistics
from tracker.review.summary import FightSummary, summary
from tracker.review.tables import harm_table, table_of
from tracker.review.wording import round_name
from tracker.store.format import Entry
from tracker.table.preparation import without_set_up
from tracker.transcript import headline, told
from tracker.ui.draw.review import evening_rows, strength_rows

MARKUP = re.compile(r"[\\`*_\[\]<>|~&$#@]|(?<=\w):(?=//|\w+:)|(?<=www)\.")
"""Matches Markdown's markup, and what a wiki or a chat would turn into a link, an emoji, a mention or a formula."""


def _escaped(text: str) -> str:
    return MARKUP.sub(r"\\\g<0>", printable(text))


def _markdown_span(text: str, role: str) -> str:
    if role == "faces":
        return f"`{text}`"
    return f"**{_escaped(text)}**" if role == "turn" else _escaped(text)


def _markdown_event(event: Event) -> str:
    line = "".join(_markdown_span(text, role) for text, role in headline(event, {}))
    return f"{line} ({_escaped(event.working)})" if event.working else line


def _add_heading(lines: list[str], heading: str, level: int) -> None:
    """Appends a Markdown heading, with one blank line on each side."""
    if lines[-1]:
        lines.append("")
    lines += [f"{'#' * level} {_escaped(heading)}", ""]


def _markdown_table(table: list[list[str]]) -> list[str]:
    headings, *rows = table
    alignments = ["---", *("--:" for _ in headings[1:])]
    escaped = [headings, alignments, *([_escaped(cell) for cell in row] for row in rows)]
    return [f"| {' | '.join(row)} |" for row in escaped]


def _markdown_summary(found: FightSummary) -> list[str]:
    lines = [f"**{_escaped(found.outcome.text)}**", ""]
    if found.harm:
        lines += [*_markdown_table(harm_table(found.harm, found.chapter.game)), ""]
    for point in found.turning_points:
        when = found.with_part(round_name(point.round), point.entry)
        lines.append(f"- {when} ({point.entry}). {_escaped(point.text)}")
    return lines


def _is_for_another_game(replay: Replay, chapter: Chapter, entry: Entry) -> bool:
    """A new save begins in the default game, which is no news once another has been chosen."""
    if any(event.topic != "setup" for event in entry.events):
        return False
    return replay.save.fight_at(replay.source(entry.n)).setup.game != chapter.game.name


def _add_fight(lines: list[str], replay: Replay, chapter: Chapter, entries: list[Entry], level: int) -> None:
    """Appends the summary, the rounds and the statistics. The set-up comes last."""
    found = summary(replay, chapter)
    lines += _markdown_summary(found)
    set_up, has_heading = [], False
    for entry in entries:
        play = without_set_up(entry, replay.entries[entry.n - 2].round if entry.n > 1 else 0)
        for event in entry.events:
            is_undone = entry.n in replay.undone
            text = f"~~{_markdown_event(event)}~~ (undone)" if is_undone else _markdown_event(event)
            if event.topic == "fight" or event not in play:
                if not _is_for_another_game(replay, chapter, entry):
                    set_up.append(f"- ({entry.n}) {text}")
            elif event.topic == "round" and not is_undone:
                _add_heading(lines, found.with_part(event.text, entry.n), level)
                has_heading = True
            else:
                if not has_heading:
                    _add_heading(lines, round_name(0), level)
                    has_heading = True
                lines.append(f"- ({entry.n}) {text}")
    _add_heading(lines, "Statistics", level)
    lines += _markdown_table(table_of(found.statistics, chapter.game))
    if strength := found.statistics.strength:
        lines += ["", "```", *(plain(row).rstrip() for row in strength_rows(strength, 60)), "```"]
    if set_up:
        _add_heading(lines, "Setting up", level)
        lines += set_up


def as_markdown(replay: Replay, entries: list[Entry]) -> str:
    fights = covered(replay)
    lines = [f"# {_escaped(title_of(fights))}", "", _escaped(subtitle(replay, fights)), ""]
    for chapter in fights:
        if fights[1:]:
            _add_heading(lines, chapter.heading, 2)
        _add_fight(lines, replay, chapter, [each for each in entries if chapter.holds(each.n)], 3 if fights[1:] else 2)
    lines += ["", _escaped(LEGEND)]
    if replay.fault:
        lines += ["", _escaped(save_fault(replay))]
    return "\n".join(lines) + "\n"


def as_text(replay: Replay, entries: list[Entry]) -> str:
    fights = covered(replay)
    lines = [title_of(fights), subtitle(replay, fights), LEGEND, ""]
    number = None
    restarts = {chapter.number: restarts_in(parts_of(replay, chapter)) for chapter in fights}
    for entry in entries:
        chapter = chapter_at(fights, entry.n)
        if fights[1:] and chapter.number != number:
            number = chapter.number
            lines += ["", f"==== {chapter.heading} ====", ""]
        for event in entry.events:
            if entry.n in replay.undone:
                lines.append(f"{entry.n:>4}  [undone] {told(event)}")
            elif event.topic == "round":
                lines += ["", f"== {with_part(event.text, restarts[chapter.number], entry.n)} =="]
            else:
                lines.append(f"{entry.n:>4}  {told(event)}")
    lines += ["", *(plain(row).rstrip() for row in evening_rows(statistics(replay), replay.games, 100))]
    if replay.fault:
        lines += ["", save_fault(replay)]
    return "\n".join(map(printable, lines)) + "\n"
