"""What the screen's own keys do. Each method is an `action` in the table of keys."""

from typing import TYPE_CHECKING

from tracker.core.words import listing, quote
from tracker.ui import keys
from tracker.ui.brush import stroke
from tracker.ui.screens.help import HelpScreen
from tracker.ui.screens.panes import PanesScreen
from tracker.ui.selection import INITIATIVE, LOG, SCENE

if TYPE_CHECKING:
    from tracker.ui.screens.fight import FightScreen


class Looking:
    """Those that only change what is looked at, which a review has too."""

    def __init__(self, screen: PanesScreen) -> None:
        self.screen, self.selection, self.fight = screen, screen.selection, screen.fight

    def select(self, key: str) -> None:
        self.selection.step(self.fight, 1 if key in ("j", "down") else -1)

    def arrow(self, key: str) -> None:
        zone, cursor = self.screen.view.zone, self.screen.view.cursor
        if cursor and key in keys.WAYS:
            self.selection.point(self.fight, keys.stepped(cursor, key), self.selection.anchor)
        elif zone and key in keys.WAYS:
            self.selection.pick(self.fight, SCENE, self.screen.scene.beside(zone, key))
        elif self.selection.pane == INITIATIVE and key in ("up", "down"):
            self.select(key)
        else:
            self.page(key)

    def page(self, key: str) -> None:
        number = self.selection.pane
        self.screen.panes[LOG if number == INITIATIVE and not self.selection.is_zoomed else number].press(key)

    def pane(self, key: str) -> None:
        number = int(key) if key.isdigit() else (self.selection.pane - (2 if key == "shift+tab" else 0)) % 4 + 1
        self.selection.pick(self.fight, number, None)

    def zoom(self, key: str) -> None:
        self.selection.is_zoomed = not self.selection.is_zoomed

    def form(self, key: str) -> None:
        self.selection.tab = SCENE
        self.screen.redraw()
        self.screen.map.next_form()

    def pan(self, key: str) -> None:
        self.screen.map.pan(key.removeprefix("ctrl+"))

    def theme(self, key: str) -> None:
        self.screen.app.call_later(self.screen.app.run_action, "next_theme")

    def back(self, key: str) -> None:
        self.selection.back(self.fight, self.screen.view.player)


class Actions(Looking):
    screen: "FightScreen"

    def __init__(self, screen: "FightScreen") -> None:
        super().__init__(screen)
        self.console = screen.console

    def prompt(self, key: str) -> None:
        self.console.editor.open("")

    def again(self, key: str) -> None:
        who = self.selection.actor(self.fight, self.screen.client.player)
        if who and (line := self.screen.client.last_action(who)):
            self.console.editor.open(line + " ")
        else:
            self.console.message = [[(f"{who.name if who else 'Nobody'} has no action to repeat yet", "warning")]]

    def nudge(self, key: str) -> None:
        if cursor := self.screen.view.cursor:
            self.selection.point(
                self.fight, keys.stepped(cursor, key.removeprefix("shift+")), self.selection.anchor or cursor
            )
        elif zone := self.screen.view.zone:
            self.console.run(f"nudge {quote(zone.name)} {key.removeprefix('shift+')}")
        else:
            self.console.message = [[("Select a zone first: press 3, then the arrows", "warning")]]

    def explain(self, key: str) -> None:
        if self.selection.take_under_cursor(self.fight):
            return
        if thing := self.screen.view.zone or self.screen.view.selected:
            self.console.run(f"show {quote(thing.name)}")

    def mark(self, key: str) -> None:
        self.selection.anchor = None if self.selection.anchor else self.screen.view.cursor

    def paint(self, key: str) -> None:
        cursor = self.screen.view.cursor
        line = stroke(key, self.fight, cursor, self.selection.anchor) if cursor else None
        if line:
            self.selection.anchor = None
            self.console.run(line)
        elif cursor:
            self.console.message = [
                [("Press Space on one side, move the cursor across, and press it again", "warning")]
            ]

    def palette(self, key: str) -> None:
        self.screen.app.action_command_palette()

    def help(self, key: str) -> None:
        self.screen.app.push_screen(HelpScreen(self.screen.client, self.screen.look))

    def peek(self, key: str) -> None:
        if self.screen.client.player:
            return
        if any(not seat.gm for seat in self.fight.seats.values()):
            self.screen.post_message(self.screen.Peeked(is_onward=True))
        else:
            self.console.message = [[("Nobody has a seat yet. Give one: seat ana Mira", "warning")]]

    def review(self, key: str) -> None:
        self.screen.post_message(self.screen.Reviewed())

    def open_up(self, key: str) -> None:
        self.console.editor.open("host listen=0.0.0.0")

    def leave(self, key: str) -> None:
        if self._may_leave(key):
            self.screen.post_message(self.screen.Left())

    def quit(self, key: str) -> None:
        if self._may_leave(key):
            self.screen.app.exit()

    def _may_leave(self, key: str) -> bool:
        """Undo cannot reconnect anyone, so this is the one thing that asks first."""
        client = self.screen.client
        if client.is_remote or not client.online or self.screen.is_leaving == key:
            return True
        self.screen.is_leaving = key
        self.console.message = [[(f"That disconnects {listing(client.online)}. Press {key} again to do it", "warning")]]
        return False
