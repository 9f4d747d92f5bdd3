"""The fight: four panes and a prompt."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from textual import events
from textual.timer import Timer

from tracker.clients.client import Client
from tracker.clients.view_as import ViewAsClient
from tracker.core.commands.results import RangeResult
from tracker.core.fight import Fight, Squad
from tracker.core.grid.cells import Cell
from tracker.core.grid.spaces import space_of
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.core.words import Line, quote
from tracker.language.aiming import can_aim
from tracker.ui import arrangement
from tracker.ui.actions.fight import FightActions
from tracker.ui.actions.panes import PaneActions
from tracker.ui.actions.prompt import PromptActions
from tracker.ui.console import Console
from tracker.ui.draw import bars, footers, form, initiative_walk, picker, prompt
from tracker.ui.draw.frame import Page
from tracker.ui.draw.guidance import at_cursor, guidance
from tracker.ui.draw.text import paragraphs
from tracker.ui.draw.view import View
from tracker.ui.draw.zones.exits import as_drawn
from tracker.ui.fog_offer import FogOffer
from tracker.ui.keys.binding import Binding, T
from tracker.ui.keys.dispatch import BoundKeys, KeyHandler
from tracker.ui.keys.fight import CHOICE, FIGHT, FightControls, verb_table
from tracker.ui.keys.form import FORM
from tracker.ui.keys.keymap import Keymap
from tracker.ui.keys.names import is_text, key_label
from tracker.ui.keys.panes import PANES
from tracker.ui.keys.picker import PICKER
from tracker.ui.keys.prompt import PROMPT
from tracker.ui.messages import ViewAsSelf
from tracker.ui.palette import PaletteEntry
from tracker.ui.panes.log import LogPane
from tracker.ui.panes.pane import FightPane
from tracker.ui.screens.panes import PanesScreen
from tracker.ui.selection import SCENE, SHEET
from tracker.ui.theme import Theme

if TYPE_CHECKING:
    from tracker.ui.panes.grid import GridPane

FEEDBACK_ROWS = 2


class FightScreen(PanesScreen):
    def __init__(self, client: Client, theme: Theme, keymap: Keymap) -> None:
        tab = SHEET if client.fight.setup.mode == "story" else SCENE
        super().__init__(theme, keymap, LogPane(theme, "log", client), tab)
        self.client, self.console = client, Console(client, keymap)
        self.console.on_answer = self._answered
        self._typed_ahead: list[str] = []
        """The keys that were pressed while a remote seat waited for the table's answer, or for a picker's rows."""
        self._fog_offer = FogOffer(client)
        self._mark_timer: Timer | None = None
        self._actions = FightActions(self, self.console)
        prompt_actions = PromptActions(self, self.console, self._actions.quit)
        self._prompt_keys = BoundKeys(PROMPT, keymap, prompt_actions, prompt_actions.insert)
        self._picker_keys = BoundKeys(PICKER, keymap, self.console.picker)
        self._choice_keys = BoundKeys(CHOICE, keymap, self.console)
        self._fight_keys = BoundKeys(FIGHT, keymap, self._actions)
        self._pane_keys = BoundKeys(PANES, keymap, PaneActions(self))
        self._verb_keys_by_game: dict[str, BoundKeys[FightControls]] = {}

    @property
    def fight(self) -> Fight:
        return as_drawn(self.client.fight)

    @property
    def view(self) -> View:
        fight, selection = self.fight, self.selection
        who = selection.who(fight)
        if self.console.editor.is_open:
            cursor, mover = None, self.console.preview.mover
        else:
            cursor = selection.cursor(fight)
            mover = who if cursor else None
        own, player = self.console.preview.highlight, self.client.player
        return View(
            fight,
            self.client.game,
            who,
            selection.zone(fight),
            own if own.is_on_map else self.client.live_highlights.highlight,
            cursor=cursor,
            anchor=selection.anchor,
            player=replace(player, id=0, name="") if player else None,
            mover=mover,
            unfolded=selection.unfolded,
        )

    def redraw(self) -> None:
        self.selection.follow(self.fight, self.client.player)
        self.console.follow_form()
        self._follow_live_highlights()
        view, columns = self.view, self.app.size.width
        feedback, notice = self._feedback(view, columns)
        beneath = prompt.beneath(feedback, columns, FEEDBACK_ROWS)
        below = [
            self._prompt_row(columns),
            *bars.padded(beneath, FEEDBACK_ROWS),
            self._footer(view, columns),
        ]
        needs_map = self.console.preview.highlight.is_on_map or view.mover is not None
        self.draw(view, bars.status(view, self.client, self.keymap, columns), below, notice, needs_map=needs_map)

    def _follow_live_highlights(self) -> None:
        """Shares this seat's aim, and arranges to redraw when the next of the others' marks goes."""
        self.client.share_aim(self.console.preview.highlight)
        if self._mark_timer is None and (seconds := self.client.live_highlights.seconds_left):
            self._mark_timer = self.set_timer(seconds, self._mark_gone)

    def _mark_gone(self) -> None:
        self._mark_timer = None
        self.redraw()

    def _prompt_row(self, columns: int) -> Line:
        console = self.console
        if console.form:
            return prompt.written(console.editor.text, columns)
        is_pending = console.preview.is_pending or console.picker.is_pending
        return prompt.typed(console.editor, self.keymap, columns, console.picker, is_pending=is_pending)

    def _form_or_picker(self, view: View, columns: int) -> Page | None:
        console, rows = self.console, self.app.size.height
        if console.form:
            return form.page(console.form, columns, max(rows - arrangement.CONSOLE_ROWS - 3, 4))
        if picklist := console.picker.picklist:
            chosen, adjusted = console.picker.index, console.picker.adjusted
            return picker.page(view, picklist, chosen, adjusted, self.keymap, columns, min(max(rows // 5, 3), 8))
        return None

    def _feedback(self, view: View, columns: int) -> tuple[list[Line], Page | None]:
        """Returns the rows beneath the prompt, and the page above it: a form, a picker, a long answer or a choice."""
        console, is_typing = self.console, self.console.editor.is_open
        if is_typing and (page := self._form_or_picker(view, columns - 4)):
            return console.feedback(columns - 4, FEEDBACK_ROWS), page
        if not console.message and (reply := console.preview.proposal):
            return [], prompt.proposal(reply, columns - 4)
        feedback, notice = console.feedback(columns - 4), None
        if len(feedback) > FEEDBACK_ROWS:
            feedback, notice = [], Page([], feedback, [] if is_typing else [(self.keymap.label("notice.close"), "key")])
        elif choice := console.question:
            notice = prompt.question(choice, self.keymap)
        elif console.walk.asking or not is_typing:
            notice = initiative_walk.page(console.walk, view, self.keymap)
        if is_typing:
            return feedback, notice
        if self.client.requests:
            asking, reason = prompt.request(self.client.requests, view.game, self.keymap)
            feedback = [asking, feedback[0] if feedback else reason]
        elif not (feedback or notice):
            feedback = self._describe_cell(view, view.cursor) if view.cursor else self._guidance(view)
        if isinstance(self.client, ViewAsClient) and not feedback:
            onward, back = self.keymap.name("fight.view-as"), self.keymap.name("panes.back")
            text = f"This is what {self.client.name} sees. {onward} for the next seat, {back} to go back"
            feedback = [[(text, "warning")]]
        if not notice and len(rows := paragraphs(feedback, columns - 4, 0)) > FEEDBACK_ROWS:
            return [], Page([], rows)
        return feedback, notice

    def _guidance(self, view: View) -> list[Line]:
        is_sheet_hidden = arrangement.is_small(*self.app.size) or self.selection.is_zoomed
        lines = guidance(view, self.console.open_choice, self.keymap, explain_zone=is_sheet_hidden)
        if self._fog_offer.is_shown(view.fight):
            key = self.keymap.name("fight.fog")
            lines.append(
                [(f"Players can see foes that their characters cannot. Press {key} for fog of war", "warning")]
            )
        return lines

    def _describe_cell(self, view: View, cell: Cell) -> list[Line]:
        who = view.selected
        if not who or who.cell == cell:
            return at_cursor(view, cell, None)
        reply = self.client.preview(f"range {quote(who.name)} {cell.name}")
        return at_cursor(view, cell, reply.results.get(RangeResult))

    def _footer(self, view: View, columns: int) -> Line:
        console = self.console
        if console.form:
            return footers.in_form(console.form, self.keymap, columns)
        if not console.editor.is_open:
            is_small, is_host = arrangement.is_small(*self.app.size), self.client.name is None
            return footers.while_idle(view, self.keymap, columns, is_small=is_small, has_bestiary=is_host)
        aims = self.is_on_grid and can_aim(console.editor.text, view.fight, self.client.games)
        if console.picker.is_shown():
            return footers.while_picking(
                self.keymap, columns, has_chosen=console.picker.index is not None, can_aim=aims
            )
        if console.preview.proposed_lines:
            return footers.under_proposal(self.keymap, columns)
        return footers.while_typing(console.editor, self.keymap, columns, console.offers_waiting, can_aim=aims)

    def show_news(self, news: list[str]) -> None:
        """Shows a change that this screen did not ask for. What is being typed is left alone."""
        if news:
            self.console.message = [[(line, "turn")] for line in news]
        self.console.follow_initiative()
        self._catch_up()

    def warn(self, text: str) -> None:
        self.console.warn(text)

    def clear_message(self) -> None:
        self.console.message = []
        if self.selection.cursor(self.fight) and not self.console.editor.is_open:
            # The grid follows a mark in preference to the cursor, which is now being used.
            self.client.live_highlights.clear()
        self._actions.next_key()

    def back_out(self) -> None:
        if isinstance(self.client, ViewAsClient):
            self.post_message(ViewAsSelf())
        else:
            super().back_out()

    @property
    def _verb_keys(self) -> BoundKeys[FightControls]:
        game = self.client.game
        if game.name not in self._verb_keys_by_game:
            self._verb_keys_by_game[game.name] = BoundKeys(verb_table(game), self.keymap, self._actions)
        return self._verb_keys_by_game[game.name]

    def contexts(self) -> Sequence[KeyHandler]:
        if self.console.form:
            return [BoundKeys(FORM, self.keymap, self.console.form), self._prompt_keys]
        if self.console.editor.is_open:
            return [self._picker_keys, self._prompt_keys]
        contexts: list[KeyHandler] = []
        if self.console.message:
            contexts.append(self.notice_keys)
        if self.console.question:
            contexts.append(self._choice_keys)
        return [*contexts, self._verb_keys, self._fight_keys, self._pane_keys]

    def take(self, key: str) -> None:
        if (overlay := self._actions.overlay) and overlay is self.app.screen:
            # The key was pressed just after the one that opened the overlay.
            overlay.take(key)
            return
        # What Enter or an arrow does depends on the picker's rows, so it waits for them.
        awaits_picker = self.console.picker.is_pending and not is_text(key)
        if self.console.is_waiting or self._typed_ahead or awaits_picker:
            self._typed_ahead.append(key)
        else:
            super().take(key)

    def _answered(self) -> None:
        if self.client.is_remote:
            self.call_later(self._catch_up)

    def _catch_up(self) -> None:
        """Redraws first, so that the selection has followed the turn before a waiting key uses it."""
        self.redraw()
        keys, self._typed_ahead = self._typed_ahead, []
        for key in keys:
            self.take(key)

    def palette_entries(self, app_keys: BoundKeys[T]) -> list[PaletteEntry]:
        """Lists the verbs that this seat may use, and then the screen's and the app's own actions."""
        verbs, entries = self._verb_keys, []
        for binding in verbs.table.bindings:
            command = self.client.game.commands[binding.id]
            if command.is_for(self.client.player, self.fight):
                choose = partial(self._choose, verbs, binding)
                entries.append(PaletteEntry(key_label(command.key), command.verb, command.summary, choose))
        return [*entries, *self._offered(self._fight_keys), *self._offered(self._pane_keys), *self._offered(app_keys)]

    def _offered(self, context: BoundKeys[T]) -> Iterator[PaletteEntry]:
        for binding in context.table.bindings:
            if binding.in_palette and not (binding.is_host_only and self.client.is_remote):
                choose = partial(self._choose, context, binding)
                yield PaletteEntry(self.keymap.label(binding.id), "", binding.summary, choose)

    def _choose(self, context: BoundKeys[T], binding: Binding[T]) -> None:
        self.perform(context.action(binding))

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        # Textual would style every widget again, although it has just done so for a new screen.
        event.refresh_styles = False
        self.redraw()

    def on_paste(self, event: events.Paste) -> None:
        self.clear_message()
        self.console.paste(event.text)
        self.redraw()

    def on_fight_pane_picked(self, event: FightPane.Picked) -> None:
        if self.console.editor.is_open and event.thing:
            self._fill_in(event.thing)
        else:
            self.selection.pick(self.fight, event.pane.number, event.thing)
        self.redraw()

    def _fill_in(self, key: Id) -> None:
        """Puts the name of a combatant, a squad or a zone in the line or the form."""
        fight = self.fight
        if thing := fight.combatants.get(key) or fight.squads.get(key) or fight.zones.get(key):
            self.clear_message()
            if self.console.form:
                self.console.form.editor.open(thing.name)
            else:
                self.console.picker.fill_in_name(thing.name, thing.members if isinstance(thing, Squad) else [key])

    def on_grid_pane_pointed(self, event: "GridPane.Pointed") -> None:
        there = [who for who in self.fight.roster() if who.cell and space_of(who).block.holds(event.cell)]
        if self.console.form:
            self.console.form.editor.open(event.cell.name)
        elif listed := [who for who in there if self.console.picker.row_of([who.id])]:
            self._fill_in(listed[0].id)
        elif self.console.editor.is_open:
            self.console.aim(event.cell)
        else:
            self.selection.point(self.fight, event.cell, event.anchor)
            if not event.anchor:
                self.selection.select_at_cursor(self.fight)
        self.clear_message()
        self.redraw()

    def on_fight_pane_commanded(self, event: FightPane.Commanded) -> None:
        if not self.console.editor.is_open:
            self.console.run(event.line)
            self.redraw()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        """A click on the page above the prompt goes to a field, fills in a row or answers a choice."""
        console, area, page = self.console, self.notice.area, self.notice.held
        row = event.screen_y - area.y - 1
        if not (area.contains(event.screen_x, event.screen_y) and 0 <= row < len(page.rows)):
            return
        if console.form:
            console.form.go_to(min(page.above + row, len(console.form.fields) - page.below - 1))
        elif picklist := console.picker.picklist:
            console.picker.fill_in(picklist.rows[page.above + row])
        elif not console.message and console.has_answer(row):
            console.answer(row)
        self.redraw()
