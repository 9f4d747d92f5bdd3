"""The initiative pane."""

from tracker.core.fight import Id
from tracker.core.turns import up_next
from tracker.ui.draw import initiative
from tracker.ui.draw.frame import Page
from tracker.ui.draw.text import paragraphs
from tracker.ui.draw.view import shown_name
from tracker.ui.panes.pane import FightPane
from tracker.ui.selection import INITIATIVE


class InitiativePane(FightPane):
    number = INITIATIVE
    _followed: object = None

    def page(self) -> Page:
        view, title = self.view, self.heading("Initiative")
        roster = view.fight.roster()
        if not roster:
            return Page(
                title, paragraphs([] if view.player else initiative.invitation(view, self.keymap), self.columns)
            )
        at = next((at for at, who in enumerate(roster) if view.selected and who.id == view.selected.id), 0)
        followed, self._followed = self._followed, (at, self.rows, view.fight.turns.active)
        if followed != self._followed and view.selected == view.fight.active and at >= self.top + self.rows - 1:
            # Scrolling by a page shows who is still to act. Scrolling by a row would show who has acted.
            self.top = at - 1
        shown = self.window(len(roster), keep=None if followed == self._followed else at)
        coming = up_next(view.fight)
        footer = [("next: ", "muted"), (shown_name(coming), "")] if coming else []
        rows = initiative.rows(view, roster[shown.start : shown.stop], self.columns)
        return Page(title, rows, footer, shown.start, len(roster) - shown.stop, selected=at - shown.start)

    def thing_at(self, x: int, y: int) -> Id | None:
        row = self.view.fight.roster()[self.top + y : self.top + y + 1]
        return row[0].id if row else None
