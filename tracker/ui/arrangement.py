"""Where each pane goes, for the size of the terminal."""

from collections.abc import Callable

from textual.geometry import Region

from tracker.ui.selection import INITIATIVE, LOG, SCENE, SHEET

CONSOLE_ROWS = 4
"""These rows hold the prompt, two rows of preview, and the footer."""


def is_small(columns: int, rows: int) -> bool:
    return columns < 100 or rows < 30


def arrange(
    columns: int, rows: int, *, combatants: int, scene_rows: Callable[[int], int], tab: int, zoomed: int | None
) -> dict[int, Region]:
    """Returns the area of each pane that is shown, by its number.

    On a small screen the sheet and the scene share a place, and `tab` says which is in it.
    `scene_rows` gives the height that the scene would like at a given width.
    """
    whole = Region(0, 1, columns, max(rows - 1 - CONSOLE_ROWS, 3))
    if zoomed:
        return {zoomed: whole}
    if is_small(columns, rows):
        upper, log = whole.split_horizontal(whole.height - max(whole.height // 3 + 1, 3))
        initiative, shared = upper.split_vertical(columns * 48 // 100)
        return {INITIATIVE: initiative, tab: shared, LOG: log}
    left, right = whole.split_vertical(min(columns * 42 // 100, 64))
    initiative, sheet = left.split_horizontal(min(max(combatants + 2, 10), max(whole.height - 14, whole.height // 2)))
    scene, log = right.split_horizontal(min(max(scene_rows(right.width), 10), whole.height * 7 // 10))
    return {INITIATIVE: initiative, SHEET: sheet, SCENE: scene, LOG: log}
