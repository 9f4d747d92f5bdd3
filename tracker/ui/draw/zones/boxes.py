"""What is written in a zone's box."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from tracker.core.caching import remembering_latest
from tracker.core.combatant import Combatant
from tracker.core.fight import Fight
from tracker.core.game import Bearing
from tracker.core.map import Feature, Link, Zone
from tracker.core.state import Id
from tracker.core.words import GLUE, Line
from tracker.core.zones.exits import is_stand_in
from tracker.ui.draw.lighting import zone_light
from tracker.ui.draw.names import DEFEATED, MarkedNames, NameRow, by_side, text_rows
from tracker.ui.draw.text import shorten, spread, width, wrap
from tracker.ui.draw.view import REMEMBERED, UNSEEN, View, shown_name
from tracker.ui.draw.zones.exits import STUB

OUT_OF_SIGHT = "∅"
PAST_ENEMIES = "!"
UNDRAWN = "↔"
"""Marks a link that goes both ways and could not be drawn."""
SHUT, BLIND, SECRET, GAP = "▓", "≈", "?", "╌"
BOX_ROLES = {"in sight": "box", "remembered": "remembered", "dark": "never-seen"}
USUAL_DISTANCE = 6
"""The width that is kept for a distance, such as `1 walk`."""


def distance(view: View, zone: Zone, bearing: Bearing | None) -> Line:
    """Says how far a zone is from the selected combatant, and whether it is out of their sight."""
    if bearing is None or view.selected is None:
        return []
    unseen = [] if bearing.in_sight else [(OUT_OF_SIGHT, "muted")]
    if view.selected.zone == zone.id:
        return [*unseen, ("here", "here")]
    if bearing.links is None:
        return [*unseen, ("no way", "muted")]
    if bearing.passes_enemies:
        return [*unseen, (f"{bearing.links} {bearing.pace}{PAST_ENEMIES}", "warning")]
    role = "near" if bearing.pace else "muted"
    return [*unseen, (f"{bearing.links} {bearing.pace}".rstrip(), role)]


def fog_mark(fight: Fight, zone: Zone) -> str:
    """Returns the mark before the name of a zone that the party cannot see. A secret one has its brackets."""
    light = zone_light(fight, zone.id)
    if light == "in sight" or zone.secret or is_stand_in(zone.id):
        return ""
    return REMEMBERED if light == "remembered" else UNSEEN


def fog_marks(fight: Fight, zone: Zone, people: Sequence[Combatant]) -> set[str]:
    """Returns the marks that the fog puts on a zone and on those in it."""
    marks = {STUB if is_stand_in(zone.id) else fog_mark(fight, zone)}
    return marks | {UNSEEN} if any(who.unseen for who in people) else marks


def marks_in_box(view: View, zone: Zone, people: Sequence[Combatant]) -> set[str]:
    """Returns the marks that a box has beside its distance and its names."""
    marks = fog_marks(view.fight, zone, people)
    if any(who.defeated for who in people):
        marks.add(DEFEATED)
    if view.selected and not is_stand_in(zone.id) and (bearing := bearings(view).get(zone.id)):
        if not bearing.in_sight:
            marks.add(OUT_OF_SIGHT)
        if bearing.passes_enemies and bearing.links is not None and view.selected.zone != zone.id:
            marks.add(PAST_ENEMIES)
    return marks


def arrow(link: Link, zone: Id) -> str:
    """Shows which way a link can be taken, as seen from the zone at one of its ends."""
    if not link.one_way:
        return UNDRAWN
    return "→" if link.start == zone else "←"


def link_marks(link: Link) -> list[str]:
    """Returns the symbols for a link's kind."""
    kinds = ((SHUT, link.shut), (BLIND, link.blind and not link.shut), (GAP, link.gap), (SECRET, link.secret))
    return [mark for mark, applies in kinds if applies]


def named_link(view: View, zone: Zone, link: Link) -> Line:
    """Describes a link that is not drawn: an arrow, the symbols for its kind, and the zone that it leads to."""
    symbols = arrow(link, zone.id) + "".join(link_marks(link))
    return [(f"{symbols} ", "link"), (view.fight.zones[link.beyond(zone.id)].name, "link")]


def title(fight: Fight, zone: Zone) -> Line:
    if mark := fog_mark(fight, zone):
        return [(mark + zone.name, "muted")]
    return [(shown_name(zone), "secret" if zone.secret else "strong")]


def short_title(line: Line, columns: int) -> Line:
    """Shortens a zone's title. A number at the end is kept, since it tells one corridor from the next."""
    name, role = line[0]
    stem, _, number = name.rpartition(" ")
    if width(line) > columns > len(number) + 1 and number[:1].isdigit():
        return [*shorten([(stem, role)], columns - len(number)), (number, role)]
    return shorten(line, columns)


def _heading(whole: Line, away: Line, traits: Line, columns: int) -> list[Line]:
    """Sets out a zone's title, distance and traits. The distance keeps its row whoever is selected, if it can."""
    name = short_title(whole, columns)
    if not away or width(whole) + max(width(away), USUAL_DISTANCE) < columns:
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
    view: View,
    zone: Zone,
    people: Sequence[Combatant],
    marks: MarkedNames,
    columns: int,
    *,
    benefits: bool,
    indent: int = 0,
) -> list[NameRow]:
    """Lists those in the open, and then each feature with those who are inside it.

    Without `benefits`, a feature has its benefits only if they fit on its row.
    """
    rows = [*by_side([who for who in people if who.feature is None], marks, columns, indent)]
    for feature in view.fight.features_of(zone.id):
        line = feature_line(view, feature, benefits=True)
        if not benefits and indent + width(line) > columns:
            line = feature_line(view, feature, benefits=False)
        rows += text_rows(wrap([(" " * indent, ""), *line] if indent else line, columns, indent + 2))
        rows += by_side([who for who in people if who.feature == feature.id], marks, columns, indent + 2)
    return rows


def heading(view: View, zone: Zone, bearing: Bearing | None, columns: int) -> list[NameRow]:
    """Returns the first rows of a zone's box."""
    return text_rows(_heading(title(view.fight, zone), distance(view, zone, bearing), traits_of(view, zone), columns))


@remembering_latest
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
    if view.selected and view.selected.zone == zone.id:
        return "here"
    return BOX_ROLES[zone_light(view.fight, zone.id)]
