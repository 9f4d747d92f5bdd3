"""The scene when there is no map to draw: the fight as it has been told."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from tracker.core.combatant import Combatant
from tracker.core.copies import stem
from tracker.core.effects import details
from tracker.core.state import Id
from tracker.core.words import Line, quote
from tracker.ui.draw.names import MarkedNames, NameRow, by_side, listed, sides, text_rows
from tracker.ui.draw.states import is_hurt
from tracker.ui.draw.text import fit, joined, paragraphs, width, wrap
from tracker.ui.draw.view import View, badge
from tracker.ui.keys.keymap import DEFAULT_KEYMAP, Keymap

SIDE_NAMES = {"pc": "Party", "ally": "Allies", "foe": "Foes", "event": "Events", "object": "Objects"}
LABEL = 9
"""The width of the headings in the left margin."""
ROOM_FOR_LABELS = 44
"""In a narrower pane, each heading has a row to itself."""


def story_rows(view: View, columns: int, height: int, keymap: Keymap = DEFAULT_KEYMAP) -> list[NameRow]:
    """Shows how the sides stand, and all that has been said of places, attacks, distances, areas and effects.

    Each kind of combatant has a row to itself if the whole then fits in `height` rows.
    """
    if not view.fight.combatants:
        return [] if view.player else text_rows(paragraphs(_set_up_hints(view, keymap), columns))
    if len({stem(who.name) for who in view.fight.combatants.values()}) < height:
        rows = _sections(view, columns, is_roomy=True)
        if len(rows) <= height:
            return rows
    return _sections(view, columns, is_roomy=False)


def _sections(view: View, columns: int, *, is_roomy: bool) -> list[NameRow]:
    marks, margin = MarkedNames.of(view), LABEL if columns >= ROOM_FOR_LABELS else 1
    room = max(columns - margin, 4)
    sections = {
        "Sides": _sides(view, marks, room, is_roomy=is_roomy),
        "Fighting": _fighting(view, marks, room),
        "Areas": _areas(view, marks, room),
        "Apart": _distances(view, room),
        "Effects": _effects(view, marks, room),
    }
    rows: list[NameRow] = []
    for heading, section in sections.items():
        for at, row in enumerate(section):
            label = [(heading, "muted")] if at == 0 else []
            if label and margin < LABEL:
                rows.append(NameRow(label))
                label = []
            names = tuple((range(span.start + margin, span.stop + margin), key) for span, key in row.names)
            rows.append(NameRow(fit(label, margin) + row.line, names))
    return rows


def _standing(view: View, side: Sequence[Combatant]) -> Line:
    """Counts those who still stand, how many of them are hurt, and the defeated."""
    standing = [who for who in side if not who.defeated]
    counts = (
        (len(standing), "standing", ""),
        (sum(is_hurt(view, who) for who in standing), "hurt", "wounded"),
        (len(side) - len(standing), "defeated", "muted"),
    )
    return joined(([(f"{number} {word}", role)] for number, word, role in counts if number), ", ")


def _sides(view: View, marks: MarkedNames, columns: int, *, is_roomy: bool) -> Iterator[NameRow]:
    """Heads each side with how it stands, and lists its members by where they are, the defeated last."""
    for side in sides(view.fight.roster()):
        first = side[0]
        heading = [badge(first), (f" {SIDE_NAMES[first.kind or first.side]}  ", "strong")]
        yield from text_rows(wrap(heading if first.kind else heading + _standing(view, side), columns, 2))
        groups: dict[tuple[str, bool, str], list[Combatant]] = defaultdict(list)
        for who in sorted(side, key=lambda who: who.defeated):
            kind = stem(who.name) if is_roomy and not who.defeated else ""
            groups[who.whereabouts, who.defeated, kind].append(who)
        for (place, _, _), people in groups.items():
            *rows, last = listed(NameRow([(" ", "")]), people, marks, columns, 2, commas=True)
            yield from rows
            yield from _followed_by(last, [(f"· {place}", "trait")] if place else [], columns)


def _followed_by(row: NameRow, note: Line, columns: int) -> list[NameRow]:
    """Puts a note at the end of a row, or beneath it if it does not fit."""
    if width(row.line + note) < columns or not note:
        return [row.extended([(" ", ""), *note])]
    return [row, *text_rows(wrap([("    ", ""), *note], columns, 4))]


def _people(view: View, keys: Sequence[Id]) -> list[Combatant]:
    return [view.fight.combatants[key] for key in keys if key in view.fight.combatants]


def _named(before: Line, people: Sequence[Combatant], marks: MarkedNames, columns: int) -> list[NameRow]:
    """Sets out some words and then some names."""
    *rows, last = text_rows(wrap(before, columns, 2))
    return rows + listed(last, people, marks, columns, 2, commas=True)


def _fighting(view: View, marks: MarkedNames, columns: int) -> Iterator[NameRow]:
    yield from text_rows(paragraphs(view.game.scene(view.fight), columns))
    # A player's own character may be the target of someone hidden, so only the GM has this row.
    if not view.player and (targets := _people(view, view.fight.latest.targets)):
        yield from _named([("Under attack:", "warning")], targets, marks, columns)


def _areas(view: View, marks: MarkedNames, columns: int) -> Iterator[NameRow]:
    for area in view.fight.declared.values():
        by = view.fight.combatants.get(area.by or 0)
        line = [(area.name, "warning"), (f" is declared by {by.name}" if by else " is declared", "muted")]
        if not view.player:
            line += [(": ", "muted"), (f"resolve {quote(area.name)}", "")]
        yield from text_rows(wrap(line, columns, 2))
        yield from by_side(_people(view, [key for key, _ in area.occupants]), marks, columns, 2)


def _distances(view: View, columns: int) -> Iterator[NameRow]:
    """Lists what was said of distances. Those who are as far from the same combatant share a row."""
    alike: dict[tuple[Id, str, bool], list[Id]] = defaultdict(list)
    for said in view.fight.apart.values():
        alike[said.pair[0], said.words, said.far].append(said.pair[1])
    unmarked = MarkedNames(frozenset(), None)
    for (key, words, is_far), others in alike.items():
        *rows, last = listed(NameRow([]), _people(view, [key]), unmarked, columns, 2)
        *more, last = listed(last.extended([(" –", "muted")]), _people(view, others), unmarked, columns, 2, commas=True)
        note = [(words, "strong"), (", out of range" if is_far else "", "warning")]
        yield from rows + more + _followed_by(last.extended([(":", "muted")]), note, columns)


def _effects(view: View, marks: MarkedNames, columns: int) -> Iterator[NameRow]:
    for effect in view.fight.effects.values():
        if bearers := _people(view, effect.bearers):
            *rows, last = _named([(effect.shown_label, "effect"), (" on", "muted")], bearers, marks, columns)
            yield from rows + _followed_by(last, [(f"· {details(view.fight, effect)}", "muted")], columns)


def _set_up_hints(view: View, keymap: Keymap) -> list[Line]:
    fight, commands = view.fight, view.game.commands
    lines: list[Line] = []
    if fight.setup.mode == "story":
        lines.append([("No map: ", "muted"), ("apart", ""), (" says how far two are from each other.", "muted")])
    if fight.zones or fight.grid:
        return [*lines, [("Back to the map: ", "muted"), ("mode zones" if fight.zones else "mode grid", "")]]
    link = commands["link"]
    return [
        *lines,
        [("For zones, press ", "muted"), (keymap.verb(link), "key"), (": ", "muted"), (link.examples[0], "")],
        [("For squares or hexes: ", "muted"), (commands["grid"].examples[0], "")],
    ]
