"""The fight: four panes and a prompt. Every key comes here, in the order that it was pressed."""

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region
from textual.message import Message
from textual.screen import Screen

from tracker.core.command import Command
from tracker.core.words import Line, quote
from tracker.language.compose import opening
from tracker.table.table import Table
from tracker.ui import arrangement, keys
from tracker.ui.console import Console
from tracker.ui.draw import bars, prompt
from tracker.ui.draw.frame import Page
from tracker.ui.draw.guidance import guidance, hints
from tracker.ui.draw.text import width
from tracker.ui.draw.view import View
from tracker.ui.palette import Commands
from tracker.ui.panes.initiative import InitiativePane
from tracker.ui.panes.log import LogPane
from tracker.ui.panes.pane import FightPane, Lines, Sheaf
from tracker.ui.panes.scene import ScenePane, extent, has_map
from tracker.ui.panes.sheet import SheetPane
from tracker.ui.screens.help import HelpScreen
from tracker.ui.selection import INITIATIVE, LOG, SCENE, Selection
from tracker.ui.theme import Theme


class FightScreen(Screen[None], inherit_bindings=False):
    ALLOW_SELECT = False
    COMMANDS = {Commands}  # noqa: RUF012
    DEFAULT_CSS = "FightScreen { layers: base over; overflow: hidden; } #notice { layer: over; }"

    class Left(Message):
        """The GM wants the start screen."""

    def __init__(self, table: Table, theme: Theme) -> None:
        super().__init__()
        self.table, self.look = table, theme
        self.console = Console(table)
        self.selection = Selection()
        self.scene = ScenePane(theme, "scene")
        panes = (InitiativePane(theme, "initiative"), SheetPane(theme, "sheet"), LogPane(theme, "log", table.journal))
        self.panes: dict[int, FightPane] = {pane.number: pane for pane in (*panes, self.scene)}
        self.status, self.prompt, self.notice = Lines(theme, "status"), Lines(theme, "prompt"), Sheaf(theme, "notice")

    def compose(self) -> ComposeResult:
        yield from (self.status, *self.panes.values(), self.prompt, self.notice)
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    @property
    def view(self) -> View:
        fight, selection = self.table.fight, self.selection
        return View(fight, self.table.game, selection.who(fight), selection.zone(fight), self.console.highlight)

    def redraw(self) -> None:
        self.selection.follow(self.table.fight)
        (columns, rows), view, selection = self.app.size, self.view, self.selection
        areas = arrangement.arrange(
            columns,
            rows,
            combatants=len(view.fight.combatants),
            map_rows=extent(view.fight)[1] if has_map(view.fight) else 0,
            tab=SCENE if view.highlight.route or view.highlight.zones else selection.tab,
            zoomed=selection.pane if selection.is_zoomed else None,
        )
        for number, pane in self.panes.items():
            pane.place(areas.get(number))
            pane.show(view, has_keys=number == selection.pane)
        self.status.place(Region(0, 0, columns, 1))
        self.status.paint([bars.status(view, self.table.warning, columns)])
        self._draw_console(view, columns, rows - arrangement.CONSOLE)

    def _draw_console(self, view: View, columns: int, top: int) -> None:
        console, editor = self.console, self.console.editor
        feedback, notice = console.feedback(columns - 4), None
        if len(feedback) > 2:
            feedback, notice = [], Page([], feedback, [] if editor.is_open else [("Esc", "key")])
        elif choice := console.choice:
            notice = prompt.question(choice)
        if not (feedback or notice or editor.is_open):
            feedback = guidance(view, explain_zone=not self.panes[2].area)
        beneath = prompt.beneath(feedback, columns, 2)
        if editor.is_open and editor.completion.candidates:
            last = bars.candidates(editor.completion.candidates, editor.chosen, columns)
        else:
            last = hints(view, columns, is_typing=editor.is_open, is_small=arrangement.is_small(*self.app.size))
        self.prompt.place(Region(0, top, columns, arrangement.CONSOLE))
        self.prompt.paint([prompt.typed(editor, columns), *beneath, *[Line()] * (2 - len(beneath)), last])
        self.notice.place(_above(notice, columns, top) if notice else None)
        if notice:
            self.notice.hold(notice)

    def on_key(self, event: events.Key) -> None:
        event.stop().prevent_default()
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
        command = next((each for each in self.table.game.commands.values() if each.key == key), None)
        if command:
            self.begin(command)
        elif key in keys.BY_KEY:
            getattr(self, f"do_{keys.BY_KEY[key].action}")(key)

    def begin(self, command: Command) -> None:
        view = self.view
        self.console.begin(command, opening(command, view.fight, view.selected, view.zone))

    def on_paste(self, event: events.Paste) -> None:
        self.console.message = []
        self.console.paste(event.text)
        self.redraw()

    def on_fight_pane_picked(self, event: FightPane.Picked) -> None:
        self.selection.pick(self.table.fight, event.pane.number, event.thing)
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

    def do_prompt(self, key: str) -> None:
        self.console.editor.open("")

    def do_again(self, key: str) -> None:
        who = self.view.selected
        if who and (line := self.table.last_action(who)):
            self.console.editor.open(line + " ")
        else:
            self.console.message = [[(f"{who.name if who else 'Nobody'} has no action to repeat yet", "warning")]]

    def do_select(self, key: str) -> None:
        self.selection.step(self.table.fight, 1 if key in ("j", "down") else -1)

    def do_arrow(self, key: str) -> None:
        zone = self.view.zone
        if zone and key in keys.ARROWS:
            self.selection.pick(self.table.fight, SCENE, self.scene.beside(zone, key))
        elif self.selection.pane == INITIATIVE and key in ("up", "down"):
            self.do_select(key)
        else:
            self.do_page(key)

    def do_page(self, key: str) -> None:
        number = self.selection.pane
        self.panes[LOG if number == INITIATIVE and not self.selection.is_zoomed else number].press(key)

    def do_pane(self, key: str) -> None:
        number = int(key) if key.isdigit() else (self.selection.pane - (2 if key == "shift+tab" else 0)) % 4 + 1
        self.selection.pick(self.table.fight, number, None)

    def do_zoom(self, key: str) -> None:
        self.selection.is_zoomed = not self.selection.is_zoomed

    def do_form(self, key: str) -> None:
        self.selection.tab = SCENE
        self.redraw()
        self.scene.next_form()

    def do_nudge(self, key: str) -> None:
        if zone := self.view.zone:
            self.console.run(f"nudge {quote(zone.name)} {key.removeprefix('shift+')}")
        else:
            self.console.message = [[("Select a zone first: press 3, then the arrows", "warning")]]

    def do_pan(self, key: str) -> None:
        self.scene.pan(key.removeprefix("ctrl+"))

    def do_explain(self, key: str) -> None:
        if thing := self.view.zone or self.view.selected:
            self.console.run(f"show {quote(thing.name)}")

    def do_back(self, key: str) -> None:
        self.selection.back(self.table.fight)

    def do_palette(self, key: str) -> None:
        self.app.action_command_palette()

    def do_help(self, key: str) -> None:
        self.app.push_screen(HelpScreen(self.table.game, self.look))

    def do_leave(self, key: str) -> None:
        self.post_message(self.Left())

    def do_quit(self, key: str) -> None:
        self.app.exit()


def _above(page: Page, columns: int, top: int) -> Region:
    """Just room enough for the page, resting on the prompt."""
    height = min(len(page.rows) + 2, top - 1)
    return Region(0, top - height, min(max(map(width, (page.title, *page.rows))) + 4, columns), height)
