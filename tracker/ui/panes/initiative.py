"""The initiative pane."""

from collections.abc import Sequence

from tracker.core.combatant import Combatant
from tracker.core.state import Id
from tracker.core.turns import up_next
from tracker.ui.draw import initiative
from tracker.ui.draw.frame import Page
from tracker.ui.draw.text import joined, paragraphs, width
from tracker.ui.draw.view import UNSEEN, View, turn_name
from tracker.ui.initiative_rows import DefeatedRow, InitiativeRow, initiative_rows, people_in, row_of
from tracker.ui.panes.pane import FightPane
from tracker.ui.selection import INITIATIVE


class InitiativePane(FightPane):
    number = INITIATIVE
    _followed: object = None
    _shown: Sequence[InitiativeRow] = ()

    def inputs(self, view: View) -> object:
        return super().inputs(view), view.unfolded

    def page(self) -> Page:
        view, title = self.view, self.heading("Initiative")
        listed = initiative_rows(view.fight, view.unfolded, self.rows)
        if not listed:
            self._shown = ()
            return Page(
                title, paragraphs([] if view.player else initiative.invitation(view, self.keymap), self.columns)
            )
        at = row_of(listed, view.selected.id if view.selected else None) or 0
        followed, self._followed = self._followed, (at, self.rows, view.fight.turns.active)
        if followed != self._followed and view.selected == view.fight.active and at >= self.top + self.rows - 1:
            # Scrolling by a page shows who is still to act. Scrolling by a row would show who has acted.
            self.top = at - 1
        shown = self.window(len(listed), keep=None if followed == self._followed else at)
        self._shown = listed[shown.start : shown.stop]
        coming = up_next(view.fight)
        footer = [("next: ", "muted"), (turn_name(view.fight, coming), "")] if coming else []
        if self.is_focused and not isinstance(listed[at], Combatant) and (key := self.keymap.label("panes.right")):
            hinted = joined([[(key, "key"), (" unfolds", "muted")], footer], " · ")
            footer = hinted if width(hinted) <= self.columns else footer
        rows = initiative.rows(view, self._shown, self.columns)
        if any(who.unseen for row in self._shown for who in people_in(row)):
            explained = joined([[(UNSEEN, "link"), (" unseen", "muted")], footer], " · ")
            footer = explained if width(explained) + 2 <= self.columns else footer
        return Page(title, rows, footer, shown.start, len(listed) - shown.stop, selected=at - shown.start)

    def thing_at(self, x: int, y: int) -> Id | None:
        """Picking a squad folds it and picking a member unfolds it, so a folded squad's marker gives a member."""
        if y >= len(self._shown):
            return None
        row = self._shown[y]
        if isinstance(row, Combatant | DefeatedRow) or row.is_unfolded:
            return row.id
        is_on_marker = abs(x - initiative.marker_column(self.view, self._shown)) <= 1
        return (row.standing or row.members)[0].id if is_on_marker else row.id
