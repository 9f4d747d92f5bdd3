"""The zone graph as inline SVG. Its links take the same routes as on the screen."""

from collections.abc import Container

from tracker.core.fight import Fight, Id, Link
from tracker.core.zones.exits import is_stand_in, with_exits
from tracker.export.markup import ViewBox, circle, polygon, polyline, svg, text
from tracker.ui.draw.lighting import zone_light
from tracker.ui.draw.view import badge
from tracker.ui.draw.zones.boxes import arrow
from tracker.ui.draw.zones.lattice import CELL, Path, routed

LINE_HEIGHT, BOX_WIDTH, GUTTER = 17, 132, 36
MOST_CHARACTERS = 19
STUB_RADIUS = 15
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


def _box_rows(fight: Fight, drawn_links: Container[Id]) -> dict[Id, list[Row]]:
    """Lists each zone's name, traits and occupants, and any of its links that a plain line does not fully show."""
    rows: dict[Id, list[Row]] = {}
    for key, zone in fight.zones.items():
        rows[key] = [(zone.name, "name")]
        if note := FOG_NOTES.get(zone_light(fight, key)):
            rows[key].append((note, "muted"))
        if zone.traits:
            rows[key].append((", ".join(zone.traits), "muted"))
    for who in fight.roster():
        if who.zone:
            symbol, _ = badge(who)
            feature = fight.feature_of(who)
            inside = f" ({feature.name})" if feature else ""
            inside += ", unseen" if who.unseen else ""
            rows[who.zone].append((f"{symbol} {who.name}{inside}", "gone" if who.defeated else who.side))
    for link in fight.links.values():
        if link.id not in drawn_links or link.one_way or _kinds(link):
            for key in (link.start, link.end):
                rows[key].append(_link_row(fight, link, key))
    return rows


def _top_left(column: int, row: int, box_height: int) -> complex:
    return complex(column * (BOX_WIDTH + GUTTER), row * (box_height + GUTTER))


def _link_points(path: Path, box_height: int) -> list[complex]:
    """Places a path of the lattice. The points of each cell are spread evenly over its box and its gutters."""
    xs = (BOX_WIDTH / 4, BOX_WIDTH / 2, BOX_WIDTH * 3 / 4, BOX_WIDTH + GUTTER / 3, BOX_WIDTH + GUTTER * 2 / 3)
    ys = (box_height / 3, box_height * 2 / 3, box_height + GUTTER / 3, box_height + GUTTER * 2 / 3)
    return [
        _top_left(x // CELL[0], y // CELL[1], box_height) + complex(xs[x % CELL[0]], ys[y % CELL[1]]) for x, y in path
    ]


def _box(corners: list[complex], rows: list[Row], *, is_in_sight: bool) -> list[str]:
    parts = [polygon(corners, "box" if is_in_sight else "box out-of-sight")]
    for number, (words, classes) in enumerate(rows, 1):
        if len(words) > MOST_CHARACTERS:
            words = words[: MOST_CHARACTERS - 1] + "…"
        parts.append(text(corners[0] + complex(7, LINE_HEIGHT * number), words, classes))
    return parts


def _stub(name: str, centre: complex) -> list[str]:
    return [circle(centre, STUB_RADIUS, "box"), text(centre + 4j, name, "name mid")]


def zone_map(fight: Fight) -> str:
    """Draws the links, and then the boxes over their ends. Every box is as tall as the fullest one."""
    fight = with_exits(fight)
    spots = {key: zone.spot for key, zone in fight.zones.items()}
    ends = tuple((key, spots[link.start], spots[link.end]) for key, link in fight.links.items())
    paths = routed(frozenset(spots.values()), ends)
    rows = _box_rows(fight, paths)
    height = LINE_HEIGHT * max(2, *map(len, rows.values())) + 10
    outline = (0, BOX_WIDTH, complex(BOX_WIDTH, height), complex(0, height))
    parts: list[str] = []
    covered: list[complex] = []
    for key, path in paths.items():
        points = _link_points(path, height)
        parts.append(polyline(points, _link_classes(fight.links[key])))
        covered += points
    for key, (column, row) in spots.items():
        corners = [_top_left(column, row, height) + offset for offset in outline]
        if is_stand_in(key):
            centre = sum(corners) / len(corners)
            if way := paths.get(-key):
                centre = _link_points(way, height)[0 if fight.links[-key].start == key else -1]
            parts += _stub(fight.zones[key].name, centre)
            covered += [centre - STUB_RADIUS * (1 + 1j), centre + STUB_RADIUS * (1 + 1j)]
        else:
            parts += _box(corners, rows[key], is_in_sight=zone_light(fight, key) == "in sight")
            covered += corners
    return svg("The zones", ViewBox.around(covered, 4), parts)
