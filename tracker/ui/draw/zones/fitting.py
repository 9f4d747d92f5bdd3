"""Choosing the form of the zone map, and the widths of its boxes, for the room that there is."""

from enum import Enum, auto

from msgspec import Struct, field

from tracker.core.fight import Fight
from tracker.ui.draw.view import View
from tracker.ui.draw.zones.graph import Graph
from tracker.ui.draw.zones.widths import NARROWEST, Widths

ROW_OF_BOXES = 4
"""The least height of a row of boxes, with the gutter below it."""
MOST_SCROLLING = 1.35
"""Boxes that are up to this many times the height of the pane scroll. Taller ones give way to the overview."""


class Form(Enum):
    BOXES = auto()
    COMPACT = auto()
    """The boxes have no padding, and a feature has its benefits only if they fit on its row."""
    OVERVIEW = auto()
    LIST = auto()


class Fit(Struct, frozen=True):
    form: Form
    widths: dict[int, int] = field(default_factory=dict)
    """The width of the text in each column of boxes."""
    is_padded: bool = False
    height: int = 0
    """The rows that the boxes took when they were fitted."""

    def graph(self, view: View, rows: int) -> Graph:
        """Lays out the boxes. If people have crowded them since they were fitted, features' benefits make way."""
        graph = Graph(view, self.widths, compact=not self.is_padded, benefits=self.form is Form.BOXES)
        if self.form is Form.BOXES and view.fight.features and self.height <= rows < graph.down.length:
            return Graph(view, self.widths, compact=not self.is_padded, benefits=False)
        return graph


def outline(fight: Fight) -> object:
    """Returns what a fit depends on. It stays the same as turns pass, people move and doors open."""
    placed = len([who for who in fight.combatants.values() if who.zone])
    return fight.setup.game, fight.zones, fight.features, tuple(fight.links), placed


def extent(fight: Fight) -> tuple[int, int]:
    """Returns how many columns and rows have boxes in them."""
    xs, ys = zip(*(zone.spot for zone in fight.zones.values()), strict=True)
    return len(set(xs)), len(set(ys))


def fitted(view: View, columns: int, rows: int, form: Form | None = None) -> Fit:
    """Finds the fullest form that fits, or the best widths for the form that is given."""
    if form in (Form.OVERVIEW, Form.LIST):
        return Fit(form)
    across, down = extent(view.fight)
    if not form and (across * (NARROWEST + 2) > columns or down * ROW_OF_BOXES - 1 > rows * MOST_SCROLLING):
        return Fit(Form.OVERVIEW)
    tries = [(Form.BOXES, True), (Form.BOXES, False)]
    if form is Form.COMPACT:
        tries = [(Form.COMPACT, False)]
    elif not form and view.fight.features:
        tries.append((Form.COMPACT, False))
    for each, is_padded in tries:
        widths, spare = Widths(view, benefits=each is Form.BOXES).shared(columns, is_padded=is_padded)
        if spare < 0 and is_padded:
            continue
        height = Graph(view, widths, compact=not is_padded, benefits=each is Form.BOXES).down.length
        fit = Fit(each, widths, is_padded, height)
        if spare >= 0 and height <= rows:
            return fit
    if form is Form.BOXES and spare < 0:
        # The map has to pan anyway, so its boxes may as well be easy to read.
        return Fit(form, Widths(view, benefits=True).shared(columns, is_padded=True)[0], is_padded=True)
    return fit if form or (spare >= 0 and fit.height <= rows * MOST_SCROLLING) else Fit(Form.OVERVIEW)
