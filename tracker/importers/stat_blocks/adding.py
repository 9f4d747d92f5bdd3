"""Brings a file's creatures into the fight, or readies them for the bestiary, and says what could not be used."""

from collections import Counter
from contextlib import suppress
from functools import reduce

from tracker.core import limits
from tracker.core.bestiary import BestiaryEntry
from tracker.core.commands.refusal import Invalid, MissingStat, Refusal
from tracker.core.commands.rehearsal import Rehearsal
from tracker.core.commands.step import Step
from tracker.core.names import read_name, require_free
from tracker.core.spelling import fold
from tracker.core.structs import replace
from tracker.core.words import count, did_you_mean, excerpt, listing, quote
from tracker.importers.faults import WrongGame
from tracker.importers.job import Job, Summary
from tracker.importers.stat_blocks.entries import Conversion, convert, has_d20, with_overrides
from tracker.importers.stat_blocks.model import SCORES, Contents, Creature
from tracker.importers.stat_blocks.removing import without_ability


class OtherGame(WrongGame):
    """The game cannot use a d20 stat block."""

    def __init__(self, title: str, stat: str) -> None:
        lack = f"have no {stat}, which {title} needs" if stat else f"are for a d20 game, and {title} has other stats"
        super().__init__(f"its stat blocks {lack}. Import it in a fight that starts with: game plain")


def add_creatures(job: Job, contents: Contents) -> Summary:
    step = job.step
    creatures = [each.with_link_followed(step.game.bestiary) for each in contents.creatures]
    if not creatures:
        raise Invalid("it has no stat block with a name, and hit points or an armour class")
    if offer := job.bestiary_offer(each.block.name for each in creatures):
        # A game that cannot use stat blocks says so before anything is offered.
        _conversion(step, creatures[0])
        raise offer
    if not job.request.keep and len(step.fight.combatants) + len(creatures) > limits.COMBATANTS:
        raise Invalid(
            f"its {len(creatures):,} creatures would pass the limit of {limits.COMBATANTS:,} combatants. "
            "To put them in the bestiary, add: keep"
        )
    conversions = [_conversion(step, each) for each in creatures]
    notes = _notes(step, conversions)
    if unarmoured := [each.block.name for each in creatures if each.block.ac is None and not each.based_on]:
        notes.append(f"no armour class: {listing(unarmoured)}")
    if incomplete := [each.block.name for each in creatures if 0 < len(each.block.saves) < len(SCORES)]:
        notes.append(f"some ability scores are missing: {listing(incomplete)}")
    if contents.passed_over:
        notes.append(f"passed over: {listing(contents.passed_over)}")
    if job.request.keep:
        return _for_bestiary([each.entry for each in conversions], notes)
    before = step.fight.combatants
    for creature, conversion in zip(creatures, conversions, strict=True):
        try:
            _add(job, creature, conversion.entry)
        except Refusal as refusal:
            raise Invalid(f"{creature.block.name}: {refusal}") from None
    added = (who.name for who in step.fight.combatants.values() if who.id not in before)
    return Summary(listing(added) or "nobody new", tuple(notes))


def _conversion(step: Step, creature: Creature) -> Conversion:
    block, bestiary = creature.block, step.game.bestiary
    try:
        require_free(read_name(block.name), None)
    except Invalid as refusal:
        raise Invalid(f"the name {excerpt(block.name)} cannot be used. {refusal}") from None
    if kept := bestiary.get(fold(creature.based_on)):
        own = convert(block, step)
        not_removed = tuple(name for name in block.removed if without_ability(kept, name) == kept)
        entry = with_overrides(reduce(without_ability, block.removed, kept), own.entry)
        return replace(own, entry=entry, not_removed=not_removed)
    if creature.based_on and block.hp is None and block.ac is None and not block.hit_dice:
        advice = "Keep it there first, as with: import monsters.json keep"
        names = (entry.name for entry in bestiary.values())
        raise Invalid(
            f"{creature.based_on} has no stats here and is not in the bestiary"
            + did_you_mean(creature.based_on, names, advice)
        )
    if not _rolls_to_hit(step):
        raise OtherGame(step.game.title, _needed_stat(step))
    return convert(block, step)


def _rolls_to_hit(step: Step) -> bool:
    """Whether the game settles an attack as a stat block does, with a bonus against an armour class."""
    return "hit" in step.game.commands["attack"].options


def _needed_stat(step: Step) -> str:
    """Returns the stat that the game refuses a combatant without, if there is one."""
    with suppress(Invalid):
        try:
            Rehearsal(step, step.fight).perform(step.game.commands["add"], {"name": "A stat block", "hp": "1"})
        except MissingStat as refusal:
            return refusal.stat
    return ""


def _for_bestiary(entries: list[BestiaryEntry], notes: list[str]) -> Summary:
    """The bestiary has one entry for a name, and keeps it unhurt."""
    by_name: dict[str, BestiaryEntry] = {}
    for entry in entries:
        unhurt = {key: text.rpartition("/")[2] if key == "hp" else text for key, text in entry.stats.items()}
        by_name.setdefault(fold(entry.name), replace(entry, stats=unhurt))
    times = Counter(fold(entry.name) for entry in entries)
    if repeated := [entry.name for key, entry in by_name.items() if times[key] > 1]:
        notes.append(f"named more than once, and the first is kept: {listing(repeated)}")
    return Summary(listing(entry.name for entry in by_name.values()), tuple(notes), entries=tuple(by_name.values()))


def _add(job: Job, creature: Creature, entry: BestiaryEntry) -> None:
    step = job.step
    copies = (
        int(creature.copies) if creature.copies.isdecimal() else job.roll(creature.copies, f"How many {entry.name}")
    )
    if copies < 1:
        return
    options = {key: text for key, text in entry.stats.items() if key != "note"}
    if "init-dice" in options:
        options["init"] = options.pop("init-dice")
    if creature.is_secret:
        options["secret"] = "yes"
    words = " ".join(f"{key}={quote(text)}" for key, text in options.items())
    job.run_command(f"add {quote(entry.name)} x{copies} {words}")
    # The rest goes straight on the sheet. A command for each action would make a long list slow and fill the log.
    added, sheets = step.fight.latest.added, step.fight.sheets
    note = entry.stats.get("note", "")
    if note or entry.counters:
        step.update(sheets=sheets | {key: replace(sheets[key], note=note, counters=entry.counters) for key in added})
    if entry.actions:
        step.update(actions=step.fight.actions | dict.fromkeys(added, entry.actions))


def _notes(step: Step, conversions: list[Conversion]) -> list[str]:
    actions = sum(len(each.entry.actions) for each in conversions)
    notes = [f"{count(len(conversions), 'stat block')} with {count(actions, 'action')}"]
    if unused := sum(each.unused for each in conversions):
        notes.append(f"{count(unused, 'ability', 'abilities')} could not be used, and went in the GM's note")
    if partly := sum(each.partly_used for each in conversions):
        notes.append(f"{count(partly, 'action')} used in part, with the full text in the note")
    if absent := [f"{name} from {each.entry.name}" for each in conversions for name in each.not_removed]:
        notes.append(f"not found, so not taken away: {listing(absent)}")
    lists = {
        "resistances with a condition are only in the note, to apply by hand": [
            each for each in conversions if each.has_conditional_resistance
        ],
        "note shortened": [each for each in conversions if each.is_note_shortened],
    }
    if _rolls_to_hit(step):
        lists["no hit points"] = [each for each in conversions if "hp" not in each.entry.stats]
    notes += (f"{label}: {listing(each.entry.name for each in found)}" for label, found in lists.items() if found)
    if _rolls_to_hit(step) and step.game.check_die and not has_d20(step):
        notes.append(f"attacks roll a d20, but saves roll this game's {step.game.check_die.name}")
    return notes
