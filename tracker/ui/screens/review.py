"""A saved fight, read-only, as it was at any entry."""

import re
from collections.abc import Callable, Sequence
from enum import Enum
from functools import partial

from textual import events
from textual.message import Message
from textual.timer import Timer

from tracker.core.fight import Fight
from tracker.core.structs import replace
from tracker.core.words import Line
from tracker.review.partial import NeedsWholeLog, PartialReplay
from tracker.review.replay import KINDS, BaseReplay, Filter, Replay
from tracker.review.summary import summary
from tracker.store.errors import FileError
from tracker.ui.actions.panes import PaneActions
from tracker.ui.draw import footers, review_bars
from tracker.ui.draw.frame import Page
from tracker.ui.draw.help import review_help
from tracker.ui.draw.review import statistics_rows
from tracker.ui.draw.text import paragraphs
from tracker.ui.draw.view import View
from tracker.ui.draw.zones.exits import as_drawn
from tracker.ui.keys.dispatch import BoundKeys, KeyAction, KeyHandler
from tracker.ui.keys.keymap import Keymap
from tracker.ui.keys.panes import PANES
from tracker.ui.keys.review import REVIEW, REVIEW_FIELD, Unit
from tracker.ui.panes.grid import GridPane
from tracker.ui.panes.pane import FightPane
from tracker.ui.panes.review_log import ReviewLogPane
from tracker.ui.playhead import PartialPlayhead, Playhead
from tracker.ui.screens.panes import PanesScreen
from tracker.ui.selection import LOG, SCENE, SHEET, seat_after
from tracker.ui.theme import Theme

PACES = (4.0, 2.0, 1.0, 0.5, 0.25, 0.1)
"""The seconds that playback can spend on each entry."""
LONGEST_FIELD = 200
BETWEEN_PROGRESS = 0.25
"""The seconds between redraws while a long log is being read."""


class Field(Enum):
    SEARCH = "Search"
    GO_TO = "Go to entry, or r3 for a round"


class ReviewScreen(PanesScreen):
    class Closed(Message):
        """The review is over. With `branch_at`, the GM wants to play on from that entry of the save."""

        def __init__(self, replay: BaseReplay | PartialReplay, branch_at: int | None = None) -> None:
            super().__init__()
            self.replay, self.branch_at = replay, branch_at

    def __init__(
        self, replay: BaseReplay | PartialReplay, theme: Theme, keymap: Keymap, *, from_end: bool = False
    ) -> None:
        self.log_pane = ReviewLogPane(theme, "log")
        self.head: Playhead | PartialPlayhead
        self._waiting: Callable[[], object] | None = None
        """What the last key asked for, if that has to wait until the log has been read."""
        if isinstance(replay, PartialReplay):
            self.head = PartialPlayhead(replay)
            if from_end:
                try:
                    self.go_to_last()
                except NeedsWholeLog:
                    self._waiting = self.go_to_last
            mode = self.head.fight.setup.mode
        else:
            self.head = Playhead(replay, len(replay) if from_end else None)
            mode = self.head.chapter.final.setup.mode
        super().__init__(theme, keymap, self.log_pane, SHEET if mode == "story" else SCENE)
        self._message = replay.fault
        self._is_locked = replay.seat is not None and not replay.seat.gm
        """A review that was opened as a player shows no other view."""
        self._entry_after_seat_change, self._save_entry_before_seat_change = -1, 0
        """Seats number entries differently. These let going round all the seats come back to the same entry."""
        self._field: Field | None = None
        self._typed = ""
        self._page: Page | None = None
        self._closed_page = self._closed_message = False
        """Whether the present key press put away the page, or the message."""
        self._pace = PACES.index(1.0)
        self._timer: Timer | None = None
        self._field_keys = BoundKeys(REVIEW_FIELD, keymap, self, self._type)
        self._review_keys = BoundKeys(REVIEW, keymap, self)
        self._pane_keys = BoundKeys(PANES, keymap, PaneActions(self))

    def on_mount(self) -> None:
        """The reading begins after the first frame, so as not to slow it."""
        if isinstance(self.head, PartialPlayhead):
            self.call_after_refresh(self._begin_reading, self.head)

    def _begin_reading(self, head: PartialPlayhead) -> None:
        self.run_worker(self._read(head))

    async def _read(self, head: PartialPlayhead) -> None:
        """Changes to the whole log once it has been read, and then does what was waiting for it."""
        progress = self.set_interval(BETWEEN_PROGRESS, self.redraw)
        try:
            self.head = head.carried_over(await head.replay.read_whole())
        except FileError as error:
            head.replay.fault = str(error)
        else:
            head.replay.retire()
        progress.stop()
        waiting, self._waiting = self._waiting, None
        if waiting:
            self.perform(KeyAction(waiting, keeps_message=True))
        if head.replay.fault:
            self.warn(head.replay.fault)
        self.redraw()

    @property
    def fight(self) -> Fight:
        return as_drawn(self.head.fight)

    @property
    def view(self) -> View:
        head, fight, selection = self.head, self.fight, self.selection
        seat = head.replay.seat
        player = None if seat is None or seat.gm else fight.seat(seat.name) or seat
        game, who = head.replay.games[fight.setup.game], selection.who(fight)
        return View(fight, game, who, selection.zone(fight), head.highlight, player=player, before=head.before)

    def redraw(self) -> None:
        self.selection.follow(self.fight)
        head, log, columns = self.head, self.log_pane, self.app.size.width
        log.entries, log.undone, log.at = head.entries, head.replay.undone or (), head.at
        log.note, log.is_partial = review_bars.log_note(head), head.is_partial
        rows = review_bars.timeline_rows(head, max(columns - 2, 2), is_key_waiting=self._waiting is not None)
        below = [[(" ", ""), *row] for row in rows]
        if self._field:
            below.append([(f" {self._field.value}: ", "key"), (self._typed, "strong"), (" ", "cursor")])
            below.append(footers.in_review_field(self.keymap, columns, is_search=self._field is Field.SEARCH))
        else:
            below.append(review_bars.entry_row(head, PACES[self._pace], columns, is_playing=self._timer is not None))
            below.append(footers.in_review(self.keymap, columns))
        notice = self._page
        if self._message:
            notice = Page([], paragraphs([[(self._message, "warning")]], columns - 4))
        self.draw(self.view, review_bars.status(head, columns), below, notice)

    def warn(self, text: str) -> None:
        self._message, self._page = text, None

    def clear_message(self) -> None:
        self._closed_page, self._closed_message = self._page is not None, bool(self._message)
        self._page, self._message, self._waiting = None, "", None

    def contexts(self) -> Sequence[KeyHandler]:
        if self._field:
            return [self._field_keys]
        if self._page or self._message:
            return [self.notice_keys, self._review_keys, self._pane_keys]
        return [self._review_keys, self._pane_keys]

    def perform(self, action: KeyAction) -> None:
        """Any move may come upon an entry that cannot be read, or on one that has not been read yet."""
        try:
            super().perform(action)
        except NeedsWholeLog:
            if self.head.replay.fault:
                self.warn(self.head.replay.fault)
            else:
                self._waiting = action.run
            self.redraw()
        except FileError as error:
            self.warn(str(error))
            self.redraw()

    def _move_by_click(self, move: Callable[[], None]) -> None:
        """It cancels a waiting key, which was meant for the entry that is being left."""
        self._waiting = None
        self.perform(KeyAction(move, keeps_message=True))

    def on_fight_pane_picked(self, event: FightPane.Picked) -> None:
        is_entry = event.pane.number == LOG
        self.selection.pick(self.fight, event.pane.number, None if is_entry else event.thing)
        if is_entry and (n := event.thing):
            self._move_by_click(lambda: self.head.go(n))
        else:
            self.redraw()

    def on_grid_pane_pointed(self, event: GridPane.Pointed) -> None:
        self.selection.point(self.fight, event.cell, None)
        self.selection.select_at_cursor(self.fight)
        self.redraw()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        is_on_timeline = 0 <= event.screen_y - self.prompt.area.y < 2
        if is_on_timeline:
            share = min(max(event.screen_x - 1, 0) / max(self.app.size.width - 3, 1), 1)
            self._move_by_click(lambda: self.head.go_to_share(share))

    def is_map_focused(self) -> bool:
        return self.selection.pane == SCENE

    def step(self, by: int, unit: Unit) -> None:
        self.head.step(by, unit)

    def go_to_first(self) -> None:
        self.head.go_to_first()

    def go_to_last(self) -> None:
        self.head.go_to_last()

    def open_go_to(self) -> None:
        self._field, self._typed = Field.GO_TO, ""

    def open_search(self) -> None:
        self._field, self._typed = Field.SEARCH, self.head.filter.words

    def _type(self, text: str) -> None:
        self._set_typed(self._typed[:LONGEST_FIELD] + text)

    def erase(self) -> None:
        self._set_typed(self._typed[:-1])

    def _set_typed(self, text: str) -> None:
        self._typed = text
        if self._field is Field.SEARCH:
            self.head.set_filter(replace(self.head.filter, words=text))
            self.head.go_to_a_match()

    def why_no_matches(self) -> str:
        return "" if self._field is Field.SEARCH else "That key goes through the matches of a search"

    def cancel_field(self) -> None:
        self._set_typed("")
        self._field = None

    def accept_field(self) -> None:
        field, self._field = self._field, None
        if field is Field.GO_TO:
            # It is an action of its own, so that it can wait for the log after the field has closed.
            self.perform(KeyAction(partial(self._go_to, self._typed.strip().lower())))

    def _go_to(self, text: str) -> None:
        if re.fullmatch(r"[0-9]+", text):
            self.head.go(int(text))
            return
        head = self.head.whole
        chapter = head.chapter
        rounds = {number: n for n, number in reversed(head.rounds) if chapter.holds(n)}
        if (written := re.fullmatch(r"r(?:ound)? ?([0-9]+)", text)) and int(written[1]) in rounds:
            head.go(rounds[int(written[1])])
        else:
            last_round = max(rounds, default=1)
            self.warn(f"Give an entry from {head.first} to {head.last}, or a round from r1 to r{last_round}")

    def play_or_pause(self) -> None:
        if self._timer:
            self._timer.stop()
            self._timer = None
        else:
            self._timer = self.set_interval(PACES[self._pace], self._play_next)

    def _play_next(self) -> None:
        """Playback holds still for a waiting key, which is meant for the entry at which it was pressed."""
        if self._waiting:
            return
        before = self.head.at
        self.perform(KeyAction(partial(self.step, 1, "entry"), keeps_message=True))
        if self._timer and self.head.at == before and not self._waiting:
            self.play_or_pause()
            self.redraw()

    def change_pace(self, by: int) -> None:
        self._pace = min(max(self._pace + by, 0), len(PACES) - 1)
        if self._timer:
            self._timer.stop()
            self._timer = self.set_interval(PACES[self._pace], self._play_next)

    def why_no_combatant(self) -> str:
        return "" if self.head.filter.who or self.selection.who(self.fight) else "Nobody is selected"

    def filter_by_combatant(self) -> None:
        who = None if self.head.filter.who else self.selection.who(self.fight)
        self.head.set_filter(replace(self.head.filter, who=who.id if who else None))

    def filter_by_kind(self) -> None:
        kinds = [None, *KINDS, None]
        self.head.set_filter(replace(self.head.filter, kind=kinds[kinds.index(self.head.filter.kind) + 1]))

    def filter_undone(self) -> None:
        self.head.set_filter(replace(self.head.filter, hides_undone=not self.head.filter.hides_undone))

    def is_filtered(self) -> bool:
        return self.head.filter != Filter()

    def clear_filter(self) -> None:
        self.head.set_filter(Filter())

    def why_locked(self) -> str:
        return "This review is of one seat's view, and that would show the GM's" if self._is_locked else ""

    def why_no_view_as(self) -> str:
        replay = self.head.replay
        if replay.seat or seat_after(replay.last, None):
            return self.why_locked()
        return "This fight has no players' seats"

    @property
    def _saved_replay(self) -> Replay:
        """It is for the actions that are bound only at the host's terminal, where there is a save."""
        replay = self.head.whole.replay
        assert isinstance(replay, Replay)
        return replay

    def view_as_next(self) -> None:
        """Going round the seats comes back to the same entry, even if some of them never saw it."""
        old = self._saved_replay
        replay = Replay(old.save, seat_after(old.last, old.seat.name if old.seat else None))
        replay.only_fight = old.only_fight
        if self.head.at != self._entry_after_seat_change:
            self._save_entry_before_seat_change = old.source(self.head.at)
        self.head = Playhead(replay, replay.number_for(self._save_entry_before_seat_change))
        self._entry_after_seat_change = self.head.at

    def _show_page(self, title: str, rows: list[Line]) -> None:
        self._page = Page([(title, "strong")], rows, [(self.keymap.label("notice.close"), "key")])

    def show_statistics(self) -> None:
        if not self._closed_page:
            head, columns = self.head.whole, self.app.size.width - 4
            chapter = head.chapter
            found = summary(self._saved_replay, chapter)
            rows = [*paragraphs([[(found.outcome.text, "strong")]], columns), []]
            rows += statistics_rows(found.statistics, chapter.game, columns)
            if points := [[(f"{each.entry:>4}  ", "muted"), (each.text, "")] for each in found.turning_points]:
                rows += [[], [("Turning points", "heading")], *paragraphs(points, columns)]
            self._show_page(f"Statistics · {chapter.heading}" if head.chapters[1:] else "Statistics", rows)

    def show_help(self) -> None:
        if not self._closed_page:
            self._show_page("Reviewing a fight", review_help(self.keymap, self.app.size.width - 4))

    def branch(self) -> None:
        self.post_message(self.Closed(self.head.replay, self._saved_replay.source(self.head.at)))

    def close_review(self) -> None:
        if not (self._closed_page or self._closed_message):
            self.post_message(self.Closed(self.head.replay))
