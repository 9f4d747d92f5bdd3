"""The pane that shows whatever is selected: a combatant's sheet, or what a zone does."""

from tracker.core.zones.exits import is_stand_in
from tracker.ui.draw import sheet
from tracker.ui.draw.frame import Page
from tracker.ui.draw.text import paragraphs
from tracker.ui.draw.view import View, shown_name
from tracker.ui.draw.zones.exits import explanation
from tracker.ui.panes.pane import FightPane
from tracker.ui.selection import SHEET


class SheetPane(FightPane):
    number = SHEET
    _subject = 0

    def inputs(self, view: View) -> object:
        return view.fight, view.selected, view.zone, view.squad

    def page(self) -> Page:
        view, subject = self.view, self.view.zone or self.view.squad or self.view.selected
        if subject and subject.id != self._subject:
            self._subject, self.top = subject.id, 0
        if view.zone:
            lines = explanation(view, view.zone)
            if is_stand_in(view.zone.id):
                return self.scrolled(self.heading(view.zone.name, "exit"), paragraphs(lines, self.columns))
            if not (view.zone.traits or view.player):
                key = self.keymap.verb(view.game.commands["zone"])
                lines.append([("Press ", "muted"), (key, "key"), (" to give it traits.", "muted")])
            return self.scrolled(self.heading(shown_name(view.zone), "zone"), paragraphs(lines, self.columns))
        if squad := view.squad:
            title = self.heading(squad.name, sheet.squad_tally(view, squad))
            return self.scrolled(title, sheet.squad_rows(view, squad, self.columns))
        if who := view.selected:
            title = self.heading(who.name, " · ".join(sheet.facts(view, who)))
            return self.scrolled(
                title, sheet.rows(view, who, self.columns, self.rows, self.keymap.label("fight.action-form"))
            )
        hint = [("Whoever is selected has their sheet here, with the odds of what they might try.", "muted")]
        return Page(self.heading("Sheet"), paragraphs([hint], self.columns, 0))
