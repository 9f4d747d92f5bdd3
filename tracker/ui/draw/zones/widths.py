"""Shares a pane's width among the columns of boxes, by what they hold apart from people, who move."""

from collections import Counter
from functools import cache
from itertools import permutations, product

from tracker.core.state import Id
from tracker.core.words import Line, plain
from tracker.core.zones.exits import is_stand_in
from tracker.ui.draw.text import paragraphs, width, wrap
from tracker.ui.draw.view import View
from tracker.ui.draw.zones import boxes
from tracker.ui.draw.zones.geometry import PASSAGE, columns_across, gutter, margin, plan_of

NARROWEST, NARROWEST_PADDED, ROOMY, WIDEST = 10, 16, 22, 40
"""Widths of the text in a box. It grows beyond ROOMY only to keep a line of traits or a feature on one row."""
TITLE_AND_NAMES = 20
"""The characters that every box is taken to hold, besides its traits and features."""
MOST_TRADED = 2
"""The most characters that one column gives another in order to save a row."""


class Widths:
    def __init__(self, view: View, *, benefits: bool) -> None:
        self.fight = fight = view.fight
        self.zones = {key: zone for key, zone in fight.zones.items() if not is_stand_in(key)}
        """The zones that have boxes. A column of stubs is given no width, and so is a narrow passage."""
        self.traits = {key: boxes.traits_of(view, zone) for key, zone in self.zones.items()}
        self.features: dict[Id, list[Line]] = {key: [] for key in fight.zones}
        for feature in fight.features.values():
            self.features[feature.zone].append(boxes.feature_line(view, feature, benefits=benefits))
        self.word, self.longest, self.amount = Counter[int](), Counter[int](), Counter[int]()
        """For each column: its longest word or title, its longest line, and the characters in its fullest box."""
        for key, zone in self.zones.items():
            x, title = zone.spot[0], width(boxes.title(fight, zone))
            lines = [self.traits[key], *self.features[key]]
            self.word[x] = max(self.word[x], title, *(len(word) for line in lines for word in plain(line).split(" ")))
            self.longest[x] = max(self.longest[x], title + boxes.USUAL_DISTANCE + 1, *map(width, lines))
            self.amount[x] = max(self.amount[x], sum(map(width, lines)) + TITLE_AND_NAMES)

    def wanted(self) -> int:
        """Returns the width at which the boxes can be padded, and few of their lines wrap."""
        around = 2 * margin(is_padded=True) + gutter(is_padded=True)
        widths = (min(max(longest, NARROWEST_PADDED), ROOMY) + around for longest in self.longest.values())
        stub_columns = {zone.spot[0] for zone in self.fight.zones.values()} - self.longest.keys()
        return sum(widths) + len(stub_columns) * (PASSAGE + around) - gutter(is_padded=True)

    def shared(self, columns: int, *, is_padded: bool) -> tuple[dict[int, int], int]:
        """Gives each character in turn to the column whose fullest box would be the tallest.

        Also returns the width that is left over, which is negative if even the narrowest boxes do not fit.
        """
        narrowest = NARROWEST_PADDED if is_padded else NARROWEST
        least = {x: min(max(word, narrowest), NARROWEST_PADDED) for x, word in self.word.items()}
        most = {x: min(max(longest, ROOMY), WIDEST) for x, longest in self.longest.items()}
        widths, spare = dict(least), columns - columns_across(plan_of(self.fight), least, is_padded=is_padded).length
        while spare > 0 and (growing := [x for x in widths if widths[x] < most[x]]):
            widths[max(growing, key=lambda x: self.amount[x] / widths[x])] += 1
            spare -= 1
        if spare == 0 and self.fight.features and any(widths[x] < self.longest[x] for x in widths):
            widths = self._traded(widths, least)
        return widths, spare

    def _traded(self, widths: dict[int, int], least: dict[int, int]) -> dict[int, int]:
        """Makes the one trade between two columns that saves the most rows, as when a line just fails to fit."""

        @cache
        def box_rows(key: Id, columns: int) -> int:
            is_title_alone = width(boxes.title(self.fight, self.zones[key])) + boxes.USUAL_DISTANCE >= columns
            traits = len(wrap(self.traits[key], columns)) if self.traits[key] else 0
            return is_title_alone + traits + len(paragraphs(self.features[key], columns))

        def map_rows(trial: dict[int, int]) -> int:
            tallest = Counter[int]()
            for key, zone in self.zones.items():
                x, y = zone.spot
                tallest[y] = max(tallest[y], box_rows(key, trial[x]))
            return tallest.total()

        trials = [widths]
        for (giver, taker), by in product(permutations(widths, 2), range(1, MOST_TRADED + 1)):
            if widths[giver] - by >= least[giver]:
                trials.append(widths | {giver: widths[giver] - by, taker: widths[taker] + by})
        return min(trials, key=map_rows)
