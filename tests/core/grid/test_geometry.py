"""Paths against networkx, and sight and shapes against shapely, on seeded random maps."""

from itertools import combinations, product
from math import cos, hypot, pi, sin, sqrt
from random import Random

import networkx
import pytest
from shapely import LineString, Point, Polygon, box, union_all

from tests.support.gm import GM
from tracker.core.grid.board import board_of
from tracker.core.grid.cells import Cell
from tracker.core.grid.paths import Pathfinder
from tracker.core.grid.sight import Eye, sees

SIZE = 9
CELLS = [Cell(x, y) for x in range(SIZE) for y in range(SIZE)]


class Map:
    """A random map, typed into a fight and kept apart from it as plain sets and shapes."""

    def __init__(self, seed, *, is_hex, walls=0.18, thin=12, game="plain"):
        self.random, self.is_hex, self.gm = Random(seed), is_hex, GM()
        self.gm(f"game {game}; grid {SIZE}x{SIZE} {'hex' if is_hex else ''}")
        self.walls = {cell for cell in CELLS if self.random.random() < walls}
        self.floor = [cell for cell in CELLS if cell not in self.walls]
        self.difficult = set(self.random.sample(self.floor, 15))
        self.sides = [pair for pair in combinations(CELLS, 2) if self.shared(*pair).length]
        self.thin = self.random.sample(self.sides, thin)
        lines = [f"paint wall {cell.name}" for cell in self.walls]
        lines += [f"paint difficult {cell.name}" for cell in self.difficult]
        lines += [f"{self.random.choice(['wall', 'door'])} {one.name} {other.name}" for one, other in self.thin]
        self.gm(";".join(lines))
        self.board = board_of(self.gm.fight)

    def centre(self, cell):
        """Hexes are stretched to whole coordinates, which keeps shapely exact and lines straight."""
        return (2 * cell.x + cell.y % 2, 3 * cell.y) if self.is_hex else (2 * cell.x, 2 * cell.y)

    def tile(self, cell):
        x, y = self.centre(cell)
        corners = (
            [(1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1), (0, -2)]
            if self.is_hex
            else [(1, -1), (1, 1), (-1, 1), (-1, -1)]
        )
        return Polygon([(x + dx, y + dy) for dx, dy in corners])

    def shared(self, one, other):
        return self.tile(one) & self.tile(other) if abs(one.x - other.x) < 2 > abs(one.y - other.y) else Point()

    def graph(self, rule, span=1):
        """A node is a cell, and whether the diagonals so far are odd."""
        solids = [*map(self.tile, self.walls), *(self.shared(*pair) for pair in self.thin)]
        graph = networkx.DiGraph()
        for one, other in product(CELLS, repeat=2):
            border = self.shared(one, other)
            is_diagonal = border.geom_type == "Point"
            if one == other or border.is_empty or (is_diagonal and rule == "none"):
                continue
            before, after = (
                {Cell(at.x + x, at.y + y) for x in range(span) for y in range(span)} for at in (one, other)
            )
            swept = union_all([self.tile(cell) for cell in before | after])
            swept = swept.envelope if is_diagonal else swept
            if not before | after <= set(CELLS) or any(swept.relate_pattern(solid, "T********") for solid in solids):
                continue
            for odd in (0, 1):
                step = {"alternate": 1 + odd, "exact": sqrt(2)}.get(rule, 1) if is_diagonal else 1
                cost = step * (2 if (after - before) & self.difficult else 1)
                graph.add_edge((one, odd), (other, odd ^ is_diagonal), weight=cost)
        return graph

    def is_clear(self, start, end):
        line = LineString([start, end])
        blockers = [*map(self.tile, self.walls), *(self.shared(*pair) for pair in self.thin)]
        touched = [each for each in blockers if line.intersects(each)]
        if any(line.crosses(each) or line.within(each) for each in touched):
            return False

        def side(shape):
            across = (end[0] - start[0]) * (shape.centroid.y - start[1]) - (end[1] - start[1]) * (
                shape.centroid.x - start[0]
            )
            return (across > 0) - (across < 0)

        # What is left only grazes the line. It is stopped where that happens on both sides at one point,
        # or at the two ends of a thin wall that it runs along.
        pairs = ((one, other) for one, other in combinations(touched, 2) if side(one) * side(other) < 0)
        alongside = [each for each in touched if not side(each)]
        return not any(
            (line & one).intersects(line & other)
            or any(wall.intersects(one) and wall.intersects(other) for wall in alongside)
            for one, other in pairs
        )


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("is_hex", "rule", "span"),
    [
        *((is_hex, rule, 1) for is_hex in (False, True) for rule in ("1", "alternate", "exact", "none")),
        (False, "alternate", 2),
    ],
)
def test_path_costs_agree_with_networkx(seed, is_hex, rule, span):
    ground = Map(seed, is_hex=is_hex, **({"walls": 0.05, "thin": 4} if span > 1 else {}))
    graph, walker = ground.graph(rule, span), Pathfinder(ground.board, rule, span)
    ground.gm(f"rule diagonal {rule}")
    for start in ground.random.sample(sorted({cell for cell, _ in graph}), 4):
        costs = {}
        for (cell, _), cost in networkx.single_source_dijkstra_path_length(graph, (start, 0)).items():
            costs[cell] = min(cost, costs.get(cell, cost))
        assert walker.within(start, 5) == pytest.approx(
            {cell: cost for cell, cost in costs.items() if cost <= 5 + 1e-9}
        )
        ground.gm(f"add Pathfinder size={span} at={start.name}")
        who = ground.gm.reply.data["added"][0]
        for end in CELLS:
            assert ground.gm(f'path "{who}" {end.name}')["cost"] == pytest.approx(costs.get(end), abs=0.001)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("is_hex", [False, True])
def test_sight_agrees_with_shapely_and_is_symmetric(seed, is_hex):
    ground = Map(seed, is_hex=is_hex, walls=0.14)
    pairs = list(combinations(ground.floor, 2))
    seen = {(one, other): sees(ground.board, Eye(one), other) for one, other in pairs}
    assert seen == {(one, other): sees(ground.board, Eye(other), one) for one, other in pairs}
    for one, other in ground.random.sample(pairs, 500):
        assert seen[one, other] == ground.is_clear(ground.centre(one), ground.centre(other)), (one.name, other.name)
    assert 0.1 < sum(seen.values()) / len(seen) < 0.9


def true_tile(cell, is_hex):
    if not is_hex:
        return box(cell.x - 0.5, cell.y - 0.5, cell.x + 0.5, cell.y + 0.5)
    x, y = cell.x + cell.y % 2 / 2, cell.y * sqrt(3) / 2
    return Polygon(
        [(x + cos(angle) / sqrt(3), y + sin(angle) / sqrt(3)) for angle in (pi / 6 + n * pi / 3 for n in range(6))]
    )


def ray_figure(shape, home, toward, length):
    middle = home.centroid
    far = hypot(toward.x - middle.x, toward.y - middle.y)
    dx, dy = (toward.x - middle.x) / far, (toward.y - middle.y) / far
    start = (LineString([middle, toward]) & home.exterior).centroid
    near, wide = (0, length / 2) if shape == "cone" else (0.5, 0.5)
    corners = [(0, near), (length, wide), (length, -wide), (0, -near)]
    return start, Polygon([(start.x + dx * on - dy * off, start.y + dy * on + dx * off) for on, off in corners])


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("touch", ["overlap", "contact"])
@pytest.mark.parametrize(("is_hex", "span"), [(False, 1), (False, 2), (True, 1)])
def test_shapes_at_any_angle_agree_with_shapely(seed, touch, is_hex, span):
    ground = Map(seed, is_hex=is_hex, walls=0, thin=0, game="kleptonomicon")
    random, gm, tiles = ground.random, ground.gm, {cell: true_tile(cell, is_hex) for cell in CELLS}
    gm(f"rule touch {touch}; add Ana size={span} at=D4")
    own = {Cell(3 + x, 3 + y) for x in range(span) for y in range(span)}
    for aim in random.sample(sorted(set(CELLS) - own), 40):
        shape, size = random.choice(["cone", "line", "sphere", "cylinder"]), random.randint(1, 6)
        if shape in ("cone", "line"):
            _, figure = ray_figure(shape, union_all([tiles[cell] for cell in own]), tiles[aim].centroid, size)
            inside = {cell for cell in set(CELLS) - own if (figure & tiles[cell]).area > 1e-10}
            touched = {cell for cell in set(CELLS) - own if figure.distance(tiles[cell]) < 1e-7}
        else:
            middle = Point(aim.x - 0.5, aim.y - 0.5) if size % 2 == 0 and not is_hex else tiles[aim].centroid
            inside, touched = (
                {cell for cell in CELLS if middle.distance(tiles[cell]) < size / 2 + way} for way in (-1e-7, 1e-7)
            )
        gm(f"area {shape} by=Ana {'toward' if shape in ('cone', 'line') else 'at'}={aim.name} size={size}u")
        assert gm.reply.highlight.cells == (inside if touch == "overlap" else touched), (shape, aim.name, size)


@pytest.mark.parametrize("seed", range(6))
def test_walls_stop_a_cone_where_shapely_says(seed):
    ground = Map(seed, is_hex=False, thin=0, game="kleptonomicon")
    home = min(ground.floor, key=lambda cell: abs(cell.x - 4) + abs(cell.y - 4))
    ground.gm(f"add Ana at={home.name}")
    # These aims leave the caster's cell at points that floats hold exactly.
    aims = [cell for cell in CELLS if max(abs(cell.x - home.x), abs(cell.y - home.y)) == 4]
    for aim in (cell for cell in aims if abs(cell.x - home.x) != abs(cell.y - home.y)):
        ground.gm(f"area cone by=Ana toward={aim.name} size=6u true")
        whole = ground.gm.reply.highlight.cells
        start = (2 * home.x + (aim.x - home.x) / 4, 2 * home.y + (aim.y - home.y) / 4)
        ground.gm(f"area cone by=Ana toward={aim.name} size=6u")
        assert ground.gm.reply.highlight.cells == {
            cell for cell in whole if ground.is_clear(start, ground.centre(cell))
        }
