"""Every key and verb, from the tables that drive them."""

from itertools import groupby

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region
from textual.screen import Screen

from tracker.core.words import Line
from tracker.table.chairs import Chair
from tracker.ui.draw.frame import Page
from tracker.ui.draw.text import fit, paragraphs, width
from tracker.ui.keys import KEYS
from tracker.ui.panes.pane import Sheaf
from tracker.ui.theme import Theme

LANGUAGE = (
    ("WHO", "a name or its start; gob2 for Goblin 2; gob* or a,b for several; . for whoever has the turn"),
    ("caught", "the latest area's targets; passed and failed are the latest check's"),
    ("faces=2,1,0", "real dice, on any command that rolls"),
    ("force", "overrules a ruling, and logs it as your call"),
    ("help VERB", "all of a verb's options"),
    ("@ + - ! #", "a player's character, an ally, a foe, an event, an object; a (name) in brackets is secret"),
)


def help_rows(chair: Chair, columns: int) -> list[Line]:
    rows: list[Line] = []
    for title, commands in groupby(
        (each for each in chair.game.commands.values() if each.is_for(chair.player)), lambda command: command.section
    ):
        rows.append([(title, "heading")])
        for command in commands:
            line = [(f"  {command.key:<3}", "key"), (f"{command.verb:<9}", "strong"), (command.summary, "")]
            example = [("  " + command.examples[0], "muted")] if command.arguments else []
            beside = [*fit(line, max(width(line), 66)), *example]
            rows += (
                [beside]
                if width(beside) <= columns
                else paragraphs([line], columns, 14) + [[(" " * 12, ""), *example]] * bool(example)
            )
    for title, pairs in (
        ("The screen", [(key.label, key.summary) for key in KEYS if not (key.at_host and chair.is_remote)]),
        ("In a command", LANGUAGE),
    ):
        rows.append([(title, "heading")])
        rows += paragraphs(([(f"  {name:<13}", "key"), (meaning, "")] for name, meaning in pairs), columns, 15)
    return rows


class HelpScreen(Screen[None], inherit_bindings=False):
    def __init__(self, chair: Chair, theme: Theme) -> None:
        super().__init__()
        self.chair, self.sheaf = chair, Sheaf(theme, "help")

    def compose(self) -> ComposeResult:
        yield self.sheaf

    def on_resize(self) -> None:
        self.sheaf.place(Region(0, 0, *self.app.size))
        footer = [("↑↓ PgDn", "key"), (" scroll  ", "muted"), ("Esc", "key"), (" back", "muted")]
        self.sheaf.hold(
            Page([(f"Help · {self.chair.game.title}", "strong")], help_rows(self.chair, self.sheaf.columns), footer)
        )

    def on_key(self, event: events.Key) -> None:
        event.stop()
        key = {"j": "down", "k": "up", "space": "pagedown"}.get(event.key, event.key)
        if not self.sheaf.press(key) and key in ("escape", "question_mark", "q", "enter", "f1") and self.is_active:
            self.dismiss()
