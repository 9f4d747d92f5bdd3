"""Places, and reading the words that name cells. What a word means in each mode is in `modes`."""

from tracker.core import names
from tracker.core.combatant import Combatant
from tracker.core.commands.refusal import Impossible, Invalid
from tracker.core.fight import Fight
from tracker.core.grid.board import board_of
from tracker.core.grid.cells import Block, Cell, cell_named
from tracker.core.map import Feature, Zone
from tracker.core.words import excerpt

Place = Zone | Feature | Cell | str


def name_of(place: Place | Combatant) -> str:
    return place if isinstance(place, str) else place.name


def named(*places: Place | Combatant) -> list[names.Thing]:
    """Leaves out cells and free words, which have no id and so cannot take part in an event."""
    return [place for place in places if not isinstance(place, str | Cell)]


def read_cell(text: str, fight: Fight) -> Cell:
    if not fight.grid:
        raise Impossible("There is no grid yet. Make one: grid 20x12")
    cell, bounds = cell_named(text), board_of(fight).bounds
    if cell is None:
        raise Invalid(f"{excerpt(text)} is not a cell. Give a column and a row, such as C4")
    if not bounds.holds(cell):
        raise Invalid(f"{text.upper()} is off the map, which is {bounds.name}")
    return cell


def read_blocks(text: str, fight: Fight) -> tuple[Block, ...]:
    """Reads a cell, a rectangle such as `C4:F9`, or a comma list of those."""
    parts = (part.strip().partition(":") for part in text.split(","))
    return tuple(
        Block.between(read_cell(first, fight), read_cell(last if colon else first, fight))
        for first, colon, last in parts
    )


def means_a_cell(text: str, fight: Fight, things: list[names.Thing]) -> bool:
    """Whether the text is a cell. An exact name wins over a cell, and a cell on the grid wins over a name's prefix."""
    cell, found = cell_named(text), names.matches(text, things)
    if not (cell and fight.grid) or any(names.fold(thing.name) == names.fold(text) for thing in found):
        return False
    return not found or (fight.setup.mode == "grid" and board_of(fight).bounds.holds(cell))


def known_places(fight: Fight) -> list[Zone | Feature]:
    return [*fight.zones.values(), *fight.features.values()]


def zone_over(fight: Fight, cell: Cell) -> Zone | None:
    """Finds the zone that is tied to the cell. Where two overlap, the later one has it."""
    return next(
        (zone for zone in reversed(fight.zones.values()) if any(block.holds(cell) for block in zone.cells)), None
    )


def floor_of(fight: Fight, blocks: tuple[Block, ...]) -> list[Cell]:
    """Lists the cells that can be stood on, from the middle outward."""
    cells = [cell for block in blocks for cell in block.cells() if board_of(fight).at(cell) != "wall"]
    middle = sum((complex(*cell) for cell in cells), 0j) / (len(cells) or 1)
    return sorted(cells, key=lambda cell: abs(complex(*cell) - middle))


def is_place(text: str, fight: Fight) -> bool:
    """Whether the text names a place rather than combatants."""
    things = names.things(fight)
    return means_a_cell(text, fight, things) or any(
        not isinstance(each, Combatant) for each in names.matches(text, things)
    )
