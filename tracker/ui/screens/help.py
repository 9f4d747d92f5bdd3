"""Every key and verb, from the tables that drive them."""

from itertools import groupby

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region
from textual.screen import Screen

from tracker.clients.client import Client
from tracker.core.words import Line
from tracker.ui.draw.frame import Page
from tracker.ui.draw.text import fit, paragraphs, width
from tracker.ui.keys import KEYS
from tracker.ui.panes.pane import TextPane
from tracker.ui.theme import Theme

LANGUAGE = (
    ("WHO", "a name or its start; gob2 for Goblin 2; gob* or a,b for several; . for whoever has the turn"),
    ("caught", "the latest area's targets; passed and failed are the latest check's"),
    ("faces=2,1,0", "real dice, on any command that rolls"),
    ("force", "overrules a ruling, and logs it as your call"),
    ("help VERB", "all of a verb's options"),
    ("@ + - ! #", "a player's character, an ally, a foe, an event, an object; a (name) in brackets is secret"),
)


def help_rows(client: Client, columns: int) -> list[Line]:
    rows: list[Line] = []
    for title, commands in groupby(
        (each for each in client.game.commands.values() if each.is_for(client.player)), lambda command: command.section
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
        ("The screen", [(key.label, key.summary) for key in KEYS if not (key.at_host and client.is_remote)]),
        ("In a command", LANGUAGE),
    ):
        rows.append([(title, "heading")])
        rows += paragraphs(([(f"  {name:<13}", "key"), (meaning, "")] for name, meaning in pairs), columns, 15)
    return rows


class HelpScreen(Screen[None], inherit_bindings=False):
    def __init__(self, client: Client, theme: Theme) -> None:
        super().__init__()
        self.client, self.text_pane = client, TextPane(theme, "help")

    def compose(self) -> ComposeResult:
        yield self.text_pane

    def on_resize(self) -> None:
        self.text_pane.place(Region(0, 0, *self.app.size))
        footer = [("↑↓ PgDn", "key"), (" scroll  ", "muted"), ("Esc", "key"), (" back", "muted")]
        self.text_pane.hold(
            Page(
                [(f"Help · {self.client.game.title}", "strong")], help_rows(self.client, self.text_pane.columns), footer
            )
        )

    def on_key(self, event: events.Key) -> None:
        event.stop()
        key = {"j": "down", "k": "up", "space": "pagedown"}.get(event.key, event.key)
        if not self.text_pane.press(key) and key in ("escape", "question_mark", "q", "enter", "f1") and self.is_active:
            self.dismiss()
