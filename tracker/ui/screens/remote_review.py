"""A review over SSH. The log steps at once, and the panes follow as the table's answers come."""

from tracker.clients.client import Client
from tracker.clients.remote_replay import RecentEntries, RemoteReplay
from tracker.core.commands.highlight import Highlight
from tracker.core.structs import replace
from tracker.core.words import Line
from tracker.store.errors import FileError
from tracker.ui.draw import bars, review_bars
from tracker.ui.draw.frame import Page
from tracker.ui.draw.help import review_help
from tracker.ui.draw.text import spread, tinted
from tracker.ui.draw.view import View
from tracker.ui.keys.keymap import Keymap
from tracker.ui.keys.review import REVIEW
from tracker.ui.screens.review import ReviewScreen
from tracker.ui.theme import Theme

KEYMAP = Keymap({binding.id: () for binding in REVIEW.bindings if binding.is_host_only})


class RemoteReviewScreen(ReviewScreen):
    def __init__(self, replay: RemoteReplay, client: Client, theme: Theme) -> None:
        super().__init__(RecentEntries(replay) if replay.unread else replay, theme, KEYMAP, from_end=True)
        self._replay, self._client = replay, client
        self._is_fetching = False
        self._last_shown = self.head.at

    @property
    def view(self) -> View:
        """An entry's marks do not belong on the view that stands in for its own."""
        view = super().view
        return replace(view, highlight=Highlight(), before=None) if self._replay.lacking(self.head.at) else view

    def redraw(self) -> None:
        if not self._replay.lacking(self.head.at):
            self._last_shown = self.head.at
        elif not self._is_fetching:
            self._is_fetching = True
            self.run_worker(self._fetch())
        super().redraw()

    async def _fetch(self) -> None:
        """Only the entry that is showing is asked for, so a key that is held down builds up no queue."""
        try:
            while self._replay.lacking(self.head.at):
                await self._replay.fetch(self.head.at)
                self.head.show_again()
        except FileError as error:
            self.head.go(self._last_shown)
            self.warn(str(error))
        self._is_fetching = False
        super().redraw()

    def draw(
        self, view: View, status: Line, below: list[Line], notice: Page | None, *, needs_map: bool = False
    ) -> None:
        """The live fight's call takes the top row."""
        if call := bars.headline(self._client):
            text = f" {call} · {self.keymap.name('review.close')} goes back to the fight"
            where = f" Review, {review_bars.position(self.head)} "
            status = tinted(spread([(text, "")], [(where, "")], self.app.size.width), "banner")
        super().draw(view, status, below, notice, needs_map=needs_map)

    def show_help(self) -> None:
        if not self._closed_page:
            self._show_page("Reviewing a fight", review_help(self.keymap, self.app.size.width - 4, is_remote=True))
