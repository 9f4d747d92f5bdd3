"""A grid's terrain, fog and coordinates as SVG.

The ground is drawn in bands of rows. A band is drawn again only when it changes, so a step in the fog costs little.
"""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping

from tracker.core.fight import PARTY, Fight
from tracker.core.grid import figures
from tracker.core.grid.board import TERRAIN, Board, board_of
from tracker.core.grid.cells import Cell, column_name
from tracker.core.grid.memory import DARK, IN_SIGHT, REMEMBERED, Light, rows_known_to
from tracker.core.map import Grid
from tracker.export.html.markup import ViewBox, rectangle, text
from tracker.export.html.picture import Pieces
from tracker.ui.draw.lighting import GridLight, has_fog

CELL_SIZE = 28
RULER = 22
"""The thickness of the strips that hold the coordinates."""
BAND = 4
LIGHT_MARKS: dict[Light, str] = {"in sight": "s", "remembered": "r", "dark": "d"}
AS_LIGHT = str.maketrans(IN_SIGHT + REMEMBERED + DARK, "s" * len(IN_SIGHT) + "r" * len(REMEMBERED) + "d")
PLAYERS_VEILS = {"r": "veil", "d": "darkness"}
GMS_VEILS = {"r": "veil", "d": "veil thick"}
"""The CSS classes of what covers a cell in each light."""
TERRAIN_CLASSES = {mark: f"ground-{name}" for name, mark in TERRAIN.items() if name != "floor"}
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


def _runs_by_class(rows: Mapping[int, str], classes: Mapping[str, str]) -> dict[str, list[Run]]:
    """Each row has a character for each cell. Those that have no class are left out."""
    found: dict[str, list[Run]] = defaultdict(list)
    for y, row in rows.items():
        for mark, name in classes.items():
            found[name] += [(run.start(), y, len(run[0])) for run in re.finditer(f"{re.escape(mark)}+", row)]
    return {name: runs for name, runs in found.items() if runs}


def _light_rows(fight: Fight, rows: range, *, is_player: bool) -> dict[int, str]:
    """Spells each row in `LIGHT_MARKS`. Fog changes at every step, so its rows are translated whole."""
    width = board_of(fight).grid.width
    if has_fog(fight):
        known = rows_known_to(fight, PARTY)
        return {y: known.get(y, "").ljust(width, DARK).translate(AS_LIGHT) for y in rows}
    light = GridLight(fight, is_player=is_player)
    return {y: "".join(LIGHT_MARKS[light[Cell(x, y)]] for x in range(width)) for y in rows}


def _without_dark(terrain: str, lights: str) -> str:
    """Turns the dark cells of a row to floor."""
    for run in re.finditer(f"{LIGHT_MARKS['dark']}+", lights[: len(terrain)]):
        terrain = terrain[: run.start()] + TERRAIN["floor"] * len(run[0]) + terrain[run.end() :]
    return terrain


def _strokes(runs: Iterable[Run]) -> str:
    """Spells runs of squares as a path along their middles, which is far shorter than their outlines."""
    parts, row, column = [], None, 0
    for x, y, length in runs:
        parts.append(f"m{x - column} 0h{length}" if y == row else f"M{x} {y}.5h{length}")
        row, column = y, x + length
    return "".join(parts)


class Ground:
    """Draws the ground for one page, and remembers what it has drawn."""

    def __init__(self, pieces: Pieces) -> None:
        self._pieces = pieces
        self._bands: dict[Hashable, Band] = {}
        self._rulers: dict[Grid, tuple[str, str]] = {}

    def filled(self, board: Board, runs: Iterable[Run], classes: str) -> str:
        """Fills cells with the `color` of a CSS class. Runs of hexes have long outlines, so they share them."""
        if board.is_hex:
            shapes = "".join(
                self._pieces.use(
                    f'<path d="M0 1{"l1-1 1 1" * length}v2{"l-1 1-1-1" * length}z"/>', complex(2 * x + y % 2, 3 * y)
                )
                for x, y, length in runs
            )
            return f'<g transform="{HEX_SCALE}" class="{classes}" fill="currentColor">{shapes}</g>'
        return f'<path transform="{SQUARE_SCALE}" d="{_strokes(runs)}" class="{classes}" stroke="currentColor"/>'

    def layers(self, fight: Fight, *, is_player: bool) -> tuple[list[str], set[Light]]:
        """Returns the floor, the terrain, the cells' lines and the veils, along with the lights that are in use."""
        board = board_of(fight)
        known = rows_known_to(fight, PARTY) if has_fog(fight) else None
        bands = []
        for top in range(0, board.grid.height, BAND):
            rows = range(top, min(top + BAND, board.grid.height))
            # Whether rock is dark depends on the rows next to it.
            terrain = tuple(map(fight.terrain.get, range(top - 1, rows.stop + 1)))
            key = (board.grid, top, is_player, terrain, None if known is None else tuple(map(known.get, rows)))
            if key not in self._bands:
                self._bands[key] = self._band(fight, rows, is_player=is_player)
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

    def _band(self, fight: Fight, rows: range, *, is_player: bool) -> Band:
        """A player's dark cells have no terrain."""
        board, lights = board_of(fight), _light_rows(fight, rows, is_player=is_player)
        terrain = {y: fight.terrain.get(y, "") for y in rows}
        if is_player:
            terrain = {y: _without_dark(row, lights[y]) for y, row in terrain.items()}

        def drawn(marks: Mapping[int, str], classes: Mapping[str, str]) -> str:
            return "".join(self.filled(board, runs, name) for name, runs in _runs_by_class(marks, classes).items())

        in_use = {light for light, mark in LIGHT_MARKS.items() if any(mark in row for row in lights.values())}
        return drawn(terrain, TERRAIN_CLASSES), drawn(lights, PLAYERS_VEILS if is_player else GMS_VEILS), in_use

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
