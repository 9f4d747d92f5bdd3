"""The help: every key and verb, from the tables that drive them."""

from itertools import groupby

from tracker.clients.client import Client
from tracker.core.commands.command import Command
from tracker.core.house_rules import LEGEND
from tracker.core.words import Line
from tracker.ui.draw.text import fit, paragraphs, width
from tracker.ui.keys.app import APP
from tracker.ui.keys.bestiary import BESTIARY
from tracker.ui.keys.binding import grouped
from tracker.ui.keys.fight import CHOICE, FIGHT
from tracker.ui.keys.forecast import FORECAST
from tracker.ui.keys.form import FORM
from tracker.ui.keys.keymap import Keymap, Tables
from tracker.ui.keys.names import key_label
from tracker.ui.keys.panes import PANES
from tracker.ui.keys.picker import PICKER
from tracker.ui.keys.prompt import PROMPT
from tracker.ui.keys.review import REVIEW, REVIEW_FIELD
from tracker.ui.keys.seat import SEAT

LANGUAGE = (
    ("WHO", "a name or its start; gob2 for Goblin 2; gob* or a,b for several; . for whoever has the turn"),
    ("party", "the pcs and their allies; pcs, foes and a squad's name also stand for several"),
    ("caught", "the latest area's targets; passed and failed are the latest check's"),
    ("faces=2,1,0", "real dice, on any command that rolls"),
    ("force", "overrules a ruling, and logs it as your call"),
    ("help VERB", "all of a verb's options"),
    ("@ + - ! #", "a player's character, an ally, a foe, an event, an object; a (name) in brackets is secret"),
)
TERM_WIDTH = 14


def _definition(term: str, meaning: Line, columns: int) -> list[Line]:
    return paragraphs([[(f"  {term:<{TERM_WIDTH}} ", "key"), *meaning]], columns, TERM_WIDTH + 3)


def _key_rows(tables: Tables, keymap: Keymap, columns: int, *, is_remote: bool = False) -> list[Line]:
    rows: list[Line] = []
    for table in (*tables, SEAT) if is_remote else tables:
        rows.append([(table.title, "heading")])
        for group in grouped(each for each in table.bindings if not (each.is_host_only and is_remote)):
            first, *others = keymap.all_labels(group) or ["no key"]
            also = [(f"  (also {', '.join(others)})", "muted")] if others else []
            rows += _definition(first, [(group[0].summary, ""), *also], columns)
    return rows


def _verb_rows(command: Command, key_width: int, columns: int) -> list[Line]:
    """The example goes beside the summary if it fits, and otherwise beneath it."""
    key = f"  {key_label(command.key):<{key_width}}  "
    line = [(key, "key"), (f"{command.verb:<8} ", "strong"), (command.summary, "")]
    indent = len(key) + 9
    rows = paragraphs([line], columns, indent)
    if not command.arguments:
        return rows
    beside = [*fit(line, max(width(line), 66)), (f"  {command.examples[0]}", "muted")]
    if width(beside) <= columns:
        return [beside]
    return [*rows, [(" " * indent + command.examples[0], "muted")]]


def _legend(columns: int) -> list[Line]:
    return [[("In the log", "heading")], *paragraphs([[(f"  {LEGEND}", "")]], columns, 4)]


def fight_help(client: Client, keymap: Keymap, columns: int) -> list[Line]:
    commands = [each for each in client.game.commands.values() if each.is_for(client.player, client.fight)]
    key_width = max(len(key_label(command.key)) for command in commands)
    rows: list[Line] = []
    for title, section in groupby(commands, lambda command: command.section):
        rows.append([(title, "heading")])
        rows += [row for command in section for row in _verb_rows(command, key_width, columns)]
    rows += _key_rows((FIGHT, PANES, APP, PROMPT, PICKER, FORM, CHOICE), keymap, columns, is_remote=client.is_remote)
    if client.name is None:
        rows += _key_rows((BESTIARY, FORECAST), keymap, columns)
    rows.append([("In a command", "heading")])
    for term, meaning in LANGUAGE:
        rows += _definition(term, [(meaning, "")], columns)
    return rows + _legend(columns)


def review_help(keymap: Keymap, columns: int, *, is_remote: bool = False) -> list[Line]:
    return _key_rows((REVIEW, REVIEW_FIELD, PANES, APP), keymap, columns, is_remote=is_remote) + _legend(columns)
