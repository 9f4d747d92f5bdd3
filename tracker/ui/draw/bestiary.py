"""The bestiary's browser: a row of its list, a stat block, and the keys at the bottom."""

from tracker.core.bestiary import BestiaryEntry
from tracker.core.game import Game
from tracker.core.stat_block import action_in_words, counter_line, score_name
from tracker.core.words import GLUE, Line
from tracker.ui.draw.bars import KeyHint, key_hints
from tracker.ui.draw.frame import Page
from tracker.ui.draw.text import crop, joined, paragraphs, spread, width, wrap_between
from tracker.ui.entry_forms import scores_of
from tracker.ui.keys.keymap import Keymap

PARAGRAPH_MARK = " • "
"""A note is one line, and an imported one has this between its parts."""
OWN_ROWS = ("scores", "note")
LABELS = {"init-dice": "Initiative", "kind": "Kind"}


def list_row(entry: BestiaryEntry, columns: int) -> Line:
    """A stat is shown whole or not at all, since part of a number is another number."""
    stat = next((key for key in ("hp", *entry.stats) if key in entry.stats and key not in ("side", *OWN_ROWS)), None)
    name = [(entry.name, "strong")]
    brief = [(f" {stat} {entry.stats[stat]}", "muted")] if stat else []
    return spread(name, brief if width(name + brief) <= columns else [], columns)


def search_row(text: str, columns: int, *, is_used: bool) -> Line:
    typed = [(text, "muted" if is_used else "strong"), (" ", "cursor")]
    advice = []
    if not text:
        advice = [(" type part of a name", "muted")]
    elif is_used:
        advice = [(" type the next name", "muted")]
    return [(" Search: ", "key"), *crop(typed, max(width(typed) - columns + 10, 0), columns), *advice]


def stat_block(entry: BestiaryEntry, game: Game, columns: int) -> list[Line]:
    labels = {each.key: each.label for each in game.forms.combatant} | LABELS
    stats = {labels.get(key, key): text for key, text in entry.stats.items() if key not in OWN_ROWS}
    scores = sorted(scores_of(entry).items(), key=lambda score: score[0].lower() != "ac")
    rows = _pairs(stats, columns) + _pairs({score_name(name): value for name, value in scores}, columns)
    actions = [joined([[(each.name, "strong")], [(action_in_words(game, each), "")]], "  ") for each in entry.actions]
    note = [[(part, "secret")] for part in entry.stats.get("note", "").split(PARAGRAPH_MARK) if part]
    for heading, lines in (("Actions", actions), ("Counters", [*map(counter_line, entry.counters)]), ("Note", note)):
        if lines:
            rows += [[], [(heading, "heading")], *paragraphs(lines, columns)]
    return rows


def _pairs(values: dict[str, str], columns: int) -> list[Line]:
    parts = [
        [(f"{'  ' if at else ''}{label}{GLUE}", "muted"), (text.replace(",", ", "), "")]
        for at, (label, text) in enumerate(values.items())
    ]
    return wrap_between(parts, columns) if parts else []


def already_in_fight(name: str, *, is_adding: bool) -> str:
    """`add` copies someone of the entry's name who is in the fight, whatever the entry says."""
    if is_adding:
        return f"These copy {name}, who is in the fight, and not the entry."
    return f"This does not change {name}, who is in the fight, or further copies."


def how_to_fill(game: Game, keymap: Keymap, columns: int) -> list[Line]:
    lines: list[Line] = [
        [(f"The bestiary for {game.title} is empty. To fill it, go back to the fight and type:", "")],
        [],
        [(keymap.typed("keep Goblin"), "key"), ("  keeps someone who is in the fight", "")],
        [(keymap.typed("import FILE keep"), "key"), ("  keeps a whole roster, or a file of stat blocks", "")],
    ]
    return paragraphs(lines, columns, 0)


def question(outcome: list[Line], columns: int) -> Page:
    lead: Line = [("It was made before you opened the browser. Taking it back does this:", "warning")]
    return Page([("Take back an earlier change?", "strong")], paragraphs([lead, [], *outcome], columns, 0))


def question_footer(keymap: Keymap, columns: int) -> Line:
    yes, no = (keymap.label("prompt.submit"), "take it back"), (keymap.label("prompt.cancel"), "leave it")
    return key_hints([yes], columns, [no])


def footer(keymap: Keymap, columns: int, *, has_entry: bool, is_reading: bool) -> list[Line]:
    """Takes a second row if one is too narrow, since the browser has no help of its own."""

    def hint(name: str, meaning: str) -> KeyHint:
        return keymap.label(f"bestiary.{name}"), meaning

    back = [hint("close", "back")]
    if not has_entry:
        return [key_hints([hint("clear", "show all"), hint("take-back", "take back")], columns, back)]
    first = [hint("add", "add"), hint("pane", "list" if is_reading else "scroll"), hint("edit", "edit")]
    second = [hint("remove", "remove"), hint("action", "action"), hint("forget", "forget action")]
    second.append(hint("take-back", "take back"))
    if columns >= sum(len(key) + len(meaning) + 3 for key, meaning in first + second + back) + 2:
        return [key_hints(first + second, columns, back)]
    return [key_hints(first, columns, back), key_hints(second, columns)]
