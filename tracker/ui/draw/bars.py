"""The single rows at the top and bottom of the screen."""

from collections.abc import Iterable

from tracker.clients.client import Client
from tracker.clients.view_as import ViewAsClient
from tracker.core.words import Line, count
from tracker.ui.draw.text import fit, joined, shorten, spread, tinted, width
from tracker.ui.draw.view import View, shown_name


def _company(view: View, client: Client) -> Line:
    """Whose screen this is, who else is here, and whether anything waits."""
    others = [name for name in client.online or () if name != client.name]
    facts: list[Line] = [[(count(len(client.requests), "request"), "heading")]] if client.requests else []
    if client.name:
        facts.append([(f"{client.name}'s eyes" if isinstance(client, ViewAsClient) else client.name, "strong")])
    if others:
        facts.append([(f"{', '.join(others) if len(others) < 4 else len(others)} online", "success")])
    elif client.online is not None and not client.name:
        facts.append([("hosting", "muted")])
    return joined([*facts, [] if view.player else [("saved", "muted")]], " · ")


def status(view: View, client: Client, columns: int) -> Line:
    if client.warning:
        return tinted(fit([(f" {client.warning}", "")], columns), "alarm")
    fight, right = view.fight, [(" ", ""), *_company(view, client), (" ", "")]
    if view.player and fight.active and fight.active.id in view.player.plays:
        call = f" YOUR TURN: {fight.active.name} · {fight.progress()} · {view.game.commands['next'].key} ends it"
        return tinted(spread([(call, "")], right, columns), "banner")
    turn: Line = [(f"{shown_name(fight.active)}'s turn", "turn")] if fight.active else []
    now, room = joined([[(fight.progress(), "heading")], turn], " · "), columns - width(right) - 1
    title = shorten([(fight.setup.title, "strong")], max(12, room - width(now) - 3)) if fight.setup.title else []
    left = joined([title, [(view.game.title, "")], now], " · ")
    if width(left) > room:
        left = joined([title, now], " · ")
    return tinted(spread([(" ", ""), *left], right, columns), "bar")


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
