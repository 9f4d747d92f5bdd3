"""How much room each pane needs for what it holds. Sizes include the frame."""

from itertools import islice

from rich.cells import cell_len

from tracker.core.combatant import Combatant
from tracker.core.copies import stem
from tracker.core.fight import Fight
from tracker.ui.draw import initiative, sheet
from tracker.ui.draw.lighting import has_fog
from tracker.ui.draw.story import story_rows
from tracker.ui.draw.text import width
from tracker.ui.draw.view import UNSEEN, View, has_zone_map, shown_name
from tracker.ui.draw.zones import fitting
from tracker.ui.draw.zones.widths import Widths

FRAME_COLUMNS, FRAME_ROWS = 4, 2
SAMPLES = 8
"""The most combatants whose sheets and gauges are measured."""
BESIDE_A_NAME = 8
"""The columns of the initiative list that hold the turn's mark, the initiative, the badge and the spaces."""
LARGE_GRID_ROWS = 14
SPARE_SHEET_ROWS = 2
"""Room for the effects that a fight brings."""
SPARE_MAP_ROWS, SPARE_STORY_ROWS = 2, 4
"""Room for people to crowd into one zone, and for what is said during a fight."""


def cache_key(view: View) -> object:
    """Returns what the needs are measured again for. Turns, moves, harm, effects and typing do not change it."""
    fight = view.fight
    people = (len(fight.combatants), fight.squads, view.unfolded, fight.actions)
    return fight.setup.mode, fitting.cache_key(fight), fight.grid, bool(fight.edges), has_fog(fight), people


def _samples(fight: Fight) -> list[Combatant]:
    unlike = {stem(who.name): who for who in islice(fight.combatants.values(), 4 * SAMPLES)}
    return list(unlike.values())[:SAMPLES]


def initiative_rows(view: View) -> int:
    return initiative.rows_wanted(view) + FRAME_ROWS


def initiative_columns(view: View) -> int:
    """Returns the least width that keeps names and gauges whole."""
    fight = view.fight
    name = max((cell_len(shown_name(who).removeprefix(UNSEEN)) for who in fight.combatants.values()), default=0)
    if has_fog(fight):
        name += len(UNSEEN)
    gauge = max((width(view.game.shown_gauge(fight, who)) for who in _samples(fight)), default=0)
    token = 2 if fight.setup.mode == "grid" else 0
    fold_marker = 2 if fight.squads else 0
    return FRAME_COLUMNS + BESIDE_A_NAME + token + fold_marker + name + gauge


def sheet_fits(view: View, columns: int, rows: int) -> bool:
    """Whether the sheets, judged by a few of them, fit in a pane of this size."""
    columns, rows = columns - FRAME_COLUMNS, rows - FRAME_ROWS
    return all(len(sheet.rows(view, who, columns, rows)) <= rows for who in _samples(view.fight))


def sheet_rows(view: View, columns: int) -> int:
    """Returns the height of the tallest of a few sheets, in a pane of this width."""
    columns -= FRAME_COLUMNS
    heights = (len(sheet.rows(view, who, columns, 0)) for who in _samples(view.fight))
    return max(heights, default=0) + SPARE_SHEET_ROWS + FRAME_ROWS


def box_rows(view: View, columns: int, most: int) -> int:
    """Returns the height of the zone map's boxes, up to `most`. It is 0 if there would be no boxes in that room."""
    if not has_zone_map(view.fight):
        return 0
    fit = fitting.fitted(view, columns - FRAME_COLUMNS, most - FRAME_ROWS)
    return 0 if fit.style is fitting.MapStyle.OVERVIEW else min(fit.height + SPARE_MAP_ROWS + FRAME_ROWS, most)


def _grid_columns(view: View, *, is_large: bool) -> int:
    from tracker.ui.draw.grid.picture import Picture

    return Picture(view, is_large=is_large).width + FRAME_COLUMNS


def scene_columns(view: View) -> int:
    """Returns the width that the map would like. A story wraps to any."""
    fight = view.fight
    if fight.setup.mode == "grid" and fight.grid:
        return _grid_columns(view, is_large=False)
    return Widths(view, benefits=True).wanted() + FRAME_COLUMNS if has_zone_map(fight) else 0


def scene_rows(view: View, columns: int, most: int, extra: int = 0) -> int:
    """Returns the height that the scene would like in a pane of this width, up to `most`.

    It takes up to `extra` rows more if those let it draw the whole map in full boxes.
    """
    fight = view.fight
    if fight.setup.mode == "grid" and fight.grid:
        height = fight.grid.height
        is_large = _grid_columns(view, is_large=True) <= columns and height <= LARGE_GRID_ROWS
        return min(2 * height + 2 if is_large or fight.edges else height + 3, most)
    if not has_zone_map(fight):
        return min(
            len(story_rows(view, columns - FRAME_COLUMNS, most - FRAME_ROWS)) + SPARE_STORY_ROWS + FRAME_ROWS, most
        )
    fit = fitting.fitted(view, columns - FRAME_COLUMNS, most - FRAME_ROWS)
    if extra and fit.style is fitting.MapStyle.COMPACT:
        full = fitting.fitted(view, columns - FRAME_COLUMNS, most + extra - FRAME_ROWS)
        if full.style is fitting.MapStyle.BOXES and full.height + FRAME_ROWS <= most + extra:
            return full.height + FRAME_ROWS
    return most if fit.style is fitting.MapStyle.OVERVIEW else min(fit.height + SPARE_MAP_ROWS + FRAME_ROWS, most)
