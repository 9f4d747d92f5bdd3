"""Choosing the form of the zone map, and the widths of its boxes, for the room that there is."""

from enum import Enum, auto

from msgspec import Struct, field

from tracker.core.fight import Fight
from tracker.core.words import Line, plain
from tracker.ui.draw.text import width
from tracker.ui.draw.view import View
from tracker.ui.draw.zones import boxes
from tracker.ui.draw.zones.graph import Graph, columns_across

NARROWEST, NARROWEST_PADDED, ROOMY, WIDEST = 10, 16, 22, 40
"""Widths of the text in a box. It grows beyond ROOMY only to keep a line of traits or a feature on one row."""
TITLE_AND_NAMES = 20
"""The characters that every box is taken to hold, besides its traits and features."""
ROW_OF_BOXES = 4
"""The least height of a row of boxes, with the gutter below it."""
MOST_SCROLLING = 1.35
"""Boxes that are up to this many times the height of the pane scroll. Taller ones give way to the overview."""


class Form(Enum):
    BOXES = auto()
    COMPACT = auto()
    """The boxes have no padding, and features are named without their benefits."""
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
        widths, spare = _widths(view, columns, is_padded=is_padded, benefits=each is Form.BOXES)
        if spare < 0 and is_padded:
            continue
        height = Graph(view, widths, compact=not is_padded, benefits=each is Form.BOXES).down.length
        fit = Fit(each, widths, is_padded, height)
        if spare >= 0 and height <= rows:
            return fit
    if form is Form.BOXES and spare < 0:
        # The map has to pan anyway, so its boxes may as well be easy to read.
        return Fit(form, _widths(view, columns, is_padded=True, benefits=True)[0], is_padded=True)
    return fit if form or (spare >= 0 and fit.height <= rows * MOST_SCROLLING) else Fit(Form.OVERVIEW)


def columns_wanted(view: View) -> int:
    """Returns the width at which the boxes can be padded, and few of their lines wrap."""
    widths = {x: min(max(need.longest, NARROWEST_PADDED), ROOMY) for x, need in _needs(view, benefits=True).items()}
    return sum(widths.values()) + 7 * len(widths) - 3


class _Need(Struct):
    """What the boxes of one column hold, apart from people."""

    word: int = 0
    """The longest title or word, which should not be cut."""
    longest: int = 0
    """The longest line."""
    amount: int = 0
    """The characters in the fullest box."""


def _needs(view: View, *, benefits: bool) -> dict[int, _Need]:
    lines: dict[int, list[Line]] = {key: [boxes.traits_of(view, zone)] for key, zone in view.fight.zones.items()}
    for feature in view.fight.features.values():
        lines[feature.zone].append(boxes.feature_line(view, feature, benefits=benefits))
    needs: dict[int, _Need] = {}
    for key, zone in view.fight.zones.items():
        need, lengths = needs.setdefault(zone.spot[0], _Need()), [width(line) for line in lines[key]]
        title = width(boxes.title(zone))
        need.word = max(need.word, title, *(len(word) for line in lines[key] for word in plain(line).split(" ")))
        need.longest = max(need.longest, title + boxes.USUAL_DISTANCE + 1, *lengths)
        need.amount = max(need.amount, sum(lengths) + TITLE_AND_NAMES)
    return needs


def _widths(view: View, columns: int, *, is_padded: bool, benefits: bool) -> tuple[dict[int, int], int]:
    """Shares out the width, each character going to the column whose fullest box would be the tallest.

    Also returns the width that is left over, which is negative if even the narrowest boxes do not fit.
    """
    needs, least = _needs(view, benefits=benefits), NARROWEST_PADDED if is_padded else NARROWEST
    widths = {x: min(max(need.word, least), NARROWEST_PADDED) for x, need in needs.items()}
    most = {x: min(max(need.longest, ROOMY), WIDEST) for x, need in needs.items()}
    spare = columns - columns_across(view.fight, widths, compact=not is_padded).length
    while spare > 0 and (growing := [x for x in widths if widths[x] < most[x]]):
        widths[max(growing, key=lambda x: needs[x].amount / widths[x])] += 1
        spare -= 1
    return widths, spare
