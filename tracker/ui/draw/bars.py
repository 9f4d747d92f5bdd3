"""The single rows at the top and bottom of the screen."""

from collections.abc import Iterable

from tracker.core.words import Line
from tracker.ui.draw.text import fit, joined, shorten, spread, tinted, width
from tracker.ui.draw.view import View, shown_name


def status(view: View, warning: str, columns: int) -> Line:
    if warning:
        return tinted(fit([(f" {warning}", "")], columns), "alarm")
    fight = view.fight
    turn: Line = [(f"{shown_name(fight.active)}'s turn", "turn")] if fight.active else []
    now = joined([[(fight.progress(), "heading")], turn], " · ")
    title = shorten([(fight.setup.title, "strong")], max(12, columns - width(now) - 12)) if fight.setup.title else []
    left = joined([title, [(view.game.title, "")], now], " · ")
    if width(left) > columns - 9:
        left = joined([title, now], " · ")
    return tinted(spread([(" ", ""), *left], [(" saved ", "muted")], columns), "bar")


def _ending(hints: Iterable[tuple[str, str]]) -> Line:
    return [span for key, label in hints for span in ((f" {key}", "key"), (f" {label} ", ""))]


def key_hints(hints: Iterable[tuple[str, str]], columns: int, last: Iterable[tuple[str, str]] = ()) -> Line:
    """As many of `hints` as fit, and always the `last`."""
    line: Line = []
    ending = _ending(last)
    for key, label in hints:
        hint = [(f" {key}", "key"), (f" {label} ", "")]
        if width(line + hint + ending) <= columns:
            line += hint
    return tinted(spread(line, ending, columns), "bar")


def candidates(words: list[str], chosen: int | None, columns: int, last: Iterable[tuple[str, str]] = ()) -> Line:
    ending = _ending(last)
    columns -= width(ending)
    first = 0
    while chosen and first < chosen and width([(f" {word} ", "") for word in words[first : chosen + 1]]) > columns - 7:
        first += 1
    line: Line = [(" Tab", "key"), (" ", "")]
    line += [(f" {word} ", "marked" if at == chosen else "") for at, word in enumerate(words[: first + 60])][first:]
    return [(text, f"bar {role}") for text, role in fit(line, columns) + ending]
