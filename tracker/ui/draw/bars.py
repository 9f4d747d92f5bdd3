"""The single rows at the top and bottom of the screen."""

from collections.abc import Iterable

from tracker.clients.calls import calls_to, waiting_for
from tracker.clients.client import Client
from tracker.clients.view_as import ViewAsClient
from tracker.core.fight import Fight
from tracker.core.words import Line, count
from tracker.ui.draw.text import fit, joined, shorten, spread, tinted, width
from tracker.ui.draw.view import View, own_turn
from tracker.ui.keys.keymap import Keymap

KeyHint = tuple[str, str]
"""A key's label, and a word or two for what it does."""


def _connections(view: View, client: Client) -> Line:
    """Says whose screen this is, who else is online, and how many requests are waiting."""
    others = [name for name in client.online or () if name != client.name]
    facts: list[Line] = [[(count(len(client.requests), "request"), "heading")]] if client.requests else []
    if client.name:
        facts.append([(f"{client.name}'s eyes" if isinstance(client, ViewAsClient) else client.name, "strong")])
    if others:
        facts.append([(f"{', '.join(others) if len(others) < 4 else len(others)} online", "success")])
    elif client.online is not None and not client.name:
        facts.append([("hosting", "muted")])
    return joined([*facts, [] if view.player else [("saved", "muted")]], " · ")


def whose_turn(fight: Fight) -> Line:
    """Says whose turn it is, in brackets if they are hidden from players."""
    if not fight.active:
        return []
    squad = fight.squad_of(fight.active)
    name, people = (squad.name, fight.members_of(squad)) if squad else (fight.active.name, [fight.active])
    text = f"{name}' turn" if squad and name.endswith("s") else f"{name}'s turn"
    return [(f"({text})" if all(who.secret for who in people) else text, "turn")]


def headline(client: Client) -> str:
    """Names the most pressing thing that a seat is called for, for a screen other than the fight."""
    if client.alert:
        return client.alert.headline.upper()
    return next((call.headline.upper() for call in calls_to(client)), "")


def _banner(view: View, client: Client, keymap: Keymap) -> str:
    """Says what waits for a player, and which key answers it."""
    fight, commands = view.fight, view.game.commands
    own = own_turn(fight, view.player)
    waiting = next(waiting_for(fight, view.game, view.player), None) if view.player else None
    if waiting and waiting.hint:
        command = commands[waiting.hint.verb]
        how = f"{'press' if command.key else 'type'} {keymap.verb(command)}"
        call = f"{waiting.headline.upper()}: {waiting.hint.worded(how)}"
    elif client.alert:
        call = f"{client.alert.text} · any key clears this"
    elif own:
        return f"YOUR TURN: {own.name} · {fight.progress()} · {keymap.verb(commands['next'])} ends it"
    else:
        return ""
    return f"YOUR TURN: {own.name} · {call}" if own else call


def status(view: View, client: Client, keymap: Keymap, columns: int) -> Line:
    if client.warning:
        return tinted(fit([(f" {client.warning}", "")], columns), "alarm")
    fight, right = view.fight, [(" ", ""), *_connections(view, client), (" ", "")]
    if call := _banner(view, client, keymap):
        return tinted(spread([(f" {call}", "")], right, columns), "banner")
    turn = whose_turn(view.fight)
    number = [(f"Fight {fight.setup.number}", "heading")] if fight.setup.earlier_fights else []
    now, room = joined([number, [(fight.progress(), "heading")], turn], " · "), columns - width(right) - 1
    title = shorten([(fight.setup.title, "strong")], max(12, room - width(now) - 3)) if fight.setup.title else []
    left = joined([title, [(view.game.title, "")], now], " · ")
    if width(left) > room:
        left = joined([title, now], " · ")
    if width(left) > room:
        left = now
    return tinted(spread([(" ", ""), *left], right, columns), "bar")


def padded(lines: list[Line], rows: int) -> list[Line]:
    """Adds empty rows to make up the number."""
    return lines + [[] for _ in range(rows - len(lines))]


def _spans(hints: Iterable[KeyHint]) -> Line:
    """A hint with no key is left out."""
    return [span for key, label in hints if key for span in ((f" {key}", "key"), (f" {label} ", ""))]


def key_hints(hints: Iterable[KeyHint], columns: int, last: Iterable[KeyHint] = ()) -> Line:
    """Draws as many of `hints` as fit, and then all of `last` at the right."""
    line: Line = []
    ending = _spans(last)
    room = columns - width(ending)
    for hint in hints:
        spans = _spans([hint])
        if width(spans) <= room:
            line += spans
            room -= width(spans)
    return tinted(spread(line, ending, columns), "bar")


def candidates(key: str, words: list[str], chosen: int | None, columns: int, last: Iterable[KeyHint] = ()) -> Line:
    """Draws the completions that `key` goes through, starting late enough to show the chosen one."""
    ending = _spans(last)
    columns -= width(ending)
    line: Line = [(f" {key}", "key"), (" ", "")]
    room, first = columns - width(line) - 2, 0
    while chosen and first < chosen and width([(f" {word} ", "") for word in words[first : chosen + 1]]) > room:
        first += 1
    line += [
        (f" {word} ", "marked" if at == chosen else "") for at, word in enumerate(words[first : first + 60], first)
    ]
    return [(text, f"bar {role}") for text, role in fit(line, columns) + ending]
