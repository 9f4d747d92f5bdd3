"""Turns a stat block into the options, actions and counters of one game."""

from string import ascii_lowercase

from msgspec import Struct

from tracker.core.bestiary import BestiaryEntry
from tracker.core.commands.command import read_option
from tracker.core.commands.kinds import Context
from tracker.core.commands.levels import written_levels
from tracker.core.commands.refusal import Refusal
from tracker.core.commands.step import Step
from tracker.core.spelling import fold
from tracker.core.stat_block import PARAGRAPH_MARK
from tracker.importers.rosters import speeds
from tracker.importers.rosters.cells import UNITS, folded
from tracker.importers.rosters.sizes import size_option
from tracker.importers.stat_blocks.actions import make_actions
from tracker.importers.stat_blocks.model import StatBlock
from tracker.importers.stat_blocks.note import LONGEST_NOTE, paragraph, write_note
from tracker.importers.stat_blocks.resistances import read_types

MOST_TYPES = 20


class Conversion(Struct, frozen=True):
    """An entry, and how much of its stat block it does not put to use."""

    entry: BestiaryEntry
    unused: int = 0
    partly_used: int = 0
    has_conditional_resistance: bool = False
    is_note_shortened: bool = False
    not_removed: tuple[str, ...] = ()
    """The abilities that the block takes away, but that the creature never had."""


def has_d20(step: Step) -> bool:
    die = step.game.check_die
    return die is not None and len(die.faces) == 20


def with_overrides(kept: BestiaryEntry, own: BestiaryEntry) -> BestiaryEntry:
    """Returns the entry of the bestiary, changed by whatever a file gives for it."""
    stats = kept.stats | own.stats
    for key, separator in (("scores", ","), ("note", PARAGRAPH_MARK)):
        if key in kept.stats and key in own.stats:
            stats[key] = f"{kept.stats[key]}{separator}{own.stats[key]}"[:LONGEST_NOTE]
    actions = {fold(each.name): each for each in (*kept.actions, *own.actions)}
    counters = {fold(each.name): each for each in (*kept.counters, *own.counters)}
    name = kept.name if fold(own.name) == fold(kept.name) else own.name
    return BestiaryEntry(name, stats, tuple(actions.values()), tuple(counters.values()))


def convert(block: StatBlock, step: Step) -> Conversion:
    options = {
        "side": block.side or "",
        "hp": _hit_points(block),
        "init-dice": "" if block.initiative is None else f"1d20{block.initiative:+}",
        "size": size_option(block.size, step.game),
        "move": _walking_speed(block.speed),
        "scores": written_levels(({} if block.ac is None else {"ac": block.ac}) | block.saves),
    }
    conditions: list[str] = []
    for key, heading, line in (
        ("resist", "Resists", block.resistances),
        ("immune", "Immune to", block.immunities),
        ("weak", "Weak to", block.vulnerabilities),
    ):
        types = read_types(line)
        options[key] = ",".join(types.always[:MOST_TYPES])
        conditions += (f"{heading} {clause} (apply by hand)" for clause in types.conditional)
    stats = {key: text for key, text in options.items() if text and _takes(step, "add", key, text)}
    made = make_actions(block.abilities, lambda action: _adapted(step, action))
    details = {"Speed": block.speed, "Hit dice": block.hit_dice} | block.details
    note = write_note(
        [
            *conditions,
            *map(paragraph, made.for_note),
            *(f"{heading}: {text}" for heading, text in details.items() if text),
        ]
    )
    if note.text:
        stats["note"] = note.text
    entry = BestiaryEntry(block.name, stats, tuple(made.actions), tuple(made.counters.values()))
    return Conversion(entry, made.unused, made.partly_used, bool(conditions), note.is_shortened, block.removed)


def _hit_points(block: StatBlock) -> str:
    if block.hp is None or block.hp < 1:
        return block.hit_dice
    if block.current_hp is None or block.current_hp >= block.hp:
        return str(block.hp)
    return f"{max(block.current_hp, 0)}/{block.hp}"


def _walking_speed(line: str) -> str:
    """A number with no unit is in feet."""
    found = speeds.SPEED.search(folded(speeds.walking_speed(line)))
    if found is None:
        return ""
    number = found[0].rstrip(ascii_lowercase)
    unit = found[0].removeprefix(number)
    return number.strip().replace(",", ".") + (UNITS.get(unit) or UNITS.get(unit.removesuffix("s"), "ft"))


def _takes(step: Step, verb: str, key: str, text: str) -> bool:
    """Whether the game's verb has that option, and can read that value."""
    param = step.game.commands[verb].options.get(key)
    if param is None:
        return False
    try:
        read_option(param, text, Context(step.fight, step.games, {}, is_draft=True))
    except Refusal:
        return False
    return True


def _adapted(step: Step, options: dict[str, str]) -> dict[str, str] | None:
    if "hit" in options and not has_d20(step):
        options = options | {"hit": f"1d20{options['hit']}"}
    return options if all(_takes(step, "action", key, text) for key, text in options.items()) else None
