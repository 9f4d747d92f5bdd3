"""The lines that edit the grid, written from the cursor and the marked corner (the anchor)."""

from tracker.core.fight import Fight
from tracker.core.grid.board import edge_key
from tracker.core.grid.cells import Block, Cell


def paint_line(terrain: str, cursor: Cell, anchor: Cell | None) -> str:
    return f"paint {terrain} {Block.between(anchor or cursor, cursor).name}"


def wall_line(fight: Fight, cursor: Cell, anchor: Cell | None) -> str | None:
    """Builds a thin wall, or removes what is there. Returns None if there are no two sides to go between."""
    if anchor is None or anchor == cursor:
        return None
    verb = "unwall" if edge_key(anchor, cursor) in fight.edges else "wall"
    return f"{verb} {_sides(anchor, cursor)}"


def door_line(fight: Fight, cursor: Cell, anchor: Cell | None) -> str | None:
    """Builds a door, or opens or shuts one. With nothing marked it takes a door beside the cursor, if there is one."""
    if anchor is None or anchor == cursor:
        anchor = _across_a_door(fight, cursor)
    if anchor is None:
        return None
    old = fight.edges.get(edge_key(anchor, cursor))
    if old and old.is_door:
        return f"{'open' if old.kind == 'shut' else 'shut'} {anchor.name} {cursor.name}"
    return f"door {_sides(anchor, cursor)}"


def _across_a_door(fight: Fight, cell: Cell) -> Cell | None:
    for edge in fight.edges.values():
        if edge.is_door and cell in (edge.one, edge.other):
            return edge.other if edge.one == cell else edge.one
    return None


def _sides(anchor: Cell, cursor: Cell) -> str:
    """A strip two cells across is divided along its length. A larger rectangle is enclosed."""
    block = Block.between(anchor, cursor)
    width, height = block.right - block.left + 1, block.bottom - block.top + 1
    if width == 2 and height > 2:
        return f"{block._replace(right=block.left).name} {block._replace(left=block.right).name}"
    if height == 2 and width > 2:
        return f"{block._replace(bottom=block.top).name} {block._replace(top=block.bottom).name}"
    if min(width, height) > 1:
        return block.name
    return f"{anchor.name} {cursor.name}"
