"""The fight: four panes and a prompt. Every key comes here, in the order that it was pressed."""

from textual import events
from textual.message import Message

from tracker.clients.client import Client
from tracker.clients.view_as import ViewAsClient
from tracker.core.commands.command import Command
from tracker.core.commands.results import RangeResult
from tracker.core.fight import Fight
from tracker.core.grid.cells import Cell
from tracker.core.words import Line, quote
from tracker.language.compose import closing, last_cell, opening
from tracker.ui import arrangement, keys
from tracker.ui.actions import Actions
from tracker.ui.console import Console
from tracker.ui.draw import bars, prompt
from tracker.ui.draw.frame import Page
from tracker.ui.draw.guidance import AIM, at_cursor, guidance, hints
from tracker.ui.draw.view import View
from tracker.ui.palette import Commands
from tracker.ui.panes.grid import GridPane
from tracker.ui.panes.log import LogPane
from tracker.ui.panes.pane import FightPane
from tracker.ui.screens.panes import PanesScreen
from tracker.ui.selection import LOG, SCENE, SHEET
from tracker.ui.theme import Theme


class FightScreen(PanesScreen):
    COMMANDS = {Commands}  # noqa: RUF012

    class Left(Message):
        """The GM wants the start screen."""

    class Peeked(Message):
        """The GM wants to look through the next seat's eyes, or go back to their own."""

        def __init__(self, *, is_onward: bool) -> None:
            super().__init__()
            self.is_onward = is_onward

    class Reviewed(Message):
        """The GM wants to look back over the fight."""

    def __init__(self, client: Client, theme: Theme) -> None:
        tab = SCENE if client.fight.setup.mode == "grid" and not client.player else SHEET
        super().__init__(theme, LogPane(theme, "log", client), tab)
        self.client, self.console = client, Console(client)
        self.console.answered = self._answered
        self.is_leaving = ""
        """The key that has been pressed once to leave players who are online."""
        self._typed_ahead: list[events.Key] = []

    @property
    def fight(self) -> Fight:
        return self.client.fight

    @property
    def view(self) -> View:
        fight, selection = self.fight, self.selection
        who, cursor, is_typing = selection.who(fight), selection.cursor(fight), self.console.editor.is_open
        return View(
            fight,
            self.client.game,
            who,
            selection.zone(fight),
            self.console.highlight,
            cursor=None if is_typing else cursor,
            anchor=selection.anchor,
            player=self.client.player,
            mover=self.console.mover if is_typing else who if cursor else None,
        )

    def redraw(self) -> None:
        self.selection.follow(self.fight, self.client.player)
        console, editor, view, columns = self.console, self.console.editor, self.view, self.app.size.width
        is_small = arrangement.is_small(*self.app.size)
        feedback, notice = console.feedback(columns - 4), None
        if len(feedback) > 2:
            feedback, notice = [], Page([], feedback, [] if editor.is_open else [("Esc", "key")])
        elif choice := console.choice:
            notice = prompt.question(choice)
        if self.client.requests and not editor.is_open:
            feedback = [*prompt.request(self.client.requests, view.game)[: 1 if feedback else 2], *feedback[:1]]
        elif not (feedback or notice or editor.is_open):
            feedback = (
                self._survey(view, view.cursor)
                if view.cursor
                else guidance(view, console.open_choice, explain_zone=is_small or self.selection.is_zoomed)
            )
        if isinstance(self.client, ViewAsClient) and not editor.is_open:
            feedback = feedback or [
                [(f"This is what {self.client.name} sees. V for the next seat, Esc to go back", "warning")]
            ]
        beneath = prompt.beneath(feedback, columns, 2)
        if editor.is_open and editor.completion.candidates:
            last = bars.candidates(
                editor.completion.candidates, editor.chosen, columns, [AIM] * (self.map is self.grid)
            )
        else:
            last = hints(view, columns, is_typing=editor.is_open, is_small=is_small)
        below = [prompt.typed(editor, columns), *beneath, *[Line()] * (2 - len(beneath)), last]
        needs_map = view.highlight.is_on_map or view.mover is not None
        self.draw(view, bars.status(view, self.client, columns), below, notice, needs_map=needs_map)

    def _survey(self, view: View, cell: Cell) -> list[Line]:
        who = view.selected
        reply = self.client.preview(f"range {quote(who.name)} {cell.name}") if who and who.cell != cell else None
        return at_cursor(view, cell, reply.results.get(RangeResult) if reply else None)

    def on_key(self, event: events.Key) -> None:
        event.stop().prevent_default()
        self._take(event)

    def hear(self, news: list[str]) -> None:
        """Something has changed that this screen did not ask for. What is being typed is left alone."""
        if news:
            self.console.message = [[(line, "turn")] for line in news]
        self.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()

    def _answered(self) -> None:
        if self.client.is_remote:
            self.call_later(self._catch_up)

    def _catch_up(self) -> None:
        ahead, self._typed_ahead = self._typed_ahead, []
        for event in ahead:
            self._take(event)
        self.redraw()

    def _take(self, event: events.Key) -> None:
        if self.console.is_waiting or self._typed_ahead:
            self._typed_ahead.append(event)
            return
        key = event.character if event.is_printable and event.character else event.key
        console = self.console
        if self.notice.area and console.message and not console.editor.is_open and self.notice.press(key):
            return
        had_message, console.message = bool(console.message), []
        self.is_leaving = self.is_leaving if key == self.is_leaving else ""
        if console.editor.is_open:
            self._type(key, is_text=event.is_printable)
        elif not (key == "escape" and had_message) and not self._choose(key):
            self.press(key)
        self.redraw()

    def _type(self, key: str, *, is_text: bool) -> None:
        console = self.console
        if is_text:
            console.editor.insert(key)
        elif key in ("escape", "ctrl+c"):
            console.dismiss()
        elif key == "enter" and console.editor.text.strip().lower() in ("q", "quit", "exit"):
            console.dismiss()
            Actions(self).quit("q")
        elif key == "enter":
            console.submit()
        elif key.removeprefix("shift+") in keys.WAYS and key not in keys.WAYS and self.map is self.grid:
            who = console.mover or self.view.selected
            start = last_cell(console.editor.text) or (who.cell if who else None) or Cell(0, 0)
            console.aim(keys.stepped(start, key.removeprefix("shift+")))
        elif key in ("pageup", "pagedown"):
            self.panes[LOG].press(key)
        else:
            console.editor.press(key)

    def _choose(self, key: str) -> bool:
        choice = self.console.choice
        answer = (
            next((each for at, each in enumerate(choice.answers, 1) if str(at % 10) == key), None) if choice else None
        )
        if answer:
            self.console.run(answer.suggestion.line)
        elif choice and key == "escape":
            self.console.postpone()
        return bool(answer or (choice and key == "escape"))

    def press(self, key: str) -> None:
        command = next((each for each in self.client.game.commands.values() if each.key == key), None)
        if isinstance(self.client, ViewAsClient) and key in ("V", "escape", "q", "o", "ctrl+c"):
            self.post_message(self.Peeked(is_onward=key == "V"))
        elif command:
            self.begin(command)
        elif key in keys.BY_KEY and not (keys.BY_KEY[key].at_host and self.client.is_remote):
            getattr(Actions(self), keys.BY_KEY[key].action)(key)

    def begin(self, command: Command) -> None:
        view = self.view
        who = self.selection.actor(view.fight, view.player) if command.rights != "anyone" else view.selected
        self.console.begin(
            command, opening(command, view.fight, who, view.zone or view.cursor), closing(command, who, view.cursor)
        )

    def on_paste(self, event: events.Paste) -> None:
        self.console.message = []
        self.console.paste(event.text)
        self.redraw()

    def on_fight_pane_picked(self, event: FightPane.Picked) -> None:
        self.selection.pick(self.fight, event.pane.number, event.thing)
        self.redraw()

    def on_grid_pane_pointed(self, event: GridPane.Pointed) -> None:
        if self.console.editor.is_open:
            self.console.aim(event.cell)
        else:
            self.selection.point(self.fight, event.cell, event.anchor)
            if not event.anchor:
                self.selection.take_under_cursor(self.client.fight)
        self.console.message = []
        self.redraw()

    def on_fight_pane_commanded(self, event: FightPane.Commanded) -> None:
        if not self.console.editor.is_open:
            self.console.run(event.line)
            self.redraw()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        choice, area = self.console.choice, self.notice.area
        if choice and not self.console.message and area.contains(event.screen_x, event.screen_y):
            row = event.screen_y - area.y - 1
            if 0 <= row < len(choice.answers):
                self.console.run(choice.answers[row].suggestion.line)
                self.redraw()
