"""The scene as a list: zones by distance for a small pane, and story mode, which has no map."""

from collections import defaultdict

from tracker.core.fight import Combatant, Id, Link
from tracker.core.words import Line, quote
from tracker.ui.draw.text import joined, paragraphs, spread, tinted
from tracker.ui.draw.view import View, shown_name
from tracker.ui.draw.zones import boxes
from tracker.ui.keys.keymap import DEFAULT_KEYMAP, Keymap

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


def story(view: View, columns: int, keymap: Keymap = DEFAULT_KEYMAP) -> list[Line]:
    """Says who is where when there is no map, and tells the GM how to make one."""
    fight = view.fight
    places: dict[str, list[Combatant]] = defaultdict(list)
    for who in fight.roster():
        places[who.whereabouts].append(who)
    places.pop("", None)
    lines = view.game.scene(fight)
    lines += [joined([[(place, "strong")], *boxes.by_side(view, people)], "  ") for place, people in places.items()]
    for said in fight.apart.values():
        one, other = (fight.combatants[key].name for key in said.pair)
        lines.append([(f"{one} – {other}: ", "muted"), (said.words, "")])
        if said.far:
            lines[-1].append((", out of range", "warning"))
    if view.player:
        return paragraphs(lines, columns)
    if fight.setup.mode == "story":
        lines += [
            [(f"{each.name} is declared: ", "warning"), (f"resolve {quote(each.name)}", "")]
            for each in fight.declared.values()
        ]
        lines.append([("No map: ", "muted"), ("apart", ""), (" says how far two are from each other.", "muted")])
    if fight.zones or fight.grid:
        lines.append([("Back to the map: ", "muted"), ("mode zones" if fight.zones else "mode grid", "")])
    else:
        link = view.game.commands["link"]
        lines.append(
            [("For zones, press ", "muted"), (keymap.verb(link), "key"), (": ", "muted"), (link.examples[0], "")]
        )
        lines.append([("For squares or hexes: ", "muted"), (view.game.commands["grid"].examples[0], "")])
    return paragraphs(lines, columns)
