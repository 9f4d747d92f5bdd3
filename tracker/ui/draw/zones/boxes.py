"""What is written in a zone's box."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from tracker.core.caching import remembering_latest
from tracker.core.fight import Combatant, Feature, Fight, Id, Link, Zone
from tracker.core.game import Bearing
from tracker.core.words import GLUE, Line
from tracker.ui.draw.text import shorten, spread, width, wrap
from tracker.ui.draw.view import View, shown_name
from tracker.ui.draw.zones import names
from tracker.ui.draw.zones.names import Marks, Row, by_side, rows_of

UNSEEN = "∅"
DEFEATED = names.DEFEATED
SHUT, BLIND, SECRET, GAP = "▓", "≈", "?", "╌"
USUAL_DISTANCE = 6
"""The width that is kept for a distance, such as `1 walk`."""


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


def short_title(zone: Zone, columns: int) -> Line:
    """Shortens a zone's title. A number at the end is kept, since it tells one corridor from the next."""
    line = title(zone)
    name, role = line[0]
    stem, _, number = name.rpartition(" ")
    if width(line) > columns > len(number) + 1 and number[:1].isdigit():
        return [*shorten([(stem, role)], columns - len(number)), (number, role)]
    return shorten(line, columns)


def _heading(zone: Zone, away: Line, traits: Line, columns: int) -> list[Line]:
    """Sets out a zone's title, distance and traits. The distance keeps its row whoever is selected, if it can."""
    name = short_title(zone, columns)
    if not away or width(title(zone)) + max(width(away), USUAL_DISTANCE) < columns:
        rows = [spread(name, away, columns)]
    elif width(traits) + max(width(away), USUAL_DISTANCE) < columns:
        return [name, spread(traits, away, columns)]
    else:
        rows = [name, spread([], away, columns)]
    return rows + wrap(traits, columns) if traits else rows


def traits_of(view: View, zone: Zone) -> Line:
    tags = view.game.map_rules.tags(view.fight, zone)
    return [(", ".join(tags), "trait")] if tags else []


def feature_line(view: View, feature: Feature, *, benefits: bool) -> Line:
    line = [(f"▪{GLUE}{shown_name(feature)}", "feature")]
    if benefits and (tags := view.game.map_rules.tags(view.fight, feature)):
        line.append((" " + ", ".join(tags), "trait"))
    return line


def occupants(
    view: View, zone: Zone, people: Sequence[Combatant], marks: Marks, columns: int, *, benefits: bool, indent: int = 0
) -> list[Row]:
    """Lists those in the open, and then each feature with those who are inside it.

    Without `benefits`, a feature has its benefits only if they fit on its row.
    """
    rows = [*by_side([who for who in people if who.feature is None], marks, columns, indent)]
    for feature in view.fight.features_of(zone.id):
        line = feature_line(view, feature, benefits=True)
        if not benefits and indent + width(line) > columns:
            line = feature_line(view, feature, benefits=False)
        rows += rows_of(wrap([(" " * indent, ""), *line] if indent else line, columns, indent + 2))
        rows += by_side([who for who in people if who.feature == feature.id], marks, columns, indent + 2)
    return rows


def heading(view: View, zone: Zone, bearing: Bearing | None, columns: int) -> list[Row]:
    """Returns the first rows of a zone's box."""
    return rows_of(_heading(zone, distance(view, zone, bearing), traits_of(view, zone), columns))


def people_by_zone(fight: Fight) -> dict[Id | None, list[Combatant]]:
    people: dict[Id | None, list[Combatant]] = defaultdict(list)
    for who in fight.roster():
        people[who.zone].append(who)
    return people


@remembering_latest
def bearings(view: View) -> dict[Id, Bearing]:
    """It is cached because fitting the map lays it out more than once for one frame."""
    return view.game.map_rules.bearings(view.fight, view.game, view.selected) if view.selected else {}


def link_role(view: View, link: Link) -> str:
    if any({link.start, link.end} == {*leg} for leg in pairwise(view.highlight.route)):
        return "lit"
    if view.zone and view.zone.id in (link.start, link.end):
        return "strong"
    return "secret" if link.secret else "link"


def box_role(view: View, zone: Zone) -> str:
    if zone.id in view.highlight.route or zone.id in view.highlight.zones:
        return "lit"
    if zone == view.zone:
        return "strong"
    return "here" if view.selected and view.selected.zone == zone.id else "box"
