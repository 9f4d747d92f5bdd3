"""The map as a seat knows it, built field by field."""

from collections.abc import Container

from tracker.core.fight import Fight
from tracker.core.grid.memory import as_terrain, edges_known_to, rows_known_to
from tracker.core.map import Feature, KnownPlaces, Link, Spot, Zone
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.core.zones import layout
from tracker.visibility.disguise import disguised
from tracker.visibility.exit_numbers import numbered_exits


class KnownMap:
    def __init__(self, fight: Fight, hidden: Container[Id], viewer: Id | None) -> None:
        """`viewer` is whose memory to draw on, or None if there is no fog."""
        self._exits = numbered_exits(fight, hidden, viewer)
        self.ground: dict[int, str] = {}
        """The rows that say which cells are in sight and which are remembered."""
        if viewer is None:
            self.terrain, self.edges = disguised(fight, (zone for zone in fight.zones.values() if zone.id in hidden))
        else:
            self.ground = rows_known_to(fight, viewer)
            self.terrain, self.edges = as_terrain(self.ground), edges_known_to(fight, viewer)
            fight = _as_remembered(fight, fight.known_places.get(viewer, KnownPlaces()))
        self._fight, self._hidden = fight, hidden
        self.links = {key: _link(link) for key, link in fight.links.items() if self._shows(link)}
        self._neighbours: dict[Id, list[Id]] = {key: [] for key in fight.zones}
        for link in self.links.values():
            self._neighbours[link.start].append(link.end)
            self._neighbours[link.end].append(link.start)
        self.zones = self._zones()
        self.features = {key: self._feature(each) for key, each in fight.features.items() if key not in hidden}

    def _shows(self, link: Link) -> bool:
        return not link.secret and self._knows(link.start) and self._knows(link.end)

    def _knows(self, zone: Id) -> bool:
        return zone in self._fight.zones and zone not in self._hidden

    def _zones(self) -> dict[Id, Zone]:
        known = [zone for zone in self._fight.zones.values() if zone.id not in self._hidden]
        spots = {zone.id: zone.open_spot for zone in known if zone.open_spot}
        for zone in known:
            # A secret zone that only this seat knows of has no spot in the players' drawing.
            if zone.id not in spots:
                spots[zone.id] = layout.beside(spots, self._neighbours[zone.id])
        return {zone.id: self._zone(zone, spots[zone.id]) for zone in known}

    def _zone(self, zone: Zone, spot: Spot) -> Zone:
        toward = tuple(key for key in zone.lanes_toward if key in self._neighbours[zone.id])
        lanes_are_hidden = bool(zone.lanes_toward) and not toward
        return Zone(
            id=zone.id,
            name=zone.name,
            spot=spot,
            traits=tuple(trait for trait in zone.traits if not (trait == "lanes" and lanes_are_hidden)),
            lanes_toward=toward,
            short_sight=zone.short_sight,
            cells=zone.cells,
            exits=tuple(map(_link, self._exits.get(zone.id, ()))),
            never_seen=zone.never_seen,
        )

    def _feature(self, feature: Feature) -> Feature:
        toward = tuple(key for key in feature.vantage_toward if key in self._neighbours[feature.zone])
        vantage_is_hidden = bool(feature.vantage_toward) and not toward
        return Feature(
            id=feature.id,
            name=feature.name,
            zone=feature.zone,
            access=feature.access,
            vantage=feature.vantage and not vantage_is_hidden,
            vantage_toward=toward,
            defensible=feature.defensible,
            fortified=feature.fortified,
            hidden=feature.hidden,
            hindrance=feature.hindrance,
            hard_exit=feature.hard_exit,
            roomy=feature.roomy,
        )


def _as_remembered(fight: Fight, known: KnownPlaces) -> Fight:
    return replace(
        fight,
        zones={zone.id: zone for zone in known.zones},
        links={link.id: link for link in known.links},
        features={each.id: each for each in known.features},
    )


def _link(link: Link) -> Link:
    return Link(
        link.id,
        link.start,
        link.end,
        one_way=link.one_way,
        shut=link.shut,
        blind=link.blind,
        gap=link.gap,
        number=link.number,
    )
