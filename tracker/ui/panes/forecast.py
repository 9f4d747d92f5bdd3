"""The page of a forecast, and the list of foes that lies over it."""

from collections.abc import Sequence

from msgspec import UNSET, UnsetType

from tracker.core.structs import replace
from tracker.core.words import Line
from tracker.forecast.copies import Copies
from tracker.forecast.result import Forecast
from tracker.ui.draw.forecast import page as drawing
from tracker.ui.draw.frame import Page
from tracker.ui.panes.pane import Pane
from tracker.ui.theme import Theme

ROOMY_ROWS = 28
"""A pane of this height has a margin at the top, and a taller chart."""


class ForecastPane(Pane):
    def __init__(self, theme: Theme, title: Line, forecast: Forecast) -> None:
        super().__init__(theme, "forecast")
        self.title, self.forecast = title, forecast
        self._chosen_number: int | UnsetType = UNSET
        self._follows_choice = False
        """Whether the page scrolls to the chosen number, which it stops doing once it is scrolled by hand."""
        self.can_scroll = False
        """Whether some of the page was out of view when it was last drawn."""

    @property
    def chosen(self) -> int:
        """The place in `varied` of the number whose details are shown. At first it is the present number."""
        numbers = [each.copies for each in self.forecast.varied or ()]
        return next((numbers.index(each) for each in (self._chosen_number, self.forecast.copies) if each in numbers), 0)

    def choose_by(self, rows: int) -> None:
        """Goes to another number. Past the last, it scrolls on to what is beneath the chart."""
        varied, at = self.forecast.varied or [], self.chosen + rows
        if 0 <= at < len(varied):
            self._chosen_number, self._follows_choice = varied[at].copies, True
        else:
            self.scroll_by(rows)

    def reset(self) -> None:
        self.top, self._chosen_number, self._follows_choice = 0, UNSET, True

    def scroll_by(self, rows: int) -> None:
        self._follows_choice = False
        super().scroll_by(rows)

    def page(self) -> Page:
        page = self._page()
        self.can_scroll = bool(page.above or page.below)
        return page

    def _page(self) -> Page:
        forecast, columns = self.forecast, self.columns
        margin: list[Line] = [[]] if self.rows >= ROOMY_ROWS else []
        if not forecast.varied:
            has_numerals = columns >= drawing.COLUMNS_FOR_TWO and not self.look.ascii
            chance = drawing.chance_rows(forecast, columns, has_numerals=has_numerals)
            return self.scrolled(self.title, [*margin, *self._with_details(forecast, chance, 8 if margin else 4)])
        shown = forecast.varied[self.chosen]
        heading = drawing.with_number(str(forecast.vary), shown, columns)
        rows = drawing.stacked(drawing.varied_rows(forecast, columns), self._with_details(shown, heading, 4))
        row = len(margin) + drawing.FIRST_NUMBER_ROW + self.chosen
        page = self.scrolled(self.title, [*margin, *rows], keep=row if self._follows_choice else None)
        return replace(page, selected=row - self.top)

    def _with_details(self, forecast: Forecast, chance: list[Line], chart_height: int) -> list[Line]:
        if forecast.over:
            return chance
        return drawing.stacked(
            chance,
            drawing.warning_rows(forecast, self.columns),
            drawing.detail_rows(forecast, self.columns, chart_height),
            drawing.assumption_rows(forecast, self.columns),
        )


class FoeList(Pane):
    is_focused = True

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme, "foes")
        self.foes: Sequence[Copies] = ()
        """It is empty while the list is closed."""
        self.at = 0

    def page(self) -> Page:
        rows = drawing.foe_rows(self.foes, self.columns)
        page = self.scrolled([("Vary the number of which foe?", "strong")], rows, keep=self.at)
        return replace(page, selected=self.at - self.top)

    def scroll_by(self, rows: int) -> None:
        """Moves the choice, which the view follows."""
        self.at = max(min(self.at + rows, len(self.foes) - 1), 0)
        self.redraw()
