"""The map as a seat knows it, built field by field."""

from collections.abc import Container, Iterable

from tracker.core.fight import Edge, Feature, Fight, Id, Link, Spot, Zone
from tracker.core.grid.board import Board, board_of, painted
from tracker.core.grid.cells import Block, Cell
from tracker.core.zones import layout


class KnownMap:
    def __init__(self, fight: Fight, hidden: Container[Id]) -> None:
        self._fight, self._hidden = fight, hidden
        self.links = {key: _link(link) for key, link in fight.links.items() if self._shows(link)}
        self._neighbours: dict[Id, list[Id]] = {key: [] for key in fight.zones}
        for link in self.links.values():
            self._neighbours[link.start].append(link.end)
            self._neighbours[link.end].append(link.start)
        self.zones = self._zones()
        self.features = {key: self._feature(each) for key, each in fight.features.items() if key not in hidden}
        self.terrain, self.edges = self._grid()

    def _shows(self, link: Link) -> bool:
        return not (link.secret or link.start in self._hidden or link.end in self._hidden)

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

    def _grid(self) -> tuple[dict[int, str], dict[int, Edge]]:
        """Unexplored ground, a secret room and a secret passage are shown as rock, and a secret door as a wall."""
        fight = self._fight
        hidden = (zone for zone in fight.zones.values() if zone.cells and zone.id in self._hidden)
        unseen = (zone for zone in hidden if zone.unexplored or _is_walled(board_of(fight), zone.cells[0]))
        rock = [block for zone in unseen for block in zone.cells]
        secret_doors = [edge for edge in fight.edges.values() if edge.secret]
        edges = {key: _edge(edge) for key, edge in fight.edges.items()}
        if not (rock or secret_doors):
            # Passing on the very same objects lets the board that was built from them be used again.
            return fight.terrain, fight.edges if edges == fight.edges else edges
        board = board_of(fight)
        # In a dungeon a door has a cell to itself. Left as floor, it would show as a niche in the wall.
        rock += [Block.square(door.one) for door in secret_doors if _walls_among(board, board.sides(door.one)) == 2]
        mouths = {door.one for door in secret_doors}
        rock += [Block.square(cell) for door in secret_doors for cell in _secret_passage(board, door, mouths)]
        terrain = painted(fight.terrain, rock, "wall")
        known = Board(board.grid, terrain, {})
        return terrain, {key: edge for key, edge in edges.items() if _stands_out(known, edge)}


def _link(link: Link) -> Link:
    return Link(link.id, link.start, link.end, one_way=link.one_way, shut=link.shut, blind=link.blind, gap=link.gap)


def _edge(edge: Edge) -> Edge:
    return Edge(edge.one, edge.other, "wall" if edge.secret else edge.kind)


def _walls_among(board: Board, cells: Iterable[Cell]) -> int:
    return sum(board.at(cell) == "wall" for cell in cells)


def _is_walled(board: Board, room: Block) -> bool:
    """Whether a room is mostly ringed by rock. Rock in the middle of open ground would give a secret away."""
    ring = room.grown(1).rim()
    return 2 * _walls_among(board, ring) > len(ring)


def _secret_passage(board: Board, door: Edge, mouths: Container[Cell]) -> list[Cell]:
    """Lists the cells of the corridor behind a secret door, if it is one cell wide and ends at another such door."""
    cells = [door.other, door.one]
    while True:
        onward = [cell for cell in board.sides(cells[-1]) if cell != cells[-2] and board.at(cell) != "wall"]
        if len(onward) != 1 or onward[0] in cells:
            return []
        cells.append(onward[0])
        if onward[0] in mouths:
            return cells[1:]


def _stands_out(board: Board, edge: Edge) -> bool:
    """A door shows if either side is floor. A thin wall shows only between two floors, as rock would cover it."""
    walls = _walls_among(board, (edge.one, edge.other))
    return walls == 0 if edge.kind == "wall" else walls < 2
