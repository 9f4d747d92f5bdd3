"""The fight: four panes and a prompt. Every key comes here, in the order that it was pressed."""

from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region
from textual.message import Message
from textual.screen import Screen

from tracker.core.command import Command
from tracker.core.grid.cells import Cell
from tracker.core.words import Line, quote
from tracker.language.compose import closing, last_cell, opening
from tracker.table.chairs import Chair
from tracker.ui import arrangement, keys
from tracker.ui.actions import Actions
from tracker.ui.console import Console
from tracker.ui.draw import bars, prompt
from tracker.ui.draw.frame import Page
from tracker.ui.draw.guidance import AIM, at_cursor, guidance, hints
from tracker.ui.draw.text import width
from tracker.ui.draw.view import View
from tracker.ui.palette import Commands
from tracker.ui.panes.grid import GridPane
from tracker.ui.panes.initiative import InitiativePane
from tracker.ui.panes.log import LogPane
from tracker.ui.panes.pane import FightPane, Lines, Sheaf
from tracker.ui.panes.scene import ScenePane, height_wanted
from tracker.ui.panes.sheet import SheetPane
from tracker.ui.selection import LOG, SCENE, SHEET, Selection
from tracker.ui.theme import Theme


class FightScreen(Screen[None], inherit_bindings=False):
    ALLOW_SELECT = False
    COMMANDS = {Commands}  # noqa: RUF012
    DEFAULT_CSS = "FightScreen { layers: base over; overflow: hidden; } #notice { layer: over; }"

    class Left(Message):
        """The GM wants the start screen."""

    class Peeked(Message):
        """The GM wants to look through the next seat's eyes."""

    def __init__(self, chair: Chair, theme: Theme) -> None:
        super().__init__()
        self.chair, self.look = chair, theme
        self.console = Console(chair)
        self.console.answered = self._answered
        self._typed_ahead: list[events.Key] = []
        self.selection = Selection(SCENE if chair.fight.setup.mode == "grid" and not chair.player else SHEET)
        self.scene, self.grid = ScenePane(theme, "scene"), GridPane(theme, "grid")
        panes = (InitiativePane(theme, "initiative"), SheetPane(theme, "sheet"), LogPane(theme, "log", chair))
        self.panes: dict[int, FightPane] = {pane.number: pane for pane in (*panes, self.scene)}
        self.status, self.prompt, self.notice = Lines(theme, "status"), Lines(theme, "prompt"), Sheaf(theme, "notice")

    def compose(self) -> ComposeResult:
        yield from (self.status, *self.panes.values(), self.grid, self.prompt, self.notice)
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    @property
    def view(self) -> View:
        fight, selection = self.chair.fight, self.selection
        who, cursor, is_typing = selection.who(fight), selection.cursor(fight), self.console.editor.is_open
        return View(
            fight,
            self.chair.game,
            who,
            selection.zone(fight),
            self.console.highlight,
            cursor=None if is_typing else cursor,
            anchor=selection.anchor,
            player=self.chair.player,
            mover=self.console.mover if is_typing else who if cursor else None,
        )

    @property
    def map(self) -> ScenePane | GridPane:
        return self.grid if self.chair.fight.setup.mode == "grid" else self.scene

    def redraw(self) -> None:
        self.selection.follow(self.chair.fight, self.chair.player)
        (columns, rows), view, selection = self.app.size, self.view, self.selection
        areas = arrangement.arrange(
            columns,
            rows,
            combatants=len(view.fight.combatants),
            scene_rows=partial(height_wanted, view.fight),
            tab=SCENE if view.highlight.is_on_map or view.mover else selection.tab,
            zoomed=selection.pane if selection.is_zoomed else None,
        )
        if self.panes[SCENE] is not self.map:
            self.panes[SCENE].place(None)
            self.panes[SCENE] = self.map
        for number, pane in self.panes.items():
            pane.place(areas.get(number))
            pane.show(view, has_keys=number == selection.pane)
        self.status.place(Region(0, 0, columns, 1))
        self.status.paint([bars.status(view, self.chair, columns)])
        self._draw_console(view, columns, rows - arrangement.CONSOLE)

    def _draw_console(self, view: View, columns: int, top: int) -> None:
        console, editor = self.console, self.console.editor
        feedback, notice = console.feedback(columns - 4), None
        if len(feedback) > 2:
            feedback, notice = [], Page([], feedback, [] if editor.is_open else [("Esc", "key")])
        elif choice := console.choice:
            notice = prompt.question(choice)
        if self.chair.requests and not (feedback or editor.is_open):
            feedback = prompt.request(self.chair.requests, view.game)
        elif not (feedback or notice or editor.is_open):
            feedback = (
                self._survey(view, view.cursor)
                if view.cursor
                else guidance(view, console.open_choice, explain_zone=not self.panes[SHEET].area)
            )
        beneath = prompt.beneath(feedback, columns, 2)
        if editor.is_open and editor.completion.candidates:
            last = bars.candidates(
                editor.completion.candidates, editor.chosen, columns, [AIM] * (self.map is self.grid)
            )
        else:
            last = hints(view, columns, is_typing=editor.is_open, is_small=arrangement.is_small(*self.app.size))
        self.prompt.place(Region(0, top, columns, arrangement.CONSOLE))
        self.prompt.paint([prompt.typed(editor, columns), *beneath, *[Line()] * (2 - len(beneath)), last])
        self.notice.place(_above(notice, columns, top) if notice else None)
        if notice:
            self.notice.hold(notice)

    def _survey(self, view: View, cell: Cell) -> list[Line]:
        who = view.selected
        reply = self.chair.preview(f"range {quote(who.name)} {cell.name}") if who and who.cell != cell else None
        return at_cursor(view, cell, reply.data if reply else {})

    def on_key(self, event: events.Key) -> None:
        event.stop().prevent_default()
        self._take(event)

    def hear(self, news: list[str]) -> None:
        """Something has changed that this screen did not ask for. What is being typed is left alone."""
        if news:
            self.console.message = [[(line, "turn")] for line in news]
        self.redraw()

    def _answered(self) -> None:
        if self.chair.is_remote:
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
            self.app.exit()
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
        answer = next((each for each in choice.answers if each.key == key), None) if choice else None
        if answer:
            self.console.run(answer.line)
        elif choice and key == "escape":
            self.console.postpone()
        return bool(answer or (choice and key == "escape"))

    def press(self, key: str) -> None:
        command = next((each for each in self.chair.game.commands.values() if each.key == key), None)
        if command:
            self.begin(command)
        elif key in keys.BY_KEY and not (keys.BY_KEY[key].at_host and self.chair.is_remote):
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
        self.selection.pick(self.chair.fight, event.pane.number, event.thing)
        self.redraw()

    def on_grid_pane_pointed(self, event: GridPane.Pointed) -> None:
        if self.console.editor.is_open:
            self.console.aim(event.cell)
        else:
            self.selection.point(self.chair.fight, event.cell, event.anchor)
            if not event.anchor:
                self.selection.take_under_cursor(self.chair.fight)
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
                self.console.run(choice.answers[row].line)
                self.redraw()


def _above(page: Page, columns: int, top: int) -> Region:
    """Just room enough for the page, resting on the prompt."""
    height = min(len(page.rows) + 2, top - 1)
    return Region(0, top - height, min(max(map(width, (page.title, *page.rows))) + 4, columns), height)
