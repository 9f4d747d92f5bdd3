"""Choosing the style of the zone map, and the widths of its boxes, for the room that there is."""

from enum import Enum, auto

from msgspec import Struct, field

from tracker.core.caching import remembering_equal, remembering_latest
from tracker.core.fight import Fight
from tracker.core.zones.exits import is_stand_in
from tracker.ui.draw.view import View
from tracker.ui.draw.zones.graph import Graph
from tracker.ui.draw.zones.widths import NARROWEST, Widths

ROW_OF_BOXES = 4
"""The least height of a row of boxes, with the gutter below it."""
MOST_SCROLLING = 1.35
"""Boxes that are up to this many times the height of the pane scroll. Taller ones give way to the overview."""


class MapStyle(Enum):
    BOXES = auto()
    COMPACT = auto()
    """The boxes have no padding, and a feature has its benefits only if they fit on its row."""
    OVERVIEW = auto()
    LIST = auto()


class Fit(Struct, frozen=True):
    style: MapStyle
    widths: dict[int, int] = field(default_factory=dict)
    """The width of the text in each column of boxes."""
    is_padded: bool = False
    height: int = 0
    """The rows that the boxes took when they were fitted."""

    @remembering_equal
    def graph(self, view: View, rows: int) -> Graph:
        """Lays out the boxes. If people have crowded them since they were fitted, features' benefits make way."""
        graph = Graph(view, self.widths, is_padded=self.is_padded, benefits=self.style is MapStyle.BOXES)
        if self.style is MapStyle.BOXES and view.fight.features and self.height <= rows < graph.down.length:
            return Graph(view, self.widths, is_padded=self.is_padded, benefits=False)
        return graph


def cache_key(fight: Fight) -> object:
    """Returns what a fit depends on. It stays the same as turns pass, people move and doors open."""
    placed = len([who for who in fight.combatants.values() if who.zone])
    return fight.setup.game, fight.zones, fight.features, tuple(fight.links), placed


def extent(fight: Fight) -> tuple[int, int]:
    """Returns how many columns and rows have boxes in them."""
    xs, ys = zip(*(zone.spot for key, zone in fight.zones.items() if not is_stand_in(key)), strict=True)
    return len(set(xs)), len(set(ys))


def fitted(view: View, columns: int, rows: int, style: MapStyle | None = None) -> Fit:
    """Finds the fullest style that fits, or the best widths for the style that is given."""
    if style in (MapStyle.OVERVIEW, MapStyle.LIST):
        return Fit(style)
    across, down = extent(view.fight)
    if not style and (across * (NARROWEST + 2) > columns or down * ROW_OF_BOXES - 1 > rows * MOST_SCROLLING):
        return Fit(MapStyle.OVERVIEW)
    if style is MapStyle.COMPACT:
        return _measured(view, columns, style, is_padded=False)[0]
    padded, spare = _measured(view, columns, MapStyle.BOXES, is_padded=True)
    if spare >= 0 and padded.height <= rows:
        return padded
    tight, spare = _measured(view, columns, MapStyle.BOXES, is_padded=False)
    if style and spare < 0:
        # The map has to pan anyway, so its boxes may as well be easy to read.
        return padded
    if style or (spare >= 0 and tight.height <= rows):
        return tight
    if view.fight.features:
        tight, spare = _measured(view, columns, MapStyle.COMPACT, is_padded=False)
    return tight if spare >= 0 and tight.height <= rows * MOST_SCROLLING else Fit(MapStyle.OVERVIEW)


def _measured(view: View, columns: int, style: MapStyle, *, is_padded: bool) -> tuple[Fit, int]:
    """Fits the boxes to a width. Also returns the width left over, and if that is negative the height is not found."""
    key = (columns, style, is_padded)
    known = _measurements(view)
    if key not in known:
        known[key] = _measure(view, columns, style, is_padded=is_padded)
    return known[key]


@remembering_latest
def _measurements(view: View) -> dict[tuple[int, MapStyle, bool], tuple[Fit, int]]:
    """The layout of the panes and then the map's own pane ask the same questions of one view."""
    return {}


def _measure(view: View, columns: int, style: MapStyle, *, is_padded: bool) -> tuple[Fit, int]:
    benefits = style is MapStyle.BOXES
    widths, spare = Widths(view, benefits=benefits).shared(columns, is_padded=is_padded)
    height = Graph(view, widths, is_padded=is_padded, benefits=benefits).down.length if spare >= 0 else 0
    return Fit(style, widths, is_padded, height), spare
