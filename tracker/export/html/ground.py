"""A grid's terrain, fog and coordinates as SVG.

The ground is drawn in bands of rows. A band is drawn again only when it changes, so a step in the fog costs little.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from itertools import groupby

from tracker.core.fight import PARTY, Fight, Grid
from tracker.core.grid import figures
from tracker.core.grid.board import Board, board_of
from tracker.core.grid.cells import Cell, column_name
from tracker.core.grid.memory import Light, rows_known_to
from tracker.export.html.markup import ViewBox, rectangle, text
from tracker.export.html.picture import Pieces
from tracker.ui.draw.lighting import GridLight, has_fog

CELL_SIZE = 28
RULER = 22
"""The thickness of the strips that hold the coordinates."""
BAND = 4
PLAYERS_VEILS = {"remembered": "veil", "dark": "darkness"}
GMS_VEILS = {"remembered": "veil", "dark": "veil thick"}
"""The CSS classes of what covers a cell in each light."""
SQUARE_SCALE = f"scale({CELL_SIZE})"
HEX_SCALE = f"scale({CELL_SIZE / 2:g} {CELL_SIZE * figures.HEX_ROW / 3:.4f})"
"""In these units every corner of a cell has whole coordinates: a square is 1 by 1, and a hex is 2 by 4."""
PATTERNS = (
    '<pattern id="squares" width="1" height="1" patternUnits="userSpaceOnUse">'
    '<path d="M0 0h1v1h-1z" class="lines" stroke-width=".04"/></pattern>'
    '<pattern id="hexes" width="2" height="6" patternUnits="userSpaceOnUse">'
    '<path d="M0 1l1-1 1 1v2l-1 1-1-1zM1 4v2" class="lines" stroke-width=".09"/></pattern>'
)

Run = tuple[int, int, int]
"""Neighbouring cells of one row: the first column, the row, and how many."""
Band = tuple[str, str, set[Light]]
"""Its terrain, its veils, and the lights that fall on it."""


def middle(board: Board, cell: Cell) -> complex:
    """The picture's origin is the top left of the first cell."""
    first = complex(0.5, figures.HEX_ROW * 2 / 3 if board.is_hex else 0.5)
    return (figures.centre(board, cell) + first) * CELL_SIZE


def extent(board: Board) -> ViewBox:
    """The whole grid with its rulers."""
    right = (board.grid.width + (0.5 if board.is_hex else 0)) * CELL_SIZE
    bottom = middle(board, Cell(0, board.bounds.bottom)).imag + middle(board, Cell(0, 0)).imag
    return ViewBox(-RULER, -RULER, right + RULER + 2, bottom + RULER + 2)


def _runs_by_class(rows: Mapping[int, Iterable[str]]) -> dict[str, list[Run]]:
    found = defaultdict(list)
    for y, classes in rows.items():
        x = 0
        for name, cells in groupby(classes):
            length = len(list(cells))
            if name:
                found[name].append((x, y, length))
            x += length
    return found


class Ground:
    """Draws the ground for one page, and remembers what it has drawn."""

    def __init__(self, pieces: Pieces) -> None:
        self._pieces = pieces
        self._bands: dict[Hashable, Band] = {}
        self._rulers: dict[Grid, tuple[str, str]] = {}

    def filled(self, board: Board, runs: Iterable[Run], classes: str) -> str:
        """Fills cells. A run of hexes has a long outline, so the page defines it once for each length."""
        if board.is_hex:
            shapes = "".join(
                self._pieces.use(
                    f'<path d="M0 1{"l1-1 1 1" * length}v2{"l-1 1-1-1" * length}z"/>', complex(2 * x + y % 2, 3 * y)
                )
                for x, y, length in runs
            )
            return f'<g transform="{HEX_SCALE}" class="{classes}">{shapes}</g>'
        outline = "".join(f"M{x} {y}h{length}v1h-{length}z" for x, y, length in runs)
        return f'<path transform="{SQUARE_SCALE}" d="{outline}" class="{classes}"/>'

    def layers(self, fight: Fight, *, is_player: bool) -> tuple[list[str], set[Light]]:
        """Returns the floor, the terrain, the cells' lines and the veils, along with the lights that are in use."""
        board, light = board_of(fight), GridLight(fight, is_player=is_player)
        known = rows_known_to(fight, PARTY) if has_fog(fight) else None
        bands = []
        for top in range(0, board.grid.height, BAND):
            rows = range(top, min(top + BAND, board.grid.height))
            # Whether rock is dark depends on the rows next to it.
            terrain = tuple(map(fight.terrain.get, range(top - 1, rows.stop + 1)))
            key = (board.grid, top, is_player, terrain, None if known is None else tuple(map(known.get, rows)))
            if key not in self._bands:
                self._bands[key] = self._band(board, rows, light, is_player=is_player)
            bands.append(self._bands[key])
        terrains, veils, lights = zip(*bands, strict=True)
        return [self._sheet(board, "floor"), *terrains, self._sheet(board, "ruled"), *veils], set().union(*lights)

    def _sheet(self, board: Board, classes: str) -> str:
        """Covers the whole grid."""
        width, height = board.grid.width, board.grid.height
        if not board.is_hex:
            return f'<path transform="{SQUARE_SCALE}" d="M0 0h{width}v{height}H0z" class="{classes} squares"/>'
        outline = "".join(
            f"M{y % 2} {3 * y + 1}l1-1h{2 * width - 2}l1 1v2l-1 1h-{2 * width - 2}l-1-1z" for y in range(height)
        )
        return f'<path transform="{HEX_SCALE}" d="{outline}" class="{classes} hexes"/>'

    def _band(self, board: Board, rows: range, light: GridLight, *, is_player: bool) -> Band:
        """A player's dark cells have no terrain."""
        veils = PLAYERS_VEILS if is_player else GMS_VEILS
        cells = {y: [Cell(x, y) for x in range(board.grid.width)] for y in rows}

        def terrain_class(cell: Cell) -> str:
            name = board.at(cell)
            return "" if name == "floor" or (is_player and light[cell] == "dark") else f"ground-{name}"

        def drawn(classes: Mapping[int, Iterable[str]]) -> str:
            return "".join(self.filled(board, runs, name) for name, runs in _runs_by_class(classes).items())

        lights = {y: [light[cell] for cell in row] for y, row in cells.items()}
        terrain = drawn({y: map(terrain_class, row) for y, row in cells.items()})
        veiled = drawn({y: [veils.get(each, "") for each in row] for y, row in lights.items()})
        return terrain, veiled, set().union(*lights.values())

    def rulers(self, board: Board) -> tuple[str, str]:
        """Writes the columns' letters along the top, and the rows' numbers down the left."""
        if board.grid not in self._rulers:
            whole, corner = extent(board), -RULER * (1 + 1j)
            across = [rectangle(corner, complex(whole.width, RULER), "ruler")]
            for x in range(board.grid.width):
                across.append(text(middle(board, Cell(x, 0)).real - 7j, column_name(x), "coordinate"))
            down = [rectangle(corner, complex(RULER, whole.height), "ruler")]
            for y in range(board.grid.height):
                down.append(text(complex(-RULER / 2, middle(board, Cell(0, y)).imag + 4), y + 1, "coordinate"))
            self._rulers[board.grid] = "".join(across), "".join(down)
        return self._rulers[board.grid]
