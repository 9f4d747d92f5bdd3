"""The parts of a sheet that every game has, in words. The sheet pane and `show` both use them."""

from tracker.core.combatant import Action
from tracker.core.commands.kinds import Vocabulary
from tracker.core.sheet import Sheet, SheetCounter
from tracker.core.words import Line

LONGEST_ABBREVIATION = 3
PARAGRAPH_MARK = " • "
"""It parts the paragraphs of a note, which is one line of text."""


def score_name(name: str) -> str:
    """Writes `ac` as AC and `stealth` as Stealth, unless it was typed with capitals."""
    if not name.islower():
        return name
    return name.upper() if len(name) <= LONGEST_ABBREVIATION else name.capitalize()


def stat_block(sheet: Sheet) -> list[Line]:
    scores: Line = []
    for name, value in sorted(sheet.scores.items(), key=lambda score: score[0].lower() != "ac"):
        # A no-break space keeps each score with its name when the line wraps.
        scores += [(f"{'  ' if scores else ''}{score_name(name)}\u00a0", "muted"), (str(value), "")]
    types: Line = []
    for heading, listed in (("Resists", sheet.resist), ("Immune to", sheet.immune), ("Weak to", sheet.weak)):
        if listed:
            types += [(f"{'  ' if types else ''}{heading} ", "muted"), (", ".join(listed), "")]
    tactic: Line = [("Tactic ", "muted"), (sheet.tactic, "secret")] if sheet.tactic else []
    return [line for line in (scores, types, tactic, *map(counter_line, sheet.counters)) if line]


def note_lines(sheet: Sheet) -> list[Line]:
    """An imported note can be long, so a sheet shows it last, a paragraph at a time."""
    return [[(paragraph, "secret")] for paragraph in sheet.note.split(PARAGRAPH_MARK) if paragraph]


def counter_line(counter: SheetCounter) -> Line:
    refilling = f", {counter.refilling}" if counter.refilling else ""
    return [(f"{counter.name} ", "muted"), (counter.amount, ""), (refilling, "muted")]


def action_in_words(game: Vocabulary, action: Action) -> str:
    """An option that the game has no phrase for is given by its name."""
    given = {key: text for key, text in action.options.items() if text != "no"}
    known = [phrase.format(given[key]) for key, phrase in game.action_phrases.items() if key in given]
    others = [
        key if text == "yes" else f"{key} {text}" for key, text in given.items() if key not in game.action_phrases
    ]
    return ", ".join(known + others)
