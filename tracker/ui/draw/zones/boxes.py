"""What is written in a zone's box."""

from collections.abc import Sequence
from functools import lru_cache

from tracker.core.fight import Combatant, Id, Link, Zone
from tracker.core.game import Bearing
from tracker.core.names import COPY
from tracker.core.words import GLUE, Line
from tracker.ui.draw.text import joined, shorten, spread, width, wrap
from tracker.ui.draw.view import View, badge, name_role, shown_name

UNSEEN = "∅"
SHUT, BLIND, SECRET, GAP = "▓", "≈", "?", "╌"
MOST_ROWS_OF_NAMES = 4


def distance(view: View, zone: Zone, bearing: Bearing | None) -> Line:
    if bearing is None or view.selected is None:
        return []
    unseen = [] if bearing.in_sight else [(UNSEEN, "muted")]
    if view.selected.zone == zone.id:
        return [*unseen, ("here", "here")]
    if bearing.links is None:
        return [*unseen, ("no way", "muted")]
    if bearing.passes_enemies:
        return [*unseen, (f"{bearing.links} {bearing.pace}!", "warning")]
    role = "near" if bearing.pace else "muted"
    return [*unseen, (f"{bearing.links} {bearing.pace}".rstrip(), role)]


def names(people: Sequence[Combatant], active: Id | None, selected: Id | None) -> Line:
    """Copies in a row share their name: `Brigand 1 2 3`. The gap before whoever has the turn is a `>`."""
    line: Line = []
    stem = None
    for who in people:
        copy = None if who.secret else COPY.fullmatch(who.name)
        is_active = who.id == active
        name = copy[2] if copy and copy[1] == stem else shown_name(who).replace(" ", GLUE)
        role = name_role(who) + " active" * is_active + " selected" * (who.id == selected)
        line += [(" ", ""), *[(">", "heading")] * is_active, (name + "†" * who.defeated, role)]
        stem = copy[1] if copy else None
    return line


def _sides(people: Sequence[Combatant]) -> list[list[Combatant]]:
    sides: dict[str, list[Combatant]] = {"@": [], "+": [], "-": [], "!": [], "#": []}
    for who in people:
        sides[badge(who)[0]].append(who)
    return [side for side in sides.values() if side]


def _marked(view: View, people: Sequence[Combatant]) -> tuple[Id | None, Id | None]:
    """Which of them has the turn, and which is selected."""
    keys, active, selected = (
        {who.id for who in people},
        view.fight.turns.active,
        view.selected.id if view.selected else None,
    )
    return active if active in keys else None, selected if selected in keys else None


def by_side(view: View, people: Sequence[Combatant]) -> list[Line]:
    return [[badge(side[0]), *names(side, *_marked(view, side))] for side in _sides(people)]


def _crowd(view: View, people: Sequence[Combatant], columns: int, indent: int = 0) -> list[Line]:
    return _wrapped_crowd(tuple(people), *_marked(view, people), columns, indent)


@lru_cache(maxsize=256)
def _wrapped_crowd(
    people: tuple[Combatant, ...], active: Id | None, selected: Id | None, columns: int, indent: int
) -> list[Line]:
    """Cached, since a turn changes only a box or two."""
    rows: list[Line] = []
    for side in _sides(people):
        lines = wrap([(" " * indent, ""), badge(side[0]), *names(side, active, selected)], columns, indent + 2)
        if len(lines) > MOST_ROWS_OF_NAMES:
            lines[MOST_ROWS_OF_NAMES - 1 :] = [[(f"{'':{indent}}  {len(side)} in all", "muted")]]
        rows += lines
    return rows


def named_link(view: View, zone: Zone, link: Link) -> Line:
    """A link in words, for where it is not drawn."""
    arrow = "↔" if not link.one_way else "→" if link.start == zone.id else "←"
    marks = (SHUT if link.shut else BLIND * link.blind) + GAP * link.gap + SECRET * link.secret
    return [(f"{arrow}{marks} ", "link"), (view.fight.zones[link.beyond(zone.id)].name, "link")]


def title(zone: Zone) -> Line:
    return [(shown_name(zone), "secret" if zone.secret else "strong")]


def _fitted(zone: Zone, columns: int) -> Line:
    """A number at the end is what tells one corridor from the next, so that is kept."""
    ((name, role),) = line = title(zone)
    stem, _, number = name.rpartition(" ")
    if width(line) > columns > len(number) + 1 and number[:1].isdigit():
        return [*shorten([(stem, role)], columns - len(number)), (number, role)]
    return shorten(line, columns)


def contents(
    view: View, zone: Zone, people: Sequence[Combatant], bearing: Bearing | None, columns: int, *, compact: bool
) -> list[Line]:
    """A compact box has traits only where there is a line to spare, and no line for a feature."""
    tags, name, away = view.game.map_rules.tags, title(zone), distance(view, zone, bearing)
    traits = [(", ".join(words), "trait")] if (words := tags(view.fight, zone)) else []
    features = view.fight.features_of(zone.id)
    if width(name + away) < columns or not away:
        rows = [spread(_fitted(zone, columns), away, columns)]
    elif traits and width(traits + away) < columns:
        rows, traits = [_fitted(zone, columns), spread(traits, away, columns)], []
    else:
        rows = [_fitted(zone, columns), spread([], away, columns)]
    if compact:
        rows += _crowd(view, people, columns)
        notes = joined([[("▪" * len(features), "feature")] * bool(features), traits], " ")
        return rows + [shorten(notes, columns)] * bool(notes and len(rows) < 2)
    rows += wrap(traits, columns) if traits else []
    rows += _crowd(view, [who for who in people if who.feature is None], columns)
    for feature in features:
        heading = [(f"▪ {shown_name(feature)}", "feature")]
        benefits = [(" " + ", ".join(tags(view.fight, feature)), "trait")]
        rows.append(shorten(heading + benefits * (width(heading + benefits) <= columns), columns))
        rows += _crowd(view, [who for who in people if who.feature == feature.id], columns, indent=2)
    return rows
