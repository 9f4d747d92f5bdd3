"""The initiative list: one row for each combatant, or for a folded squad."""

from collections.abc import Container, Sequence

from msgspec import Struct
from rich.cells import cell_len

from tracker.core.caching import remembering_equal
from tracker.core.combatant import Combatant
from tracker.core.labels import labels
from tracker.core.spelling import COPY
from tracker.core.state import Id
from tracker.core.words import Line, Span, listing, plain
from tracker.ui.draw.grid.tokens import token_role
from tracker.ui.draw.states import squad_gauge, squad_place, squad_states, states
from tracker.ui.draw.text import fit, shorten, width
from tracker.ui.draw.view import View, badge, name_role, shown_name, squad_name
from tracker.ui.initiative_rows import DefeatedRow, InitiativeRow, SquadRow, initiative_rows
from tracker.ui.keys.keymap import Keymap

LONG_NAME = 24
"""Up to this width a name is cut only after all else has gone. The rest of a longer one gives way to the gauge."""
WIDEST_PLACE, NARROWEST_PLACE = 14, 6
NARROWEST_STATES = 4
EFFECT_MARK = "*"
"""Stands for effects that there is no room to name."""
INVITATION_ROWS = 8


class _Parts(Struct, frozen=True):
    """The parts of a row, before they are fitted. Those that have two forms have the full one first."""

    name: Span
    gauges: tuple[Line, Line] = ([], [])
    place: Span = ("", "")
    states: tuple[Line, Line] = ([], [])
    before_name: str = ""
    """A fold marker, or a member's indent."""
    number: str = ""
    """The end of a copy's name, which is kept when the rest is cut."""
    has_effects: bool = False

    @property
    def name_width(self) -> int:
        return len(self.before_name) + cell_len(self.name[0])


def rows_wanted(view: View) -> int:
    """Returns how many rows, inside its border, the list needs to show the living and a row for the defeated."""
    return len(initiative_rows(view.fight, view.unfolded, 0)) or INVITATION_ROWS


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


def _marker(row: SquadRow | DefeatedRow) -> str:
    return "▼ " if row.is_unfolded else "▶ "


def _combatant(view: View, who: Combatant, acting: Container[Id]) -> _Parts:
    fight = view.fight
    gauge = view.game.shown_gauge(fight, who)
    marked, place = _with_changes(view, who, gauge, fight.position(who) or "")
    full_states, number = states(fight, who), ""
    if copy := COPY.fullmatch(who.name):
        number = f"{copy[2]})" if who.secret else copy[2]
    return _Parts(
        (shown_name(who), f"{name_role(who)} active" if who.id in acting else name_role(who)),
        (marked, view.game.shown_gauge(fight, who, is_brief=True)),
        place,
        (full_states, states(fight, who, is_brief=True) if full_states else []),
        "  " if fight.squad_of(who) else "",
        number,
        has_effects=bool(fight.effects_of(who)) and not who.defeated,
    )


def _squad(view: View, row: SquadRow, acting: Container[Id]) -> _Parts:
    standing = row.standing
    role = name_role((standing or row.members)[0])
    name = squad_name(view.fight, row.squad), f"{role} active" if _is_acting(row, acting) else role
    tally = [(f"{len(standing)} of {len(row.members)}", "")]
    if row.is_unfolded:
        return _Parts(name, (tally, tally), before_name=_marker(row))
    gauge, effects = [*squad_gauge(view, row.members), (" ", ""), *tally], squad_states(view.fight, standing)
    place = squad_place(view.fight, standing), "muted"
    return _Parts(name, (gauge, tally), place, (effects, effects), _marker(row), has_effects=bool(effects))


def _parts(view: View, row: InitiativeRow, acting: Container[Id]) -> _Parts:
    if isinstance(row, Combatant):
        return _combatant(view, row, acting)
    if isinstance(row, SquadRow):
        return _squad(view, row, acting)
    return _Parts((f"{len(row.members)} defeated", "muted"), before_name=_marker(row))


def _is_acting(row: InitiativeRow, acting: Container[Id]) -> bool:
    return row.id in acting if isinstance(row, Combatant) else any(who.id in acting for who in row.members)


def _margins(view: View, shown: Sequence[InitiativeRow], acting: Container[Id]) -> list[Line]:
    """Draws what comes before each name, all of one width: the turn's mark, the initiative, the side and the token."""
    fight = view.fight
    leaders = [row if isinstance(row, Combatant) else row.members[0] for row in shown]
    inits = ["" if who.init is None else str(who.init) for who in leaders]
    init_width = max(map(len, inits), default=0)
    tokens = labels(fight) if fight.setup.mode == "grid" else {}
    length = init_width + 4 + max((cell_len(tokens.get(who.id, "")) for who in leaders), default=0)
    margins = []
    for row, who, init in zip(shown, leaders, inits, strict=True):
        margin: Line = []
        if not isinstance(row, DefeatedRow):
            is_acting = _is_acting(row, acting)
            has_acted = fight.turns.running and who.had_turn == fight.turns.round and not is_acting
            margin.append((">" if is_acting else " ", "heading"))
            margin += [(f"{init:>{init_width}} ", "muted" if has_acted else "strong"), badge(who)]
        if row.id in tokens:
            margin.append((tokens[row.id], token_role(who)))
        margins.append(fit(margin, length))
    return margins


def marker_column(view: View, shown: Sequence[InitiativeRow]) -> int:
    """Returns the column in which the fold markers of those rows are drawn."""
    return width(_margins(view, shown, ())[0])


def _name(parts: _Parts, length: int) -> Line:
    line = [(parts.before_name, "key"), parts.name]
    if parts.number and parts.name_width > length > len(parts.before_name + parts.number) + 3:
        return [*shorten(line, length - len(parts.number)), (parts.number, parts.name[1])]
    return fit(line, length)


def _place_and_states(parts: _Parts, place_width: int, room: int) -> Line:
    """The map also says where they are, so a place gives way to effects, which only this list shows for all."""
    full, brief = parts.states
    effects = full if width(full) + place_width < room else brief
    own_width = min(place_width, room - width(effects) - 1 if effects else room)
    line: Line = []
    if own_width > 0 and own_width >= min(cell_len(parts.place[0]), NARROWEST_PLACE):
        line += [(" ", ""), *fit([parts.place], own_width)]
    elif width(full) <= room:
        effects = full
    if effects and room >= min(width(effects), NARROWEST_STATES):
        line += [(" ", ""), *shorten(effects, room)]
    return line


def _crowded(parts: _Parts, name_width: int, room: int) -> Line:
    """Draws a row whose effects do not fit. They take the room of the gauge's bar, and then of the name's padding."""
    gauge = [(" ", ""), *parts.gauges[1]] if parts.gauges[1] else []
    full, brief = parts.states
    if name_width + width(gauge) + 1 + width(brief) > room:
        name_width = min(name_width, parts.name_width)
    left = room - name_width - width(gauge) - 1
    if left >= NARROWEST_STATES:
        return [*_name(parts, name_width), *gauge, (" ", ""), *(full if width(full) <= left else shorten(brief, left))]
    if left < 0 and name_width + left < min(name_width, LONG_NAME) // 2 + 1:
        gauge = []
    name_width = min(name_width, room - width(gauge) - len(EFFECT_MARK))
    return [*_name(parts, name_width), (EFFECT_MARK, "effect"), *gauge]


def _who_fell(view: View, row: DefeatedRow, room: int) -> Line:
    """Names the defeated. The selected one comes first, since the sheet and the keys are for them."""
    if row.is_unfolded or room < NARROWEST_PLACE:
        return []
    members = sorted(row.members, key=lambda who: not view.selected or who.id != view.selected.id)
    return [(" ", ""), *shorten([(listing(map(shown_name, members)), "muted")], room)]


@remembering_equal
def rows(view: View, shown: Sequence[InitiativeRow], columns: int) -> list[Line]:
    """Draws the rows in columns. A narrow list loses places, then the gauges' bars, then effects' names."""
    if not shown:
        return []
    acting = {view.fight.turns.active or 0, *(who.id for who in view.fight.acting)}
    margins, all_parts = _margins(view, shown, acting), [_parts(view, row, acting) for row in shown]
    room = max(columns - width(margins[0]), 1)
    longest = max(parts.name_width for parts in all_parts)
    full_width, brief_width = (max(width(parts.gauges[form]) for parts in all_parts) for form in (0, 1))
    is_brief = min(longest, LONG_NAME) + 1 + full_width > room
    gauge_width = brief_width if is_brief else full_width
    name_width = min(longest, max(room - gauge_width - 1, 0))
    place_width = min(max(cell_len(parts.place[0]) for parts in all_parts), WIDEST_PLACE)
    lines = []
    for row, margin, parts in zip(shown, margins, all_parts, strict=True):
        own_width = max(name_width, min(parts.name_width, LONG_NAME, room))
        line, left = [*margin, *_name(parts, own_width)], room - own_width - 1
        gauge = parts.gauges[1] if is_brief else parts.gauges[0]
        if isinstance(row, DefeatedRow):
            line += _who_fell(view, row, left)
        elif parts.has_effects and gauge_width + 1 + width(parts.states[1]) > left:
            line = [*margin, *_crowded(parts, own_width, room)]
        elif width(gauge) <= left:
            line += [(" ", ""), *fit(gauge, min(gauge_width, left))]
            line += _place_and_states(parts, place_width, left - gauge_width - 1)
        lines.append(line)
    return lines


def invitation(view: View, keymap: Keymap) -> list[Line]:
    """Tells the GM how to fill an empty list."""
    add = view.game.commands["add"]
    lines: list[Line] = [
        [("Nobody is here yet. Press ", "muted"), (keymap.verb(add), "key"), (" to add:", "muted")],
        [],
    ]
    return lines + [[(example, "")] for example in add.examples]
