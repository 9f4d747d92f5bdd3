"""Every zone has two places in the drawing: the GM's, and the players', laid out as if nothing were secret.

With one layout, the gap that a secret zone leaves would give it away.
"""

from collections.abc import Mapping, Sequence
from itertools import groupby

from msgspec import Struct

from tracker.core.commands.step import Step
from tracker.core.fight import Fight, Id, Link, Spot, Zone
from tracker.core.structs import replace
from tracker.core.zones import layout
from tracker.core.zones.arranging import arranged


class Drawing(Struct, frozen=True):
    has_secrets: bool
    """It is the GM's drawing, not the players'."""

    def spots(self, fight: Fight) -> dict[Id, Spot]:
        return {
            key: spot
            for key, zone in fight.zones.items()
            if (spot := zone.spot if self.has_secrets else zone.open_spot)
        }

    def links(self, fight: Fight) -> list[Link]:
        drawn = self.spots(fight)
        shown = (link for link in fight.links.values() if self.has_secrets or not link.secret)
        return [link for link in shown if link.start in drawn and link.end in drawn]

    def move(self, step: Step, spots: Mapping[Id, Spot]) -> None:
        for key, spot in spots.items():
            zone = step.fight.zones[key]
            step.put(replace(zone, spot=spot) if self.has_secrets else replace(zone, open_spot=spot))


PLAYERS = Drawing(has_secrets=False)
DRAWINGS = (Drawing(has_secrets=True), PLAYERS)


def follow_secrecy(step: Step, zone: Zone) -> None:
    """Take a zone out of the players' drawing, or put it in beside a neighbour, as its secrecy now has it."""
    if zone.secret:
        step.change(zone, open_spot=None)
    elif zone.open_spot is None:
        links = (link for link in step.fight.links.values() if zone.id in (link.start, link.end) and not link.secret)
        PLAYERS.move(
            step, {zone.id: layout.beside(PLAYERS.spots(step.fight), [link.beyond(zone.id) for link in links])}
        )


def lay_along(step: Step, chain: Sequence[Zone], *, secret: bool) -> None:
    """Zones that nothing holds in place yet are set out along a chain that is about to be linked."""
    for drawing in DRAWINGS[:1] if secret else DRAWINGS:
        for is_drawn, run in groupby(chain, lambda zone: drawing.has_secrets or not zone.secret):  # noqa: B023
            zones = list(run)
            linked = {key for link in drawing.links(step.fight) for key in (link.start, link.end)}
            loose = {zone.id for zone in zones if not (zone.pinned or zone.id in linked)}
            if is_drawn and len(zones) > 1:
                fixed = {key: spot for key, spot in drawing.spots(step.fight).items() if key not in loose}
                drawing.move(step, layout.chained(fixed, [zone.id for zone in zones]))


def shift(step: Step, zone: Zone, by: Spot) -> None:
    for drawing in DRAWINGS:
        spots = drawing.spots(step.fight)
        if old := spots.get(zone.id):
            new = (old[0] + by[0], old[1] + by[1])
            drawing.move(step, {key: old for key, spot in spots.items() if spot == new} | {zone.id: new})


def lay_afresh(step: Step) -> None:
    for drawing in DRAWINGS:
        neighbours: dict[Id, list[Id]] = {key: [] for key in drawing.spots(step.fight)}
        for link in drawing.links(step.fight):
            neighbours[link.start].append(link.end)
            neighbours[link.end].append(link.start)
        if neighbours:
            drawing.move(step, arranged(neighbours))
