"""A saved fight, read-only, as it was at any entry."""

import re

from textual import events
from textual.message import Message
from textual.timer import Timer

from tracker.core.fight import Fight
from tracker.core.words import Line, count
from tracker.review.replay import KINDS, Filter, Replay
from tracker.review.statistics import statistics
from tracker.store.errors import FileError
from tracker.ui import keys
from tracker.ui.actions import Looking
from tracker.ui.draw import bars
from tracker.ui.draw.frame import Page
from tracker.ui.draw.review import statistics_rows, timeline
from tracker.ui.draw.text import joined, paragraphs, spread, tinted
from tracker.ui.draw.view import View
from tracker.ui.panes.grid import GridPane
from tracker.ui.panes.pane import FightPane
from tracker.ui.panes.record import RecordPane
from tracker.ui.playhead import Playhead
from tracker.ui.screens.panes import PanesScreen
from tracker.ui.selection import LOG, SCENE, SHEET, seat_after
from tracker.ui.theme import Theme

PACES = (4.0, 2.0, 1.0, 0.5, 0.25, 0.1)
"""Seconds for each entry."""
STEPS = {
    ",": (-1, "entry"),
    ".": (1, "entry"),
    "[": (-1, "turn"),
    "]": (1, "turn"),
    "{": (-1, "round"),
    "}": (1, "round"),
}
FIELDS = {"search": "Search", "jump": "Go to entry, or r3 for a round"}


class ReviewScreen(PanesScreen):
    class Closed(Message):
        def __init__(self, replay: Replay, branch_at: int | None = None) -> None:
            super().__init__()
            self.replay, self.branch_at = replay, branch_at

    def __init__(self, replay: Replay, theme: Theme, *, from_end: bool = False) -> None:
        self.record = RecordPane(theme, "log")
        super().__init__(theme, self.record, SCENE if replay.last.setup.mode == "grid" else SHEET)
        first = replay.starts("round")[:1]
        self.head = Playhead(replay, first[0] if first and not from_end else len(replay))
        self.message = replay.fault
        self._is_locked = bool(replay.seat and not replay.seat.gm)
        """Opened as a player, it shows nothing else."""
        self._place = (-1, 0)
        """The entry that a change of seat landed on, and the save's entry that it set out from."""
        self._field, self._typed = "", ""
        self._page: Page | None = None
        self._pace = PACES.index(1.0)
        self._timer: Timer | None = None

    @property
    def fight(self) -> Fight:
        return self.head.fight

    @property
    def view(self) -> View:
        head, fight, selection = self.head, self.fight, self.selection
        seat = head.replay.seat
        player = None if seat is None or seat.gm else fight.seat(seat.name) or seat
        game, who = head.replay.games[fight.setup.game], selection.who(fight)
        return View(fight, game, who, selection.zone(fight), head.highlight, player=player, before=head.before)

    def redraw(self) -> None:
        self.selection.follow(self.fight)
        head, view, columns = self.head, self.view, self.app.size.width
        self.record.entries, self.record.undone, self.record.at = head.entries, head.replay.undone, head.at
        self.record.note = self._filters()
        track = [[(" ", ""), *row] for row in timeline(head.rounds, head.at, len(head.replay), max(columns - 2, 2))]
        hints = [(key.label, key.action.replace("_", " ")) for key in keys.REVIEW_KEYS if key.in_palette]
        notice = self._page or (
            Page([], paragraphs([[(self.message, "warning")]], columns - 4)) if self.message else None
        )
        below = [*track, self._entry_line(), bars.key_hints(hints, columns, [("?", "help"), ("q", "back")])]
        self.draw(view, self._status(view, columns), below, notice)

    def _filters(self) -> str:
        filters, replay = self.head.filters, self.head.replay
        who = self.fight.combatants.get(filters.who or 0) or replay.last.combatants.get(filters.who or 0)
        parts = [
            filters.words and f'"{filters.words}"',
            filters.who and (who.name if who else "one combatant"),
            filters.kind,
        ]
        parts = [part for part in (*parts, "undone hidden" * filters.hides_undone) if part]
        return f"{count(len(self.head.entries), 'entry', 'entries')}: {', '.join(map(str, parts))}" if parts else ""

    def _status(self, view: View, columns: int) -> Line:
        replay, active = self.head.replay, view.fight.active
        facts = [
            [("Review", "heading")],
            [(view.fight.progress(), "")],
            [(f"{active.name}'s turn", "turn")] if active else [],
        ]
        right = [
            [(f"as {replay.seat.name}", "heading")] if replay.seat else [],
            [("damaged", "error")] * bool(replay.fault),
        ]
        right.append([(f"entry {self.head.at} of {len(replay)} ", "")])
        left = [(" ", ""), *joined([*facts, [(replay.title, "strong")]], " · ")]
        return tinted(spread(left, [(" ", ""), *joined(right, " · ")], columns), "bar")

    def _entry_line(self) -> Line:
        if self._field:
            return [(f" {FIELDS[self._field]}: ", "key"), (self._typed, "strong"), (" ", "cursor")]
        pace: Line = [(f" {'Playing' if self._timer else 'Paused'}, {PACES[self._pace]:g} s an entry", "muted")]
        entry = self.head.replay.entries[self.head.at - 1] if self.head.at else None
        typed = [[(f"{entry.seat or 'GM'} typed ", "muted"), (entry.line, "")] if entry.line else []] if entry else []
        undone = [("undone later", "warning")] * (self.head.at in self.head.replay.undone)
        return joined([pace, undone, *typed], " · ")

    def on_key(self, event: events.Key) -> None:
        event.stop().prevent_default()
        key = event.character if event.is_printable and event.character else event.key
        if self._page and self.notice.press(key):
            return
        was_covered, self._page, self.message = bool(self._page or self.message), None, ""
        try:
            if self._field:
                self._type(key, is_text=event.is_printable)
            elif not (was_covered and key in ("escape", "q", "s", "?")):
                self._press(key)
        except FileError as error:
            self.message = str(error)
        self.redraw()

    def _press(self, key: str) -> None:
        if key in ("left", "right") and self.selection.pane != SCENE:
            key = "," if key == "left" else "."
        if self._is_locked and key in ("V", "b"):
            self.message = "This review is of one seat's view, and that would show the GM's"
        elif key == "escape" and self.head.filters != Filter():
            self.head.sift(words="", who=None, kind=None, hides_undone=False)
        elif row := next((each for each in keys.REVIEW_KEYS if key in each.keys), None):
            getattr(self, f"do_{row.action}")(key)
        elif key in keys.BY_KEY and hasattr(Looking, keys.BY_KEY[key].action):
            getattr(Looking(self), keys.BY_KEY[key].action)(key)

    def _type(self, key: str, *, is_text: bool) -> None:
        field, head = self._field, self.head
        self._typed = self._typed[:200] + key if is_text else self._typed[:-1] if key == "backspace" else self._typed
        self._field = "" if key in ("enter", "escape") else field
        if field == "search":
            head.sift(words="" if key == "escape" else self._typed)
            if key in ("up", "down"):
                head.step(1 if key == "down" else -1)
            head.to_a_match()
        elif key == "enter":
            self._jump(self._typed.strip().lower())

    def _jump(self, text: str) -> None:
        rounds = {number: n for n, number in reversed(self.head.rounds)}
        if re.fullmatch(r"[0-9]+", text):
            self.head.go(int(text))
        elif (written := re.fullmatch(r"r(?:ound)? ?([0-9]+)", text)) and int(written[1]) in rounds:
            self.head.go(rounds[int(written[1])])
        else:
            self.message = (
                f"Give an entry from 1 to {len(self.head.replay)}, or a round from r1 to r{max(rounds, default=1)}"
            )

    def _go(self, n: int) -> None:
        try:
            self.head.go(n)
        except FileError as error:
            self.message = str(error)
        self.redraw()

    def on_fight_pane_picked(self, event: FightPane.Picked) -> None:
        is_entry = event.pane.number == LOG
        self.selection.pick(self.fight, event.pane.number, None if is_entry else event.thing)
        self._go(event.thing if is_entry and event.thing else self.head.at)

    def on_grid_pane_pointed(self, event: GridPane.Pointed) -> None:
        self.selection.point(self.fight, event.cell, None)
        self.selection.take_under_cursor(self.fight)
        self.redraw()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if 0 <= event.screen_y - self.prompt.area.y < 2:
            share = min(max(event.screen_x - 1, 0) / max(self.app.size.width - 3, 1), 1)
            self._go(round(share * len(self.head.replay)))

    def do_step(self, key: str) -> None:
        self.head.step(*STEPS[key])

    do_turn = do_round = do_step

    def do_ends(self, key: str) -> None:
        self.head.go(min(1, len(self.head.replay)) if key == "home" else len(self.head.replay))

    def do_go_to(self, key: str) -> None:
        self._field, self._typed = "jump", ""

    def do_search(self, key: str) -> None:
        self._field, self._typed = "search", self.head.filters.words

    def do_play(self, key: str) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = None if self._timer else self.set_interval(PACES[self._pace], self._play_on)

    def _play_on(self) -> None:
        following = next((entry.n for entry in self.head.entries if entry.n > self.head.at), None)
        self._go(following or self.head.at)
        if self._timer and self.head.at != following:
            self.do_play(" ")
            self.redraw()

    def do_pace(self, key: str) -> None:
        self._pace = min(max(self._pace + (-1 if key == "-" else 1), 0), len(PACES) - 1)
        if self._timer:
            self._timer.stop()
            self._timer = self.set_interval(PACES[self._pace], self._play_on)

    def do_who(self, key: str) -> None:
        who = self.selection.who(self.fight)
        self.head.sift(who=who.id if who and not self.head.filters.who else None)

    def do_kind(self, key: str) -> None:
        kinds = [None, *KINDS, None]
        self.head.sift(kind=kinds[kinds.index(self.head.filters.kind) + 1])

    def do_undone(self, key: str) -> None:
        self.head.sift(hides_undone=not self.head.filters.hides_undone)

    def do_seat(self, key: str) -> None:
        old = self.head.replay
        replay = Replay(old.save, seat_after(old.last, old.seat.name if old.seat else None))
        source = self._place[1] if self._place[0] == self.head.at else old.source(self.head.at)
        self.head = Playhead(replay, replay.number_for(source))
        self._place = (self.head.at, source)
        self.message = "" if replay.seat or old.seat else "This fight has no players' seats"

    def do_stats(self, key: str) -> None:
        rows = statistics_rows(statistics(self.head.replay), self.head.replay.game, self.app.size.width - 4)
        self._page = Page([("Statistics", "strong")], rows, [("Esc", "key")])

    def do_branch(self, key: str) -> None:
        self.post_message(self.Closed(self.head.replay, self.head.replay.source(self.head.at)))

    def do_help(self, key: str) -> None:
        shared = [each for each in keys.KEYS if hasattr(Looking, each.action)]
        rows = [[(f"{each.label:<13}", "key"), (each.summary, "")] for each in (*keys.REVIEW_KEYS, *shared)]
        self._page = Page(
            [("Reviewing a fight", "strong")], paragraphs(rows, self.app.size.width - 4, 13), [("Esc", "key")]
        )

    def do_close(self, key: str) -> None:
        self.post_message(self.Closed(self.head.replay))
