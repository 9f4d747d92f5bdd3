"""Keeps two layouts of the zone map: the GM's, and the players', which is laid out without the secret zones.

With one layout, the gap that a secret zone leaves would give it away.
"""

from collections.abc import Mapping, Sequence
from itertools import groupby

from msgspec import Struct

from tracker.core.commands.step import Step
from tracker.core.fight import Fight
from tracker.core.house_rules import FOG_OF_WAR
from tracker.core.map import Link, Spot, Zone
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.core.zones import layout
from tracker.core.zones.arranging import arranged


class Drawing(Struct, frozen=True):
    """One of the two layouts."""

    has_secrets: bool
    """True for the GM's drawing, and false for the players'."""

    def shows(self, item: Zone | Link) -> bool:
        return self.has_secrets or not item.secret

    def spots(self, fight: Fight) -> dict[Id, Spot]:
        """Returns the column and row of each zone that is in this drawing."""
        if self.has_secrets:
            return {key: zone.spot for key, zone in fight.zones.items()}
        return {key: zone.open_spot for key, zone in fight.zones.items() if zone.open_spot}

    def links(self, fight: Fight) -> list[Link]:
        drawn = self.spots(fight)
        shown = (link for link in fight.links.values() if self.shows(link))
        return [link for link in shown if link.start in drawn and link.end in drawn]

    def move(self, step: Step, spots: Mapping[Id, Spot]) -> None:
        for key, spot in spots.items():
            zone = step.fight.zones[key]
            step.put(replace(zone, spot=spot) if self.has_secrets else replace(zone, open_spot=spot))


GM = Drawing(has_secrets=True)
PLAYERS = Drawing(has_secrets=False)
DRAWINGS = (GM, PLAYERS)


def is_shown_to_players(fight: Fight) -> bool:
    """Whether players would see a box move. Under fog, each stays where it was when they first saw it."""
    return FOG_OF_WAR.of(fight) == "off" and bool(PLAYERS.spots(fight))


def follow_secrecy(step: Step, zone: Zone) -> None:
    """Takes a secret zone out of the players' drawing, or puts a revealed one into it beside a neighbour."""
    if zone.secret:
        step.change(zone, open_spot=None)
    elif zone.open_spot is None:
        links = (link for link in step.fight.links.values() if zone.id in (link.start, link.end) and not link.secret)
        neighbours = [link.beyond(zone.id) for link in links]
        PLAYERS.move(step, {zone.id: layout.beside(PLAYERS.spots(step.fight), neighbours)})


def lay_out_chain(step: Step, chain: Sequence[Zone], *, secret: bool) -> None:
    """Lines up the zones of a chain that is about to be linked. Those that are pinned or already linked stay put."""
    for drawing in (GM,) if secret else DRAWINGS:
        for is_shown, run in groupby(chain, drawing.shows):
            zones = list(run)
            if is_shown and len(zones) > 1:
                linked = {key for link in drawing.links(step.fight) for key in (link.start, link.end)}
                movable = {zone.id for zone in zones if not (zone.pinned or zone.id in linked)}
                fixed = {key: spot for key, spot in drawing.spots(step.fight).items() if key not in movable}
                drawing.move(step, layout.chained(fixed, [zone.id for zone in zones]))


def shift(step: Step, zone: Zone, by: Spot) -> None:
    """Moves a zone's box in both drawings. It trades places with any box that is already there."""
    for drawing in DRAWINGS:
        spots = drawing.spots(step.fight)
        if old := spots.get(zone.id):
            new = (old[0] + by[0], old[1] + by[1])
            drawing.move(step, {key: old for key, spot in spots.items() if spot == new} | {zone.id: new})


def lay_out_afresh(step: Step) -> None:
    """Chooses a new spot for every box in both drawings."""
    for drawing in DRAWINGS:
        neighbours: dict[Id, list[Id]] = {key: [] for key in drawing.spots(step.fight)}
        for link in drawing.links(step.fight):
            neighbours[link.start].append(link.end)
            neighbours[link.end].append(link.start)
        if neighbours:
            drawing.move(step, arranged(neighbours))
