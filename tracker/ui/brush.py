"""The grid's cursor as a brush: the lines that its keys stand for."""

from tracker.core.fight import Fight
from tracker.core.grid.board import TERRAIN, edge_key
from tracker.core.grid.cells import Block, Cell

PAINTS = {mark: name for name, mark in TERRAIN.items() if name != "floor"} | {"_": "floor"}
BUILDS = {"|": "wall", "+": "door"}


def stroke(key: str, fight: Fight, cursor: Cell, anchor: Cell | None) -> str | None:
    """None if a thin wall or a door has no two sides to go between."""
    block = Block.between(anchor or cursor, cursor)
    if key in PAINTS:
        return f"paint {PAINTS[key]} {block.name}"
    if anchor is None or anchor == cursor:
        doors = (edge for edge in fight.edges.values() if edge.kind != "wall" and cursor in (edge.one, edge.other))
        anchor = next((edge.other if edge.one == cursor else edge.one for edge in doors if key == "+"), None)
    if anchor is None:
        return None
    width, height = block.right - block.left + 1, block.bottom - block.top + 1
    sides = f"{anchor.name} {cursor.name}"
    if width == 2 and height > 2:
        sides = f"{block._replace(right=block.left).name} {block._replace(left=block.right).name}"
    elif height == 2 and width > 2:
        sides = f"{block._replace(bottom=block.top).name} {block._replace(top=block.bottom).name}"
    elif min(width, height) > 1:
        sides = block.name
    old = fight.edges.get(edge_key(anchor, cursor))
    if key == "+" and old and old.kind != "wall":
        return f"{'open' if old.kind == 'shut' else 'shut'} {anchor.name} {cursor.name}"
    return f"{'unwall' if key == '|' and old else BUILDS[key]} {sides}"
