"""The zones as a list, nearest first, for a pane that is too small for the graph."""

from collections import defaultdict

from tracker.core.fight import Id, Link
from tracker.core.words import Line
from tracker.ui.draw.text import joined, paragraphs, spread, tinted
from tracker.ui.draw.view import View, shown_name
from tracker.ui.draw.zones import boxes

FAR = 10**6
ROOM_FOR_LINKS = 48


def by_distance(view: View, columns: int) -> list[tuple[Id, Line]]:
    """Returns each row with the zone that it is about, nearest zone first."""
    fight, rules = view.fight, view.game.map_rules
    bearings = rules.bearings(fight, view.game, view.selected) if view.selected else {}
    away = {key: bearing.links for key, bearing in bearings.items() if bearing.links is not None}
    links: dict[Id, list[Link]] = defaultdict(list)
    for link in fight.links.values():
        links[link.start].append(link)
        links[link.end].append(link)
    rows = []
    for zone in sorted(fight.zones.values(), key=lambda zone: away.get(zone.id, FAR)):
        people, is_lit = fight.occupants(zone.id), zone.id in view.highlight.route + view.highlight.zones
        name = [("» ", "lit"), *tinted(boxes.title(zone), "lit")] if is_lit else boxes.title(zone)
        heading = [*name, (" " + ", ".join(rules.tags(fight, zone)), "trait")]
        lines = [joined(boxes.by_side(view, [who for who in people if who.feature is None]), "  ")]
        for feature in fight.features_of(zone.id):
            inside = boxes.by_side(view, [who for who in people if who.feature == feature.id])
            lines.append(joined([[(f"▪ {shown_name(feature)}", "feature")], *inside], " "))
        if columns > ROOM_FOR_LINKS or zone == view.zone or (view.selected and view.selected.zone == zone.id):
            lines.append(joined((boxes.named_link(view, zone, link) for link in links[zone.id]), "  "))
        first = spread(heading, [(" ", ""), *boxes.distance(view, zone, bearings.get(zone.id))], columns)
        rows.append((zone.id, tinted(first, "selected") if zone == view.zone else first))
        rows += [(zone.id, row) for row in paragraphs(([("  ", ""), *line] for line in lines if line), columns, 4)]
    return rows
