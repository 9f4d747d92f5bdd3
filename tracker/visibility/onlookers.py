"""Decides who is told of a change to the map or to a squad: those who can see it."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from tracker.core.event import Event, Site, Topic
from tracker.core.fight import Fight, Seat, Sight, Squad
from tracker.core.grid import memory
from tracker.core.grid.board import TERRAIN, Board, board_of, edge_key
from tracker.core.grid.cells import Cell
from tracker.core.grid.masks import (
    Masks,
    blocks_of,
    columns_that_differ,
    difference,
    holds,
    intersection,
    masks_of,
    masks_of_block,
    union,
)
from tracker.core.grid.shapes import cover
from tracker.core.house_rules import DIAGONAL
from tracker.core.map import Template
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.core.words import listing
from tracker.visibility.map import KnownMap
from tracker.visibility.secrets import hidden, secret_from, viewer_of

CHANGES_TO_A_PLACE: set[Topic] = {"map", "roster", "effect"}
"""An event of these topics is a change to a zone or feature, if that is its first participant."""
AREAS_KEPT = 16
"""A declared area is looked for again in each seat's view after every change."""
ANY_OTHER_SEAT = ""
"""The key in `Event.in_part` for a seat that is made later. It is told what a spectator would be."""


def for_onlookers(events: Iterable[Event], before: Fight, after: Fight) -> Iterator[Event]:
    """Limits each change to the map to the seats that see it, and rewords it for those that see only a part."""
    seats = {seat.name: Onlooker(before, after, seat) for seat in after.seats.values() if not seat.gm}
    seats[ANY_OTHER_SEAT] = Onlooker(before, after, None)
    for event in events:
        zone = _zone_changed(event, before, after)
        if squad := _squad_changed(event, before, after):
            yield _addressed(event, {name: event.text if each.knows(squad) else "" for name, each in seats.items()})
        elif event.secret or not (event.site or zone):
            yield replace(event, site=None) if event.site else event
        else:
            yield _addressed(event, {name: each.wording(event, zone) for name, each in seats.items()})


def as_seen_by(event: Event, seat: str) -> Event | None:
    """Returns the event in the seat's wording, or None if it is only for other seats."""
    if event.only_for and seat not in event.only_for:
        return None
    text = event.in_part.get(seat, event.in_part.get(ANY_OTHER_SEAT))
    return event if text is None else replace(event, text=text)


def _zone_changed(event: Event, before: Fight, after: Fight) -> Id | None:
    """Returns the zone that the event changes, or whose feature it changes."""
    if event.topic not in CHANGES_TO_A_PLACE or not event.about or (event.site and event.site.links):
        return None
    key = event.about[0]
    if feature := after.features.get(key) or before.features.get(key):
        return feature.zone
    return key if key in after.zones or key in before.zones else None


def _squad_changed(event: Event, before: Fight, after: Fight) -> Squad | None:
    """Returns the squad that the event forms, parts or renames."""
    if event.topic != "roster" or event.secret or event.introduces or event.essential or before.squads == after.squads:
        return None
    if not event.listed:
        kept = (squad for key, squad in after.squads.items() if key in before.squads)
        return next((squad for squad in kept if squad.name != before.squads[squad.id].name), None)
    who = after.combatants.get(event.listed[0][0])
    return (after.squad_of(who) or before.squad_of(who)) if who else None


def _addressed(event: Event, wordings: dict[str, str]) -> Event:
    told = {name: text for name, text in wordings.items() if text and (not event.only_for or name in event.only_for)}
    event = replace(event, site=None)
    if any(text != event.text for text in told.values()):
        event = replace(event, in_part=told)
    if len(told) == len(wordings):
        return event
    names = tuple(name for name in told if name != ANY_OTHER_SEAT)
    return replace(event, only_for=names, secret=not names)


class Onlooker:
    """What one seat could see of a change. Under fog, that is what it had in sight either before or after it."""

    def __init__(self, before: Fight, after: Fight, seat: Seat | None) -> None:
        self._before, self._after, self._seat = before, after, seat

    def wording(self, event: Event, zone: Id | None) -> str:
        """Returns what the seat is told of the event, which is empty if it is told nothing."""
        site = event.site or Site()
        if site.is_area:
            return event.text if self.sees_area(site) else ""
        if (zone and not self._sees_any_of(zone)) or not all(self._sees_any_of(*ends) for ends in site.links):
            return site.if_out_of_sight
        if site.sides:
            sides = self._sides_seen(site)
            is_whole, cells = len(sides) == len(site.sides), masks_of(cell for pair in sides for cell in pair)
        else:
            cells = union(map(masks_of_block, site.blocks))
            is_whole = self.seen_among(cells) == cells
        if is_whole:
            return event.text
        seen = self.seen_among(cells)
        return site.heading + listing(block.name for block in blocks_of(seen)) if seen and site.heading else ""

    def sees_area(self, site: Site) -> bool:
        """Whether the seat sees anyone who made the area or is caught in it, or any of the ground that it covers."""
        if site.people and not all(hidden(fight, self._seat).issuperset(site.people) for fight in self._moments):
            return True
        if any(self.sees_zone(key) for key in site.zones if key in self._after.zones):
            return True
        if site.template is None or self._after.grid is None:
            return False
        if self._viewer is None and not self._secret_cells:
            return True
        return bool(self.seen_among(_covered(board_of(self._after), site.template, DIAGONAL.of(self._after))))

    def knows(self, squad: Squad) -> bool:
        concealed = hidden(self._after, self._seat)
        return squad.is_known(lambda key: key not in concealed)

    @cached_property
    def _viewer(self) -> Id | None:
        return viewer_of(self._after, self._seat)

    @cached_property
    def _moments(self) -> tuple[Fight, ...]:
        if self._before is self._after or viewer_of(self._before, self._seat) != self._viewer:
            return (self._after,)
        return self._before, self._after

    def sees_zone(self, zone: Id) -> bool:
        is_secret = self._after.zones[zone].secret and zone in secret_from(self._after, self._seat)
        return not is_secret and self._sees_any_of(zone)

    def _sees_any_of(self, *zones: Id) -> bool:
        """Without fog this always holds, since an event that names a secret place is withheld in any case."""
        if self._viewer is None:
            return True
        sights = (fight.sights.get(self._viewer, Sight()) for fight in self._moments)
        return any(key in sight.zones for sight in sights for key in zones)

    @cached_property
    def _maps(self) -> list[KnownMap]:
        return [KnownMap(fight, hidden(fight, self._seat), self._viewer) for fight in self._moments]

    @cached_property
    def _secret_cells(self) -> Masks:
        """The cells of secret zones, and those that are shown to the seat as something that they are not."""
        fight, secret = self._after, secret_from(self._after, self._seat)
        rooms = [masks_of_block(block) for key, zone in fight.zones.items() if key in secret for block in zone.cells]
        shown = self._maps[-1].terrain if self._viewer is None else fight.terrain
        disguises = {
            y: columns_that_differ(row, fight.terrain.get(y, ""), TERRAIN["floor"])
            for y, row in shown.items()
            if row != fight.terrain.get(y)
        }
        return union([*rooms, disguises])

    def seen_among(self, cells: Masks) -> Masks:
        if not cells:
            return cells
        if self._viewer is not None:
            rows = (memory.some_rows_known_to(fight, self._viewer, cells) for fight in self._moments)
            cells = intersection(cells, union(map(memory.cells_in_sight, rows)))
        return difference(cells, self._secret_cells)

    def _sides_seen(self, site: Site) -> list[tuple[Cell, Cell]]:
        """A thin wall or a door is seen from either side, unless the seat's map leaves it out."""
        seen = self.seen_among(masks_of(cell for pair in site.sides for cell in pair))
        real = {key for fight in self._moments for key in fight.edges}
        left_out = real.difference(*(each.edges for each in self._maps))
        drawn = (pair for pair in site.sides if edge_key(*pair) not in left_out)
        return [(one, other) for one, other in drawn if holds(seen, one) or holds(seen, other)]


@lru_cache(maxsize=AREAS_KEPT)
def _covered(board: Board, template: Template, diagonal: str) -> Masks:
    """Objects are ignored, since a hidden one must make no difference to who is told."""
    return masks_of(cover(board, template, diagonal, contact=False, screens=frozenset()).cells or [template.origin])
