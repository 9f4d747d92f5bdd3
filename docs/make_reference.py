"""Writes commands.md from the command table: python docs/make_reference.py"""

from collections import defaultdict
from pathlib import Path

from tracker.core.commands.command import Command
from tracker.core.commands.usage import usage
from tracker.games import GAMES
from tracker.ui.keys.binding import grouped
from tracker.ui.keys.keymap import DEFAULT_KEYMAP, TABLES

BAR, ESCAPED_BAR = "|", "\\|"
PAGE = Path(__file__).with_name("commands.md")
INTRODUCTION = """\
# Commands and keys

<!-- Written by make_reference.py from the command table. Change the table, not this page. -->

A line is a verb, its arguments, then flags and `key=value` options in any order. Letter case does not matter. Double
quotes hold spaces, and `""` inside them is one quote. `flag=no` turns a flag off. Every command also takes `force`,
which overrules a ruling, and `faces=`, which types in real dice. `total=` and `dots=` give their result instead.

| Word | Can be |
|---|---|
| WHO | A name, its unique start, `gob2` for Goblin 2, `.` for whoever has the turn, a pattern (`gob*`), \
`pcs`, `party`, `foes`, a squad's name, a token's label, `added`, \
`caught`, `passed`, `failed`, or a comma list of those |
| PLACE | A zone, a feature or a cell; in story mode, any words |
| CELLS | A cell (`C4`), a rectangle (`C4:F9`) or a comma list |
| DISTANCE | `26m`, `30ft`, or in cells `12sp` or `8u`; a name that the game has; or for a range, `any` |
| STAT=… | The stats on the game's own page |
"""


def _entry(command: Command, games: list[str]) -> str:
    only = "" if len(games) == len(GAMES) else f" ({', '.join(games)})"
    key = f" Key: `{command.key}`." if command.key else ""
    lines = [
        f"### {command.verb}{only}",
        f"`{usage(command, brief=True)}`",
        f"{command.summary}.{key} {command.details}",
    ]
    lines += ["\n".join(f"    {example}" for example in command.examples)] if command.arguments else []
    return "\n\n".join(line.rstrip() for line in lines) + "\n"


def _keys() -> list[str]:
    parts = [
        "## Keys\n",
        "[config.toml](settings.md#keys) can change any of these by its id, and a verb's key by the verb.\n",
    ]
    for table in TABLES:
        parts += [f"### {table.title}\n", "| Key | Does | Id |\n|---|---|---|"]
        for group in grouped(table.bindings):
            keys = ", ".join(f"`{label}`" for label in DEFAULT_KEYMAP.all_labels(group)).replace(BAR, ESCAPED_BAR)
            ids = ", ".join(f"`{binding.id}`" for binding in group)
            parts.append(f"| {keys} | {group[0].summary} | {ids} |")
        parts.append("")
    return parts


def reference() -> str:
    sections: dict[str, dict[object, tuple[Command, list[str]]]] = defaultdict(dict)
    rules: dict[tuple[str, str, str], list[str]] = defaultdict(list)
    for game in GAMES.values():
        for command in game.commands.values():
            sections[command.section].setdefault(command.function, (command, []))[1].append(game.name)
        for rule in game.rules:
            rules[rule.name, rule.default, rule.summary].append(game.name)
    parts = [INTRODUCTION, *_keys()]
    for title, entries in sections.items():
        parts += [f"## {title}\n", *(_entry(*entry) for entry in entries.values())]
    parts += ["## House rules\n", "| `rule` | Default | Sets | In |\n|---|---|---|---|"]
    for (name, default, summary), games in rules.items():
        parts.append(
            f"| `{name}` | `{default}` | {summary} | {'any' if len(games) == len(GAMES) else ', '.join(games)} |"
        )
    return "\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
