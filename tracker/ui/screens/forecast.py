"""A forecast, which lies over the fight. A `Runner` does the work, and this only counts the runs and draws them."""

from collections.abc import Sequence

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region

from tracker.clients.client import Client
from tracker.core.commands.forecasts import MOST_NUMBERS, MOST_RUNS, ForecastWanted
from tracker.core.commands.refusal import Refusal
from tracker.core.words import Line
from tracker.forecast import wording
from tracker.forecast.copies import Copies, all_copies, find_copies, numbers_around, widened
from tracker.forecast.forecaster import Forecaster, fresh_seed
from tracker.forecast.runner import Runner
from tracker.ui.directions import Scroll
from tracker.ui.draw.bars import key_hints
from tracker.ui.draw.forecast.page import progress_row
from tracker.ui.draw.text import wrap
from tracker.ui.keys.dispatch import BoundKeys, KeyHandler
from tracker.ui.keys.forecast import FORECAST
from tracker.ui.keys.keymap import Keymap
from tracker.ui.panes.forecast import FoeList, ForecastPane
from tracker.ui.panes.pane import Lines
from tracker.ui.screens.overlay import OverlayScreen
from tracker.ui.theme import Theme

REFRESH_SECONDS = 0.2


class ForecastScreen(OverlayScreen):
    def __init__(self, client: Client, wanted: ForecastWanted, theme: Theme, keymap: Keymap) -> None:
        """Raises a `Refusal` if that forecast cannot be made."""
        super().__init__(theme, keymap)
        self.client, self._first_runs = client, wanted.runs
        self._forecaster = Forecaster(client.fight, client.games, wanted.runs, wanted.seed, wanted.variation)
        self._varied_name = wanted.variation.name if wanted.variation else ""
        """What the GM called those who are varied, by which they are found again after the fight has moved on."""
        self._runner: Runner | None = None
        """It is None unless runs are being played."""
        self._failure = self._message = ""
        self._news: list[Line] = []
        """What the rows above the keys said of the table when they were last drawn."""
        title = client.fight.setup.title
        heading = [("Forecast", "strong"), (f" · {title}" if title else "", "muted")]
        self._pane = ForecastPane(theme, heading, self._forecaster.forecast())
        self._list, self._foot = FoeList(theme), Lines(theme, "foot")
        self._keys = BoundKeys(FORECAST, keymap, self)

    def compose(self) -> ComposeResult:
        yield from (self._pane, self._list, self._foot)

    def on_mount(self) -> None:
        self._play()
        self.set_interval(REFRESH_SECONDS, self._catch_up)

    def on_unmount(self) -> None:
        self._stop()

    def _play(self) -> None:
        self._stop()
        self._pane.forecast, self._failure = self._forecaster.forecast(), ""
        if not self._has_nothing_to_play:
            self._runner = Runner(self._forecaster)
            self._runner.start_in_background()

    @property
    def _has_nothing_to_play(self) -> bool:
        return self._pane.forecast.over and not self._pane.forecast.varied

    def _stop(self) -> None:
        if self._runner:
            self._runner.stop()
        self._runner = None

    def _catch_up(self) -> None:
        """Counts the runs that have come in. With none being played, it only watches for news from the table."""
        if self._runner:
            try:
                self._runner.collect()
            except Refusal as refusal:
                self._failure = str(refusal)
            if self._failure or self._runner.is_done:
                self._stop()
            self._pane.forecast = self._forecaster.forecast()
            self.redraw()
        elif self._table_news() != self._news:
            self.redraw()

    def contexts(self) -> Sequence[KeyHandler]:
        return [self._keys]

    def warn(self, text: str) -> None:
        self._message = text

    def clear_message(self) -> None:
        self._message = ""

    def redraw(self) -> None:
        columns, rows = self.app.size
        self._news = self._table_news()
        said = [row for line in (*self._news, self._status(columns)) for row in wrap(line, columns, 1)]
        foot_rows = len(said) + 1
        room = max(rows - foot_rows, 3)
        list_rows = min(len(self._list.foes) + 2, room // 2) if self._list.foes else 0
        self._list.place(Region(0, room - list_rows, columns, list_rows) if list_rows else None)
        self._list.redraw()
        self._pane.place(Region(0, 0, columns, room - list_rows))
        self._pane.is_focused = not list_rows
        self._pane.redraw()
        self._foot.place(Region(0, room, columns, foot_rows))
        self._foot.paint([*said, self._hints(columns)])

    def _table_news(self) -> list[Line]:
        """Players can go on acting while the forecast hides the fight."""
        news = []
        if self.client.fight is not self._forecaster.fight:
            news.append(f"The fight has moved on. {self.keymap.name('forecast-page.afresh')} forecasts it afresh")
        if requests := self.client.requests:
            news.append(f"{requests[0].seat} is waiting for your answer")
        return [[(f" {line}", "turn")] for line in news]

    def _status(self, columns: int) -> Line:
        if self._message:
            return [(f" {self._message}", "warning")]
        if self._failure:
            return [(f" {self._failure}. {self.keymap.name('forecast-page.more')} carries on", "error")]
        if self._runner:
            return progress_row(self._forecaster.runs_done, self._forecaster.runs_in_all, columns)
        if self._has_nothing_to_play:
            return []
        return [(f" {wording.sample(self._pane.forecast)}", "muted")]

    def _hints(self, columns: int) -> Line:
        def keys(*names: str) -> str:
            return self.keymap.label(*(f"forecast-page.{name}" for name in names))

        if self._list.foes:
            hints = [(keys("up", "down"), "choose"), (keys("take"), "chart it")]
            return key_hints(hints, columns, [(keys("close"), "back")])
        if self._forecaster.copies:
            hints = [(keys("up", "down"), "number"), (keys("widen"), "wider"), (keys("vary"), "another foe")]
            scroll = (keys("page-down"), "scroll")
        else:
            hints, scroll = [(keys("vary"), "vary a foe's number")], (keys("up", "down"), "scroll")
        if self._pane.can_scroll:
            hints.insert(0, scroll)
        if not self._has_nothing_to_play:
            hints.append((keys("more"), "more runs"))
        hints.append((keys("afresh"), "afresh"))
        return key_hints(hints, columns, [(keys("close"), "cancel" if self._runner else "close")])

    def move(self, scroll: Scroll) -> None:
        if self._list.foes:
            self._list.move(scroll)
        elif scroll in (Scroll.UP, Scroll.DOWN):
            self._pane.choose_by(-1 if scroll is Scroll.UP else 1)
        else:
            self._pane.move(scroll)

    def list_foes(self) -> None:
        foes = [each for each in all_copies(self._forecaster.fight, self.client.games) if not each.is_in_party]
        self._list.foes = sorted(foes, key=lambda each: -len(each.standing))
        self._list.at = 0

    def take_chosen(self) -> None:
        if self._list.foes:
            copies, self._list.foes = self._list.foes[self._list.at], ()
            self._varied_name = copies.name
            self._pane.reset()
            self._vary(copies, numbers_around(copies, self._forecaster.fight))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        row = event.screen_y - self._list.area.y - 1
        if self._list.foes and 0 <= row < self._list.rows:
            self._list.at = self._list.top + row
            self.take_chosen()
            self.redraw()

    def widen(self) -> None:
        forecaster = self._forecaster
        if forecaster.copies is None:
            self.warn(f"First choose a foe to vary: press {self.keymap.name('forecast-page.vary')}")
            return
        numbers = widened(forecaster.numbers, forecaster.copies, forecaster.fight)
        if len(forecaster.numbers) < len(numbers) <= MOST_NUMBERS:
            self._vary(forecaster.copies, numbers)
        else:
            self.warn("The range is as wide as it can be")

    def _vary(self, copies: Copies, numbers: Sequence[int]) -> None:
        try:
            self._forecaster.vary(copies, numbers)
        except Refusal as refusal:
            self.warn(str(refusal))
        else:
            self._play()

    def run_more(self) -> None:
        """Doubles the runs. After a failure, it only makes those that are lacking."""
        if not self._failure:
            self._forecaster.runs = min(self._forecaster.runs * 2, MOST_RUNS)
        self._play()

    def start_afresh(self) -> None:
        """Varies the same creature over the same numbers, if it still can."""
        fight, games, numbers = self.client.fight, self.client.games, self._forecaster.numbers
        try:
            self._forecaster = Forecaster(fight, games, self._first_runs, fresh_seed())
        except Refusal as refusal:
            self.warn(str(refusal))
            return
        if numbers:
            try:
                self._forecaster.vary(find_copies(self._varied_name, fight, games), numbers)
            except Refusal as refusal:
                self.warn(f"Nothing is varied now. {refusal}")
        self._list.foes = ()
        self._pane.reset()
        self._play()

    def go_back(self) -> None:
        if self._list.foes:
            self._list.foes = ()
        elif self.is_active:
            self._stop()
            self.dismiss()
