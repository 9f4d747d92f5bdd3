"""The actions of a fight while the prompt is closed."""

from collections.abc import Callable, Sequence

from tracker.clients.view_as import ViewAsClient
from tracker.core.combatant import Combatant
from tracker.core.commands.command import Command
from tracker.core.commands.forecasts import ForecastWanted
from tracker.core.commands.refusal import Refusal
from tracker.core.fight import Fight, Squad
from tracker.core.grid.cells import Cell
from tracker.core.house_rules import FOG_OF_WAR
from tracker.core.words import listing, quote
from tracker.core.zones.exits import is_stand_in
from tracker.language.compose import prefilled_options, prefilled_start
from tracker.ui import grid_edits
from tracker.ui.console import Console
from tracker.ui.directions import Direction
from tracker.ui.draw.view import has_zone_map
from tracker.ui.draw.zones.exits import known_end
from tracker.ui.keys.fight import FormVerb
from tracker.ui.messages import LeaveFight, ReviewFight, ViewAsNextSeat, ViewAsSelf
from tracker.ui.screens.keyed import KeyedScreen
from tracker.ui.screens.panes import PanesScreen


def disconnect_warning(online: Sequence[str], key: str) -> str:
    return f"That disconnects {listing(online)}. Press {key} again to do it"


class FightActions:
    def __init__(self, screen: PanesScreen, console: Console) -> None:
        self.screen, self.console, self.client = screen, console, console.client
        self.selection, self.keymap = screen.selection, screen.keymap
        self.overlay: KeyedScreen | None = None
        """The bestiary's browser, or the forecast, that was opened last."""
        console.on_forecast = self._show_forecast
        self._warned_now = self._warned_before = ""
        """The bindings that warned of disconnecting players at this key press, and at the one before."""

    def next_key(self) -> None:
        """A warning holds only for the key that follows it."""
        self._warned_before, self._warned_now = self._warned_now, ""

    def open_prompt(self) -> None:
        self.console.editor.open("")

    def why_not_theirs(self, command: Command) -> str:
        player = self.client.player
        if command.is_for(player, self.client.fight):
            return ""
        advice = f". To ask the GM, type: ask {command.verb} …" if player and player.plays else ""
        return f"{command.verb} is not this seat's to use{advice}"

    def begin(self, command: Command) -> None:
        view = self.screen.view
        who = view.selected if command.rights == "anyone" else self.selection.actor(view.fight, view.player)
        start = prefilled_start(command, view.fight, who, view.zone or view.cursor, self._squad)
        self.console.begin(command, start, prefilled_options(command, who, view.cursor))

    def repeat(self) -> None:
        who = self.selection.actor(self.client.fight, self.client.player)
        if who and (line := self.client.last_action(who, self._name_of(who))):
            self.console.editor.open(*line)
        else:
            self.screen.warn(f"{who.name if who else 'Nobody'} has no action to repeat yet")

    def why_no_proposal(self) -> str:
        return self.why_not_theirs(self.client.game.commands["auto"])

    def propose_turn(self) -> None:
        fight, auto = self.client.fight, self.client.game.commands["auto"]
        is_for_the_turn = auto.subject is None or list(auto.subject(fight, None)) == fight.acting
        self.console.editor.open(auto.verb if is_for_the_turn else prefilled_start(auto, fight, None))

    @property
    def _squad(self) -> Squad | None:
        """A GM who has selected a folded squad means all of it."""
        return None if self.client.player else self.selection.squad(self.client.fight)

    def _name_of(self, who: Combatant) -> str:
        return (self._squad or who).name

    def why_no_form(self, verb: FormVerb) -> str:
        if verb in ("set", "action") and not self.screen.view.selected:
            return f"There is nobody yet. Press {self.keymap.name('fight.combatant-form')} to add someone"
        return self.why_not_theirs(self.client.game.commands[verb])

    def open_form(self, verb: FormVerb) -> None:
        from tracker.ui.actions import forms

        client, view = self.client, self.screen.view
        if verb == "add":
            self.console.open_form(forms.new_combatant(client, view.zone or view.cursor))
        elif verb == "zone":
            self.console.open_form(forms.zone(client, view.zone))
        elif client.player and (own := self.selection.actor(view.fight, client.player)):
            self.console.open_form(forms.action(client, own.name))
        elif view.selected and verb == "set":
            self.console.open_form(forms.changed_combatant(client, self._name_of(view.selected)))
        elif view.selected:
            self.console.open_form(forms.action(client, self._name_of(view.selected)))

    def why_no_nudge(self) -> str:
        if has_zone_map(self.client.fight):
            first = f"Select a zone first: press {self.keymap.name('panes.scene')}"
            return "" if self.screen.view.zone else first
        if self.screen.is_on_grid:
            return self.why_no_cursor()
        return "That key is for a map, and none is in use"

    def nudge(self, direction: Direction) -> None:
        view = self.screen.view
        if view.cursor:
            self.selection.point(view.fight, direction.step_from(view.cursor), self.selection.anchor or view.cursor)
        elif view.zone:
            self.console.run(f"nudge {quote(view.zone.name)} {direction.word}")

    def why_no_subject(self) -> str:
        view = self.screen.view
        return "" if view.zone or view.selected or view.cursor else "Nothing is selected"

    def describe(self) -> None:
        if self.selection.select_at_cursor(self.client.fight):
            return
        view = self.screen.view
        zone = known_end(view.fight, view.zone) if view.zone and is_stand_in(view.zone.id) else view.zone
        if thing := zone or view.selected:
            self.console.run(f"show {quote(thing.name)}")

    def why_no_cursor(self) -> str:
        if not self.screen.is_on_grid:
            return "That key is for a grid, and none is in use"
        if self.screen.view.cursor is None:
            return f"That key works at the grid's cursor. Press {self.keymap.name('panes.scene')} first"
        return ""

    def mark(self) -> None:
        self.selection.anchor = None if self.selection.anchor else self.screen.view.cursor

    def paint(self, terrain: str) -> None:
        self._edit_grid(lambda fight, cursor, anchor: grid_edits.paint_line(terrain, cursor, anchor))

    def build_wall(self) -> None:
        self._edit_grid(grid_edits.wall_line)

    def build_door(self) -> None:
        self._edit_grid(grid_edits.door_line)

    def _edit_grid(self, write_line: Callable[[Fight, Cell, Cell | None], str | None]) -> None:
        cursor = self.screen.view.cursor
        if cursor and (line := write_line(self.client.fight, cursor, self.selection.anchor)):
            self.selection.anchor = None
            self.console.run(line)
        else:
            mark = self.keymap.name("fight.mark")
            self.screen.warn(f"Press {mark} on one side, move the cursor across, and try again")

    def show_help(self) -> None:
        from tracker.ui.screens.help import HelpScreen

        self.screen.app.push_screen(HelpScreen(self.client, self.screen.look, self.keymap))

    def why_no_bestiary(self) -> str:
        return "" if self.client.name is None else "Only the GM at the host's own terminal has the bestiary"

    def browse_bestiary(self) -> None:
        from tracker.ui.screens.bestiary import BestiaryScreen

        self.overlay = BestiaryScreen(self.console, self.screen.look, self.keymap)
        self.screen.app.push_screen(self.overlay)

    def forecast(self) -> None:
        self.console.run("forecast")

    def _show_forecast(self, wanted: ForecastWanted) -> None:
        from tracker.ui.screens.forecast import ForecastScreen

        try:
            self.overlay = ForecastScreen(self.client, wanted, self.screen.look, self.keymap)
        except Refusal as refusal:
            self.screen.warn(str(refusal))
        else:
            self.screen.app.push_screen(self.overlay)

    def why_no_view_as(self) -> str:
        if isinstance(self.client, ViewAsClient):
            return ""
        if self.client.player:
            return "Only a GM can see what another seat sees"
        if all(seat.gm for seat in self.client.fight.seats.values()):
            return "Nobody has a seat yet. Give one: seat ana Mira"
        return ""

    def view_as_next(self) -> None:
        self.screen.post_message(ViewAsNextSeat())

    def why_not_at_host(self) -> str:
        return "That key works only at the host's own terminal" if self.client.is_remote else ""

    def review(self) -> None:
        self.screen.post_message(ReviewFight())

    def open_to_network(self) -> None:
        self.console.editor.open("host listen=0.0.0.0")

    def offer_fog(self) -> None:
        now = FOG_OF_WAR.of(self.client.fight)
        self.console.editor.open_one_of(
            f"rule {FOG_OF_WAR.name} ", [each for each in FOG_OF_WAR.choices if each != now]
        )

    def why_no_next_steps(self) -> str:
        if self.client.player:
            return "Only a GM can go on to the next fight"
        if not self.client.fight.turns.ended:
            return f"The fight has not ended. To end it:  {self.keymap.typed('end')}"
        return ""

    def show_next_steps(self) -> None:
        self.console.show_next_steps()

    def leave(self) -> None:
        self._close("fight.leave", lambda: self.screen.post_message(LeaveFight()))

    def quit(self) -> None:
        self._close("fight.quit", self.screen.app.exit)

    def _close(self, binding: str, close: Callable[[], object]) -> None:
        """Undo cannot reconnect anyone, so this asks first. From another seat's view it only goes back."""
        client = self.client
        if isinstance(client, ViewAsClient):
            self.screen.post_message(ViewAsSelf())
        elif client.is_remote or not client.online or self._warned_before == binding:
            close()
        else:
            self._warned_now = binding
            self.screen.warn(disconnect_warning(client.online, self.keymap.name(binding)))
