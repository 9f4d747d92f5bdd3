"""The zone graph as inline SVG. Its links take the same routes as on the screen."""

from collections.abc import Container
from itertools import pairwise

from tracker.core.combatant import Combatant
from tracker.core.fight import Fight
from tracker.core.map import Link
from tracker.core.state import Id
from tracker.core.zones.exits import is_stand_in, with_exits
from tracker.export.html.markup import ViewBox, circle, clipped, curve, polyline, rectangle, text
from tracker.export.html.picture import Moment, Picture
from tracker.ui.draw.lighting import zone_light
from tracker.ui.draw.view import badge
from tracker.ui.draw.zones.boxes import arrow
from tracker.ui.draw.zones.lattice import CELL, Path, routed

LINE_HEIGHT, BOX_WIDTH, GUTTER = 18, 150, 40
MOST_CHARACTERS = 19
STUB_RADIUS, ROUNDING, MARGIN = 15, 8, 30
FOG_NOTES = {"remembered": "remembered", "dark": "never seen"}

Row = tuple[str, str]
"""The words on one row of a box, and their CSS classes."""


def _kinds(link: Link) -> list[str]:
    """Lists a link's kinds, apart from being one-way."""
    kinds = {"shut": link.shut, "blind": link.blind, "gap": link.gap, "secret": link.secret}
    return [kind for kind, applies in kinds.items() if applies]


def _link_classes(link: Link) -> str:
    kinds = ["one-way", *_kinds(link)] if link.one_way else _kinds(link)
    return "link " + " ".join(kinds)


def _link_row(fight: Fight, link: Link, zone: Id) -> Row:
    """Describes a link from one of its ends. The arrow shows if it is one-way, so that word is left blank."""
    kinds = ["", *_kinds(link)] if link.one_way else _kinds(link)
    return f"{arrow(link, zone)} {fight.zones[link.beyond(zone)].name} {' '.join(kinds)}", "muted"


def _occupant_row(fight: Fight, who: Combatant, *, is_acting: bool) -> Row:
    symbol, _ = badge(who)
    feature = fight.feature_of(who)
    inside = f" ({feature.name})" if feature else ""
    inside += ", unseen" if who.unseen else ""
    classes = "gone" if who.defeated else who.side
    return (f"▸ {who.name}{inside}", f"{classes} name") if is_acting else (f"{symbol} {who.name}{inside}", classes)


def _box_rows(fight: Fight, drawn_links: Container[Id]) -> tuple[dict[Id, list[Row]], dict[Id, int]]:
    """Lists each zone's name, traits and occupants, and any of its links that a plain line does not fully show.

    It also returns the number of each occupant's row.
    """
    rows: dict[Id, list[Row]] = {}
    for key, zone in fight.zones.items():
        rows[key] = [(zone.name, "name")]
        if note := FOG_NOTES.get(zone_light(fight, key)):
            rows[key].append((note, "muted"))
        if zone.traits:
            rows[key].append((", ".join(zone.traits), "muted"))
    row_numbers = {}
    acting = {who.id for who in fight.acting}
    for who in fight.roster():
        if who.zone:
            rows[who.zone].append(_occupant_row(fight, who, is_acting=who.id in acting))
            row_numbers[who.id] = len(rows[who.zone])
    for link in fight.links.values():
        if link.id not in drawn_links or link.one_way or _kinds(link):
            for key in (link.start, link.end):
                rows[key].append(_link_row(fight, link, key))
    return rows, row_numbers


def _top_left(column: int, row: int, box_height: int) -> complex:
    return complex(column * (BOX_WIDTH + GUTTER), row * (box_height + GUTTER))


def _link_points(path: Path, box_height: int) -> list[complex]:
    """Places a path of the lattice. The points of each cell are spread evenly over its box and its gutters."""
    xs = (BOX_WIDTH / 4, BOX_WIDTH / 2, BOX_WIDTH * 3 / 4, BOX_WIDTH + GUTTER / 3, BOX_WIDTH + GUTTER * 2 / 3)
    ys = (box_height / 3, box_height * 2 / 3, box_height + GUTTER / 3, box_height + GUTTER * 2 / 3)
    return [
        _top_left(x // CELL[0], y // CELL[1], box_height) + complex(xs[x % CELL[0]], ys[y % CELL[1]]) for x, y in path
    ]


def _words(corner: complex, rows: list[Row]) -> str:
    return "".join(
        text(corner + complex(9, LINE_HEIGHT * number), clipped(words, MOST_CHARACTERS), f"{classes} boxed")
        for number, (words, classes) in enumerate(rows, 1)
    )


def _stub(name: str, centre: complex) -> str:
    return circle(centre, STUB_RADIUS, "box") + text(centre + 4j, name, "name mid")


def _attack(start: complex, end: complex) -> str:
    """Joins two rows of boxes, each given by its left end. Within one column the line swings out to the right."""
    if start.real == end.real:
        start, end = start + BOX_WIDTH - 4, end + BOX_WIDTH - 4
        return curve(start, (start + GUTTER, end + GUTTER), end, "attack")
    if start.real < end.real:
        start, pull = start + BOX_WIDTH, GUTTER
    else:
        end, pull = end + BOX_WIDTH, -GUTTER
    # A line that passes other columns sags, or it would seem to strike out a name on the same row.
    sag = 2j * LINE_HEIGHT if abs(end.real - start.real) > GUTTER else 0
    return curve(start, (start + pull + sag, end - pull + sag), end, "attack")


class _Layout:
    """Where the boxes and the links go. Every box is as tall as the fullest one."""

    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        spots = {key: zone.spot for key, zone in fight.zones.items()}
        ends = tuple((key, spots[link.start], spots[link.end]) for key, link in fight.links.items())
        paths = routed(frozenset(spots.values()), ends)
        self.rows, self._row_numbers = _box_rows(fight, paths)
        height = LINE_HEIGHT * max(2, *map(len, self.rows.values())) + 10
        self.size = complex(BOX_WIDTH, height)
        self.corners = {key: _top_left(*spot, height) for key, spot in spots.items()}
        self.links = {key: _link_points(path, height) for key, path in paths.items()}

    def stub_centre(self, zone: Id) -> complex:
        if way := self.links.get(-zone):
            return way[0 if self.fight.links[-zone].start == zone else -1]
        return self.corners[zone] + self.size / 2

    def extent(self, zone: Id) -> list[complex]:
        if is_stand_in(zone):
            return [self.stub_centre(zone) + way * STUB_RADIUS * (1 + 1j) for way in (-1, 1)]
        return [self.corners[zone], self.corners[zone] + self.size]

    def row_of(self, key: Id) -> complex | None:
        """Returns the left end of a combatant's row, if they are on the map."""
        who = self.fight.combatants.get(key)
        if who is None or who.zone is None:
            return None
        return self.corners[who.zone] + (LINE_HEIGHT * self._row_numbers[key] - 4) * 1j

    def way(self, start: Id, end: Id) -> list[complex]:
        """Follows the link between two zones, or goes straight if none is drawn."""
        for key, points in self.links.items():
            link = self.fight.links[key]
            if {link.start, link.end} == {start, end}:
                return points if link.start == start else points[::-1]
        return [self.corners[zone] + self.size / 2 for zone in (start, end)]


def _with_midpoints(points: list[complex]) -> list[complex]:
    """A route has an arrowhead at each of its inner points, so even a straight one needs some."""
    return [points[0], *(at for one, other in pairwise(points) for at in ((one + other) / 2, other))]


def _steps(moment: Moment) -> list[tuple[Id, Id]]:
    """Lists the turn's steps from zone to zone. A move with no marked route is taken as one step."""
    routes = [marks.route for marks in moment.marks if marks.route]
    starts, ends = {route[0] for route in routes}, {route[-1] for route in routes}
    for was, who in moment.as_they_were():
        if was.zone and who.zone and was.zone != who.zone and not (was.zone in starts and who.zone in ends):
            routes.append((was.zone, who.zone))
    return list(dict.fromkeys(step for route in routes for step in pairwise(route)))


def zone_map(moment: Moment) -> Picture:
    """Draws the links and routes, the boxes over their ends, then the areas and attacks, and last the words."""
    fight = with_exits(moment.fight)
    layout = _Layout(fight)
    layers = ["".join(polyline(points, _link_classes(fight.links[key])) for key, points in layout.links.items())]
    busy = {who.zone for who in moment.involved}
    for start, end in _steps(moment):
        if start in fight.zones and end in fight.zones:
            layers.append(polyline(_with_midpoints(layout.way(start, end)), "route"))
            busy |= {start, end}
    for key, corner in layout.corners.items():
        if is_stand_in(key):
            layers.append(_stub(fight.zones[key].name, layout.stub_centre(key)))
        else:
            classes = "box" if zone_light(fight, key) == "in sight" else "box out-of-sight"
            layers.append(rectangle(corner, layout.size, classes, ROUNDING))
    declared = {key for area in fight.declared.values() for key in area.zones}
    struck = {key for marks in moment.marks for key in marks.zones}
    for keys, classes in ((declared, "declared"), (struck, "area")):
        layers += [rectangle(at, layout.size, classes, ROUNDING) for key, at in layout.corners.items() if key in keys]
    for pair in moment.attacks:
        by, target = map(layout.row_of, pair)
        if by is not None and target is not None:
            layers.append(_attack(by, target))
    layers += [_words(corner, layout.rows[key]) for key, corner in layout.corners.items() if not is_stand_in(key)]
    covered = [at for key in fight.zones for at in layout.extent(key)]
    covered += [at for points in layout.links.values() for at in points]
    action = [at for key in fight.zones if key in busy or key in struck for at in layout.extent(key)]
    return Picture("The zones", layers, ViewBox.around(covered, MARGIN), ViewBox.around(action or covered, MARGIN))
