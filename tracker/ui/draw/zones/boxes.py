"""What is written in a zone's box."""

from collections.abc import Sequence
from functools import lru_cache

from tracker.core.fight import Combatant, Feature, Id, Link, Zone
from tracker.core.game import Bearing
from tracker.core.spelling import COPY
from tracker.core.words import GLUE, Line
from tracker.ui.draw.text import joined, shorten, spread, width, wrap
from tracker.ui.draw.view import BADGES, View, badge, name_role, shown_name

UNSEEN = "∅"
DEFEATED = "✗"
SHUT, BLIND, SECRET, GAP = "▓", "≈", "?", "╌"
MOST_ROWS_OF_NAMES = 4


def distance(view: View, zone: Zone, bearing: Bearing | None) -> Line:
    """Says how far a zone is from the selected combatant, and whether it is out of their sight."""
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
    """Lists names, with `>` before whoever has the turn. Copies in a row share their name: `Brigand 1 2 3`."""
    line: Line = []
    stem = None
    for who in people:
        copy = None if who.secret else COPY.fullmatch(who.name)
        name = copy[2] if copy and copy[1] == stem else shown_name(who).replace(" ", GLUE)
        role = name_role(who)
        line.append((" ", ""))
        if who.id == active:
            line.append((">", "heading"))
            role += " active"
        if who.id == selected:
            role += " selected"
        if who.defeated:
            name += DEFEATED
        line.append((name, role))
        stem = copy[1] if copy else None
    return line


def _sides(people: Sequence[Combatant]) -> list[list[Combatant]]:
    """Groups people by kind or side, in the order of the badges."""
    sides: dict[str, list[Combatant]] = {side: [] for side in BADGES}
    for who in people:
        sides[who.kind or who.side].append(who)
    return [side for side in sides.values() if side]


def _active_and_selected(view: View, people: Sequence[Combatant]) -> tuple[Id | None, Id | None]:
    """Returns the ids of whoever has the turn and of whoever is selected. Each is None if not among these people."""
    keys = {who.id for who in people}
    active = view.fight.turns.active
    selected = view.selected.id if view.selected else None
    return active if active in keys else None, selected if selected in keys else None


def by_side(view: View, people: Sequence[Combatant]) -> list[Line]:
    """Returns a line for each side: its badge, and then its members' names."""
    return [[badge(side[0]), *names(side, *_active_and_selected(view, side))] for side in _sides(people)]


def _name_rows(view: View, people: Sequence[Combatant], columns: int, indent: int = 0) -> list[Line]:
    """Lists people by side, wrapped to fit a box. A side with too many names ends with a count."""
    return _cached_name_rows(tuple(people), *_active_and_selected(view, people), columns, indent)


@lru_cache(maxsize=256)
def _cached_name_rows(
    people: tuple[Combatant, ...], active: Id | None, selected: Id | None, columns: int, indent: int
) -> list[Line]:
    """Does the work of `_name_rows`. It is cached because a turn changes only a box or two."""
    rows: list[Line] = []
    for side in _sides(people):
        lines = wrap([(" " * indent, ""), badge(side[0]), *names(side, active, selected)], columns, indent + 2)
        if len(lines) > MOST_ROWS_OF_NAMES:
            lines[MOST_ROWS_OF_NAMES - 1 :] = [[(f"{'':{indent}}  {len(side)} in all", "muted")]]
        rows += lines
    return rows


def arrow(link: Link, zone: Id) -> str:
    """Shows which way a link can be taken, as seen from the zone at one of its ends."""
    if not link.one_way:
        return "↔"
    return "→" if link.start == zone else "←"


def named_link(view: View, zone: Zone, link: Link) -> Line:
    """Describes a link that is not drawn: an arrow, the symbols for its kind, and the zone that it leads to."""
    symbols = arrow(link, zone.id)
    if link.shut:
        symbols += SHUT
    elif link.blind:
        symbols += BLIND
    if link.gap:
        symbols += GAP
    if link.secret:
        symbols += SECRET
    return [(f"{symbols} ", "link"), (view.fight.zones[link.beyond(zone.id)].name, "link")]


def title(zone: Zone) -> Line:
    return [(shown_name(zone), "secret" if zone.secret else "strong")]


def _short_title(zone: Zone, columns: int) -> Line:
    """Shortens a zone's title. A number at the end is kept, since it tells one corridor from the next."""
    line = title(zone)
    name, role = line[0]
    stem, _, number = name.rpartition(" ")
    if width(line) > columns > len(number) + 1 and number[:1].isdigit():
        return [*shorten([(stem, role)], columns - len(number)), (number, role)]
    return shorten(line, columns)


def _heading(zone: Zone, away: Line, traits: Line, columns: int) -> tuple[list[Line], Line]:
    """Returns the rows for a zone's title and its distance, and the traits if they found no place in those rows."""
    name = _short_title(zone, columns)
    if not away or width(title(zone) + away) < columns:
        return [spread(name, away, columns)], traits
    if traits and width(traits + away) < columns:
        return [name, spread(traits, away, columns)], []
    return [name, spread([], away, columns)], traits


def _feature_row(view: View, feature: Feature, columns: int) -> Line:
    """Names a feature, with its benefits if they fit."""
    name = [(f"▪ {shown_name(feature)}", "feature")]
    benefits = [(" " + ", ".join(view.game.map_rules.tags(view.fight, feature)), "trait")]
    return name + benefits if width(name + benefits) <= columns else shorten(name, columns)


def contents(
    view: View, zone: Zone, people: Sequence[Combatant], bearing: Bearing | None, columns: int, *, compact: bool
) -> list[Line]:
    """Returns the rows of text in a zone's box.

    A compact box shows its traits, and a dot for each feature, only if it has a row to spare.
    """
    tags = view.game.map_rules.tags(view.fight, zone)
    traits = [(", ".join(tags), "trait")] if tags else []
    features = view.fight.features_of(zone.id)
    rows, traits = _heading(zone, distance(view, zone, bearing), traits, columns)
    if compact:
        rows += _name_rows(view, people, columns)
        dots = [("▪" * len(features), "feature")] if features else []
        if (dots or traits) and len(rows) < 2:
            rows.append(shorten(joined([dots, traits], " "), columns))
        return rows
    if traits:
        rows += wrap(traits, columns)
    rows += _name_rows(view, [who for who in people if who.feature is None], columns)
    for feature in features:
        rows.append(_feature_row(view, feature, columns))
        rows += _name_rows(view, [who for who in people if who.feature == feature.id], columns, indent=2)
    return rows
