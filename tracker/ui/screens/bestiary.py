"""The bestiary's browser, which lies over the fight. All that it changes, it changes by ordinary lines."""

from collections.abc import Callable, Sequence
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region

from tracker.core import limits
from tracker.core.bestiary import BestiaryEntry
from tracker.core.commands.refusal import Incomplete, Invalid, Ruling
from tracker.core.copies import latest_copy
from tracker.core.dice.rolls import Unrolled
from tracker.core.spelling import fold
from tracker.core.structs import replace
from tracker.core.words import Line, quote
from tracker.table.reply import Reply
from tracker.ui.console import Console
from tracker.ui.directions import Direction, Scroll
from tracker.ui.draw import bars, bestiary, footers, form, prompt
from tracker.ui.draw.frame import Page
from tracker.ui.draw.text import wrap
from tracker.ui.editor import Editor
from tracker.ui.entry_forms import entry_form
from tracker.ui.form import Form
from tracker.ui.keys.bestiary import BESTIARY, EntryVerb
from tracker.ui.keys.dispatch import BoundKeys, KeyAction, KeyHandler
from tracker.ui.keys.form import FORM
from tracker.ui.keys.keymap import Keymap
from tracker.ui.keys.prompt import PROMPT
from tracker.ui.panes.bestiary import BestiaryList
from tracker.ui.panes.pane import Lines, TextPane
from tracker.ui.screens.overlay import OverlayScreen
from tracker.ui.theme import Theme

COLUMNS_FOR_TWO = 72
"""On a narrower screen, the stat block goes beneath the list."""
MESSAGE_ROWS = 2
SUBMIT = next(binding for binding in PROMPT.bindings if binding.id == "prompt.submit")


class BestiaryScreen(OverlayScreen):
    def __init__(self, console: Console, theme: Theme, keymap: Keymap) -> None:
        """`console` is the fight's. It takes over a line that needs real dice or a ruling."""
        super().__init__(theme, keymap)
        self._fight_console, self.client = console, console.client
        self._message: list[Line] = []
        self._fault = self.client.reload_bestiary()
        self._list = BestiaryList(theme, self.client.game.bestiary)
        self._block, self._foot = TextPane(theme, "stat-block"), Lines(theme, "foot")
        self._search = ""
        self._is_search_used = False
        """Whether a creature has just been added, so that typing starts a search for the next."""
        self._is_reading = False
        """Whether the arrow keys scroll the stat block."""
        self._form: Form | None = None
        self._unchanged_line: str | None = None
        """What the form for stats writes until something in it is changed."""
        self._caution = ""
        """What is said beneath the form's fields."""
        self._done: list[int | None] = []
        """What this visit did, oldest first: the number in the log of an add, or None for a change to the bestiary."""
        self._asked: Reply | None = None
        """The preview of taking back a change from before this visit, while the GM is asked about it."""
        self._keys = BoundKeys(BESTIARY, keymap, self, self._type)
        self._drawn: tuple[BestiaryEntry, int, list[Line]] | None = None
        """The latest stat block, with the entry and the width that it is for."""

    def compose(self) -> ComposeResult:
        yield from (self._list, self._block, self._foot)

    def contexts(self) -> Sequence[KeyHandler]:
        if self._asked:
            return [_Confirmation(self.keymap.keys(SUBMIT), self._confirm)]
        if not self._form:
            return [self._keys]
        field_keys = BoundKeys(PROMPT, self.keymap, _FieldActions(self, self._form), self._form.insert)
        return [BoundKeys(FORM, self.keymap, self._form), field_keys]

    def warn(self, text: str) -> None:
        self._message = [[(text, "warning")]]

    def clear_message(self) -> None:
        self._message = []

    def redraw(self) -> None:
        columns, rows = self.app.size
        foot = self._foot_rows(columns)
        room = max(rows - len(foot), 6)
        self._foot.place(Region(0, room, columns, len(foot)))
        self._foot.paint(foot)
        self._arrange(columns, room)
        self._block.is_focused = self._is_reading or self._form is not None or self._asked is not None
        self._list.is_focused = not self._block.is_focused
        self._list.redraw()
        self._block.hold(self._page())

    def _arrange(self, columns: int, rows: int) -> None:
        if not self._list.entries:
            self._list.place(None)
            self._block.place(Region(0, 0, columns, rows))
        elif columns >= COLUMNS_FOR_TWO:
            left = min(columns * 2 // 5, 44)
            self._list.place(Region(0, 0, left, rows))
            self._block.place(Region(left, 0, columns - left, rows))
        else:
            upper = max(rows // 3, 3)
            self._list.place(Region(0, 0, columns, upper))
            self._block.place(Region(0, upper, columns, rows - upper))

    def _page(self) -> Page:
        entry, columns = self._list.chosen, self._block.columns
        if self._asked:
            return bestiary.question(prompt.told(self._asked, self.client.game.marks), columns)
        if self._form:
            caution = wrap([(self._caution, "warning")], columns) if self._caution else []
            page = form.page(self._form, columns, self._block.rows - len(caution))
            return replace(page, rows=[*page.rows, *caution])
        if self._fault:
            return Page([("Bestiary", "strong")], wrap([(self._fault, "error")], columns))
        if not self._list.entries:
            return Page([("Bestiary", "strong")], bestiary.how_to_fill(self.client.game, self.keymap, columns))
        if entry is None:
            return Page([], [])
        if self._drawn is None or self._drawn[:2] != (entry, columns):
            self._drawn = entry, columns, bestiary.stat_block(entry, self.client.game, columns)
        return Page([(entry.name, "strong")], self._drawn[2])

    def _foot_rows(self, columns: int) -> list[Line]:
        message = self._message
        if self._form:
            typed = prompt.written(self._form.line, columns)
            keys = [footers.in_form(self._form, self.keymap, columns)]
            message = message or self._preview(self._form, columns - 4)
        elif self._asked:
            typed, keys = prompt.written("rekeep", columns), [bestiary.question_footer(self.keymap, columns)]
        else:
            typed = bestiary.search_row(self._search, columns, is_used=self._is_search_used)
            has_entry = self._list.chosen is not None
            keys = bestiary.footer(self.keymap, columns, has_entry=has_entry, is_reading=self._is_reading)
        return [typed, *bars.padded(prompt.beneath(message, columns, MESSAGE_ROWS), MESSAGE_ROWS), *keys]

    def _preview(self, filled: Form, columns: int) -> list[Line]:
        reply, marks = self.client.preview(filled.line), self.client.game.marks
        if reply.ok:
            return prompt.headlines(reply, marks, columns, MESSAGE_ROWS)
        return [] if isinstance(reply.refusal, Incomplete) else prompt.told(reply, marks)

    def _type(self, text: str) -> None:
        self._search_for(text if self._is_search_used else self._search + text)

    def erase(self) -> None:
        self._search_for(self._search[:-1])

    def clear_search(self) -> None:
        self._search_for("")

    def _search_for(self, text: str) -> None:
        self._search, self._is_reading = text[: limits.NAME], False
        self._is_search_used = False
        self._list.search(self._search)

    def move(self, scroll: Scroll) -> None:
        (self._block if self._is_reading else self._list).move(scroll)

    def switch_pane(self) -> None:
        self._is_reading = not self._is_reading

    def why_no_entry(self) -> str:
        return "" if self._list.chosen else "No creature is chosen"

    def open_form(self, verb: EntryVerb) -> None:
        entry = self._list.chosen
        if entry and verb == "forget" and not entry.actions:
            self.warn(f"{entry.name} has no actions")
        elif entry:
            self._form, self._caution = entry_form(self.client, entry, verb), ""
            self._unchanged_line = self._form.line if verb == "set" else None
            if model := latest_copy(self.client.fight, entry.name):
                self._caution = bestiary.already_in_fight(model.name, is_adding=verb == "add")

    def close_form(self) -> None:
        self._form = None

    def remove_entry(self) -> None:
        if entry := self._list.chosen:
            self.run_line(f"unkeep {quote(entry.name)}")

    def take_back(self) -> None:
        """Asks before it goes further back than this visit, since one key too many could take back a whole import."""
        if not self._done:
            preview = self.client.preview("rekeep")
            if preview.ok:
                self._asked = preview
            else:
                self._message = prompt.told(preview, self.client.game.marks)
        elif self._done[-1] is None:
            self.client.submit("rekeep", partial(self._taken_back, "rekeep"))
        elif self._done[-1] == next(self.client.log.backwards()).undo:
            self.client.submit("undo", partial(self._taken_back, "undo"))
        else:
            self.warn("The fight has changed since that add. To take it back, go to the fight and undo")

    def _confirm(self, is_agreed: bool) -> None:
        self._asked = None
        if is_agreed:
            self.client.submit("rekeep", partial(self._answered, "rekeep"))

    def _taken_back(self, line: str, reply: Reply) -> None:
        self._answered(line, reply)
        if reply.ok:
            self._done.pop()

    def run_line(self, line: str) -> None:
        """Runs a line that is about the chosen entry."""
        if line == self._unchanged_line:
            self._form, self._message = None, [[("Nothing was changed", "")]]
        elif entry := self._list.chosen:
            self.client.submit(line, partial(self._ran, line, entry))

    def _ran(self, line: str, before: BestiaryEntry, reply: Reply) -> None:
        self._answered(line, reply)
        if reply.entry is not None:
            self._done.append(reply.entry)
            self._is_search_used = True
        elif reply.ok and self._list.entries.get(fold(before.name)) != before:
            self._done.append(None)
            self._message.append([(self.keymap.name("bestiary.take-back"), "key"), (" takes that back", "")])

    def _answered(self, line: str, reply: Reply) -> None:
        marks, refusal = self.client.game.marks, reply.refusal
        self._list.follow_change(self._search)
        if isinstance(refusal, Unrolled | Ruling):
            self.close_browser()
            self._fight_console.run(line)
        elif refusal:
            self._message = prompt.told(reply, marks)
            if self._form and isinstance(refusal, Invalid):
                self._form.go_to_fault(refusal)
        else:
            self._form = None
            self._message = prompt.headlines(reply, marks, self.app.size.width - 4, MESSAGE_ROWS)

    def close_browser(self) -> None:
        if self.app.screen is self:
            self.dismiss()

    def on_bestiary_list_moved(self) -> None:
        self.redraw()

    def on_paste(self, event: events.Paste) -> None:
        text, self._asked = " ".join(event.text.split()), None
        if self._form:
            self._form.editor.insert(text)
        else:
            self._type(text)
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        row = event.screen_y - self._list.area.y - 1
        if self._form or self._asked:
            return
        self._is_reading = event.widget is self._block
        if event.widget is self._list and 0 <= row < self._list.rows:
            self._list.choose(self._list.top + row)
        self.redraw()


class _Confirmation:
    """Takes every key. Those that are given say yes, and any other says no."""

    def __init__(self, agreeing: Sequence[str], answer: Callable[[bool], None]) -> None:
        self._agreeing, self._answer = agreeing, answer

    def action_for(self, key: str) -> KeyAction:
        return KeyAction(partial(self._answer, key in self._agreeing))


class _FieldActions:
    """What the prompt's keys do in one of the browser's forms."""

    def __init__(self, screen: BestiaryScreen, filled: Form) -> None:
        self._screen, self._form = screen, filled

    @property
    def editor(self) -> Editor:
        return self._form.editor

    def submit(self) -> None:
        self._screen.run_line(self._form.line)

    def cancel(self) -> None:
        self._screen.close_form()

    def complete(self) -> None:
        self.editor.cycle(1)

    def why_no_grid(self) -> str:
        return "That key aims on a grid, and none is shown here"

    def aim(self, direction: Direction) -> None:
        self._screen.warn(self.why_no_grid())

    def scroll_log(self, scroll: Scroll) -> None:
        """There is no log here, so the keys go to the first or the last field."""
        self._form.go_to(0 if scroll is Scroll.PAGE_UP else -1)
