"""The initiative list: one row for each combatant."""

from rich.cells import cell_len

from tracker.core.fight import Combatant, Fight
from tracker.core.labels import labels
from tracker.core.names import COPY
from tracker.core.words import Line, Span, plain
from tracker.ui.draw.grid.tokens import token_role
from tracker.ui.draw.text import fit, joined, shorten, width
from tracker.ui.draw.view import View, badge, name_role, shown_name
from tracker.ui.keys.keymap import Keymap


def _states(fight: Fight, who: Combatant) -> Line:
    states: list[Line] = [[("defeated", "muted")]] if who.defeated else []
    states += [[("delayed", "warning")]] if who.id in fight.turns.delayed else []
    states += [[(f"↑{who.up}", "muted")]] if who.up else []
    for effect in fight.effects_of(who):
        turns = effect.timing.turns if effect.timing else 0
        # After a value, a second bare number would be hard to read.
        left = f" {turns}" if effect.value is None else f" for {turns}"
        states.append([(effect.shown_label + (left if turns else ""), "held" if effect.holder == who.id else "effect")])
    return joined(states, ", ")


def _name(who: Combatant, length: int, role: str) -> Line:
    """A copy keeps its number when its name is cut."""
    name, copy = shown_name(who), COPY.fullmatch(who.name)
    if copy and cell_len(name) > length > len(copy[2]) + 3:
        tail = f"{copy[2]})" if who.secret else copy[2]
        return [*shorten([(name, role)], length - len(tail)), (tail, role)]
    return fit([(name, role)], length)


def _changed(old: Line, new: Line) -> Line:
    """Returns `new`, with the characters that differ from `old` marked."""
    letters = ((letter, role) for text, role in new for letter in text)
    return [
        (letter, role if letter == was else f"{role} changed")
        for (letter, role), was in zip(letters, plain(old).ljust(width(new)), strict=False)
    ]


def _with_changes(view: View, who: Combatant, gauge: Line, place: str) -> tuple[Line, Span]:
    """Returns the gauge and the place. In a review, whatever the entry changed in them is marked."""
    before = view.before
    if not before or who.id not in before.combatants or before.setup.game != view.fight.setup.game:
        return gauge, (place, "muted")
    old = before.combatants[who.id]
    has_moved = (before.position(old) or "") != place
    return _changed(view.game.shown_gauge(before, old), gauge), (place, "changed" if has_moved else "muted")


def rows(view: View, shown: list[Combatant], columns: int) -> list[Line]:
    fight = view.fight
    gauges = [view.game.shown_gauge(fight, who) for who in shown]
    places = [fight.position(who) or "" for who in shown]
    states = [_states(fight, who) for who in shown]
    inits = ["" if who.init is None else str(who.init) for who in shown]
    init_width, gauge_width = max(map(len, inits), default=0), max(map(width, gauges), default=0)
    tokens = labels(fight) if fight.setup.mode == "grid" else {}
    room = columns - init_width - gauge_width - (7 if tokens else 5)
    name_width = min(max((cell_len(shown_name(who)) for who in shown), default=0), max(room - 16, room * 3 // 5))
    room -= name_width + 1
    # The map also says where they are, so a place gives way to effects, which only this list shows for all.
    place_width = min(max(map(cell_len, places), default=0), 14, room)
    lines = []
    for who, gauge, place, state, init in zip(shown, gauges, places, states, inits, strict=True):
        gauge, whereabouts = _with_changes(view, who, gauge, place)
        is_active = who.id == fight.turns.active
        has_acted = fight.turns.running and who.had_turn == fight.turns.round and not is_active
        own_width = min(place_width, room - width(state) - 1) if state else place_width
        where = [*fit([whereabouts], own_width), (" ", "")] if own_width >= min(4, place_width) > 0 else []
        lines.append(
            [
                (">" if is_active else " ", "heading"),
                (f"{init:>{init_width}} ", "muted" if has_acted else "strong"),
                badge(who),
                *([(tokens[who.id], token_role(who))] if tokens else []),
                (" ", ""),
                *_name(who, name_width, f"{name_role(who)} active" if is_active else name_role(who)),
                (" ", ""),
                *fit(gauge, gauge_width),
                (" ", ""),
                *shorten([*where, *state] if state else where[:-1], room),
            ]
        )
    return lines


def invitation(view: View, keymap: Keymap) -> list[Line]:
    """Tells the GM how to fill an empty list."""
    add = view.game.commands["add"]
    lines: list[Line] = [
        [("Nobody is here yet. Press ", "muted"), (keymap.verb(add), "key"), (" to add:", "muted")],
        [],
    ]
    return lines + [[(example, "")] for example in add.examples]
