"""Where each pane goes, for the size of the terminal and for what the panes hold.

The log is always at the bottom, since a picker or a notice lies over whatever is above the prompt.
"""

from textual.geometry import Region, clamp

from tracker.ui import needs
from tracker.ui.draw.view import View
from tracker.ui.selection import INITIATIVE, LOG, SCENE, SHEET

CONSOLE_ROWS = 4
"""These rows hold the prompt, two rows of preview, and the footer."""
STACKED_BELOW = 70
"""On a screen with fewer columns than this, every pane has the full width."""
LEAST_LIST_ROWS = 5
SHEET_COLUMNS, WIDEST_SHEET = 41, 64
SHEET_ROWS, LOG_ROWS, SMALL_LOG_ROWS, USUAL_ROWS = 12, 7, 5, 10
"""The least heights of the sheet, of the log on a large and a small screen, and of the other panes."""


def is_small(columns: int, rows: int) -> bool:
    return columns < 100 or rows < 30


class Arrangement:
    """The panes' areas. They are worked out again only when the screen, the map or the roster changes."""

    def __init__(self) -> None:
        self._cache_key: object = None
        self._areas: dict[int, Region] = {}

    def areas(self, view: View, columns: int, rows: int, *, tab: int, zoomed: int | None) -> dict[int, Region]:
        """Returns the area of each pane that is shown, by its number.

        On a small screen the sheet and the scene share a place, and `tab` says which is in it.
        """
        whole = Region(0, 1, columns, max(rows - 1 - CONSOLE_ROWS, 3))
        if zoomed:
            return {zoomed: whole}
        cache_key = (columns, rows, tab if columns < STACKED_BELOW else None, needs.cache_key(view))
        if cache_key != self._cache_key:
            self._cache_key = cache_key
            if columns < STACKED_BELOW:
                self._areas = _stacked(view, whole, tab)
            elif is_small(columns, rows):
                self._areas = _small(view, whole)
            else:
                self._areas = _large(view, whole)
        if is_small(columns, rows):
            return {INITIATIVE: self._areas[INITIATIVE], tab: self._areas[SCENE], LOG: self._areas[LOG]}
        return self._areas


def _stacked(view: View, whole: Region, tab: int) -> dict[int, Region]:
    """Puts the scene or the sheet on top, where a picker leaves it in view, then the initiative list and the log."""
    least_log = min(SMALL_LOG_ROWS, whole.height // 3)
    listed = min(max(needs.initiative_rows(view), LEAST_LIST_ROWS), (whole.height - least_log) * 2 // 5)
    most = whole.height - least_log - listed
    if tab == SHEET:
        top = min(needs.sheet_rows(view, whole.width), most)
    else:
        top = needs.scene_rows(view, whole.width, most)
        if top == most:
            # The list follows the turn, so it loses less by scrolling than the map does.
            top = max(top, needs.box_rows(view, whole.width, whole.height - least_log - min(listed, LEAST_LIST_ROWS)))
    scene, rest = whole.split_horizontal(top)
    initiative, log = rest.split_horizontal(min(max(needs.initiative_rows(view), listed), rest.height - least_log))
    return {SCENE: scene, INITIATIVE: initiative, LOG: log}


def _left_columns(view: View, whole: Region, least: int, usual: int) -> int:
    """Returns the width of the initiative list, which gives the map what it can spare."""
    least = min(max(needs.initiative_columns(view), least), usual)
    return clamp(whole.width - needs.scene_columns(view), least, usual)


def _small(view: View, whole: Region) -> dict[int, Region]:
    left = _left_columns(view, whole, 30, whole.width * 48 // 100)
    most = whole.height - min(SMALL_LOG_ROWS, whole.height // 3)
    wanted = max(needs.initiative_rows(view), needs.scene_rows(view, whole.width - left, most), SHEET_ROWS)
    upper, log = whole.split_horizontal(min(wanted, most))
    initiative, shared = upper.split_vertical(left)
    return {INITIATIVE: initiative, SCENE: shared, LOG: log}


def _large(view: View, whole: Region) -> dict[int, Region]:
    """Makes two columns. If the sheets are short enough to end level with the scene, the log runs beneath both."""
    left_columns = _left_columns(view, whole, SHEET_COLUMNS, min(whole.width * 42 // 100, WIDEST_SHEET))
    wanted = needs.scene_rows(view, whole.width - left_columns, whole.height - LOG_ROWS, LOG_ROWS - SMALL_LOG_ROWS)
    scene_rows = max(wanted, USUAL_ROWS)
    listed = clamp(needs.initiative_rows(view), USUAL_ROWS, max(whole.height - SHEET_ROWS - 2, whole.height // 2))
    if scene_rows - listed >= SHEET_ROWS and needs.sheet_fits(view, left_columns, scene_rows - listed):
        upper, log = whole.split_horizontal(scene_rows)
        left, scene = upper.split_vertical(left_columns)
    else:
        left, right = whole.split_vertical(left_columns)
        scene, log = right.split_horizontal(scene_rows)
    initiative, sheet = left.split_horizontal(listed)
    return {INITIATIVE: initiative, SHEET: sheet, SCENE: scene, LOG: log}
