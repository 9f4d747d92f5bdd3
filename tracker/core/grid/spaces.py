"""The room that combatants take up on the grid, and how far apart they are."""

from msgspec import Struct

from tracker.core.combatant import Combatant
from tracker.core.fight import Fight
from tracker.core.grid.board import board_of
from tracker.core.grid.cells import Block, Cell, slant
from tracker.core.house_rules import DIAGONAL

SPANS = {"tiny": 1, "small": 1, "medium": 1, "large": 2, "huge": 4, "massive": 8, "gargantuan": 16}
"""How many cells wide a creature of each size is."""


class Space(Struct, frozen=True):
    """A cube of cells whose bottom is `up` cells above the ground."""

    corner: Cell
    span: int = 1
    up: int = 0

    @property
    def block(self) -> Block:
        return Block.square(self.corner, self.span)

    def rise_to(self, other: "Space") -> int:
        """The vertical distance between the nearest cells of the two spaces."""
        return max(other.up - (self.up + self.span - 1), self.up - (other.up + other.span - 1), 0)

    def meets(self, other: "Space") -> bool:
        return self.block.meets(other.block) and not self.rise_to(other)


def span_of(who: Combatant) -> int:
    return int(who.size) if who.size.isdigit() else SPANS.get(who.size, 1)


def space_of(who: Combatant, at: Cell | None = None) -> Space:
    """The space that a combatant takes up, or would take up `at` another cell."""
    corner = at or who.cell
    assert corner
    return Space(corner, span_of(who), who.up)


def takes_up_room(who: Combatant) -> bool:
    return not who.defeated and who.kind != "event"


def on_grid(fight: Fight) -> list[Combatant]:
    """The combatants who take up room on the grid."""
    return [who for who in fight.roster() if who.cell and takes_up_room(who)]


def in_the_way(fight: Fight, who: Combatant, at: Cell) -> list[Combatant]:
    space = space_of(who, at)
    return [other for other in on_grid(fight) if other.id != who.id and space.meets(space_of(other))]


def between(fight: Fight, one: Space, other: Space) -> float:
    """The straight distance between the nearest cells of two spaces. Adjacent spaces are 1 apart."""
    board, diagonal = board_of(fight), DIAGONAL.of(fight)
    return slant(board.distance(*board.facing(one.block, other.block), diagonal), one.rise_to(other), diagonal)
