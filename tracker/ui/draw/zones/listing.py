"""The zones as a list, nearest first."""

from collections import defaultdict
from collections.abc import Iterator

from tracker.core.map import Link
from tracker.core.state import Id
from tracker.core.zones.exits import is_stand_in
from tracker.ui.draw.names import MarkedNames, NameRow, text_rows
from tracker.ui.draw.text import joined, spread, tinted, width, wrap
from tracker.ui.draw.view import View
from tracker.ui.draw.zones import boxes

FAR = 10**6
ROOM_FOR_LINKS = 48


def by_distance(view: View, columns: int, first: Id | None = None) -> Iterator[tuple[Id, NameRow]]:
    """Yields each row with the zone that it is about: the zone `first`, and then the nearest."""
    fight, bearings = view.fight, boxes.bearings(view)
    people, marks = boxes.people_by_zone(fight), MarkedNames.of(view)
    away = {key: bearing.links for key, bearing in bearings.items() if bearing.links is not None}
    links: dict[Id, list[Link]] = defaultdict(list)
    for link in fight.links.values():
        links[link.start].append(link)
        links[link.end].append(link)
    for zone in sorted(fight.zones.values(), key=lambda zone: (zone.id != first, away.get(zone.id, FAR))):
        is_lit = zone.id in view.highlight.route + view.highlight.zones
        title = boxes.title(fight, zone)
        name = [("» ", "lit"), *tinted(title, "lit")] if is_lit else title
        distance = [(" ", ""), *boxes.distance(view, zone, bearings.get(zone.id))]
        is_stub = is_stand_in(zone.id)
        about = boxes.named_link(view, zone, fight.links[-zone.id]) if is_stub else boxes.traits_of(view, zone)
        top, *rest = wrap(joined([name, about], " "), columns - width(distance), 2)
        top = spread(top, distance, columns)
        rows = text_rows([tinted(top, "selected") if zone == view.zone else top, *rest])
        rows += boxes.occupants(view, zone, people[zone.id], marks, columns, benefits=True, indent=2)
        is_in_focus = zone == view.zone or (view.selected and view.selected.zone == zone.id)
        if links[zone.id] and not is_stub and (columns > ROOM_FOR_LINKS or is_in_focus):
            ways = joined((boxes.named_link(view, zone, link) for link in links[zone.id]), "  ")
            rows += text_rows(wrap([("  ", ""), *ways], columns, 4))
        yield from ((zone.id, row) for row in rows)
