"""Draws the grid with darkness and fog over it."""

from functools import lru_cache

from tracker.core.grid.board import Board
from tracker.core.grid.cells import Block, Cell
from tracker.core.grid.memory import Light
from tracker.core.words import Line, Span
from tracker.ui.draw.grid.painter import GROUND, RUN, WALK, Painter
from tracker.ui.draw.lighting import LIGHTS, GridLight, has_fog
from tracker.ui.draw.view import View

REMEMBERED, NEVER_SEEN = "˙", "×"
"""These take the place of the floor's dot, so that the light can be told without colour."""
DARKNESS = " "
MARKS: dict[Light, str] = {"remembered": REMEMBERED, "dark": NEVER_SEEN}
DIMMING: dict[Light, str] = {"remembered": "remembered", "dark": "never-seen"}
DIMMED_ROLES = ("floor", "wall")
"""Doors and special terrain keep their colours, since they matter wherever they are."""


def painter_for(view: View, board: Board, pitch: int, shown: Block) -> Painter:
    """Returns the plain painter if nothing can be dark, since it is quicker."""
    is_plain = not has_fog(view.fight) and not (view.player and view.fight.terrain)
    return Painter(view, board, pitch, shown) if is_plain else FogPainter(view, board, pitch, shown)


@lru_cache(maxsize=1024)
def _lit(span: Span, *lights: Light) -> Span:
    """A thin wall is as bright as the brightest cell that it touches, and anything else as the darkest."""
    text, role = span
    is_thin_wall = role == "wall" and text[0] != GROUND["wall"][0]
    light = max(lights, key=LIGHTS.index) if is_thin_wall else min(lights, key=LIGHTS.index)
    if dimming := DIMMING.get(light):
        if role == "wall-name":
            return text, f"{dimming}-name"
        return (text, dimming) if role in DIMMED_ROLES else span
    return (text, f"in-sight {role}") if lights.count("in sight") == len(lights) else span


class FogPainter(Painter):
    """A player's dark cells are blank. The GM's are drawn faintly."""

    def __init__(self, view: View, board: Board, pitch: int, shown: Block) -> None:
        super().__init__(view, board, pitch, shown)
        self._light = GridLight(view.fight, is_player=view.player is not None)
        self._has_fog = has_fog(view.fight)
        if view.player:
            # Their moves are planned as if the dark were floor, but nothing says that they can get there.
            for cell, (symbol, shade) in list(self._marks.items()):
                if self._light[cell] == "dark":
                    self._marks[cell] = (symbol.rstrip(WALK + RUN), shade)
                    if not self._marks[cell][0]:
                        del self._marks[cell]

    def _is_blank(self, cell: Cell) -> bool:
        return self.view.player is not None and self._light[cell] == "dark"

    def _is_outside(self, cell: Cell) -> bool:
        return super()._is_outside(cell) and not self._is_blank(cell)

    def bare_terrain(self, cell: Cell) -> str | None:
        return None if self._is_blank(cell) else super().bare_terrain(cell)

    def _filling(self, *cells: Cell) -> Span:
        filling = super()._filling(*cells)
        return (DARKNESS, "") if filling[1] == "wall" and any(map(self._is_blank, cells)) else filling

    def _ground(self, cell: Cell, terrain: str) -> tuple[Span, Span]:
        light = self._light[cell]
        if self._is_blank(cell):
            mark, shade = self._marks.get(cell, ("", ""))
            self.has_darkness = True
            return (DARKNESS, shade), (mark.ljust(2), shade)
        if light == "in sight" or terrain == "wall" or cell in self._marks or self._is_outside(cell):
            return super()._ground(cell, terrain)
        body = f"{MARKS[light]} " if terrain == "floor" else GROUND[terrain][0] + MARKS[light]
        return (" ", ""), (body, terrain)

    def lit(self, span: Span, *cells: Cell) -> Span:
        return _lit(span, *[self._light[cell] for cell in cells]) if self._has_fog else span

    def cell(self, cell: Cell) -> Line:
        gap, *rest = super().cell(cell)
        return [self.lit(gap, Cell(cell.x - 1, cell.y), cell), *(self.lit(span, cell) for span in rest)]

    def under_square(self, cell: Cell) -> Line:
        corner, side = super().under_square(cell)
        x, y = cell
        below = Cell(x, y + 1)
        return [self.lit(corner, cell, below, Cell(x - 1, y), Cell(x - 1, y + 1)), self.lit(side, cell, below)]

    def under_hex(self, cell: Cell) -> Line:
        left_x = cell.x + cell.y % 2 - 1
        spans = enumerate(super().under_hex(cell))
        return [self.lit(span, cell, Cell(left_x + at // 2, cell.y + 1)) for at, span in spans]
