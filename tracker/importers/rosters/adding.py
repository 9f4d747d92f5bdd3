"""Adds a roster's combatants to the fight. A cell that `add` refuses is left empty."""

from collections import Counter

from tracker.core.commands.refusal import Invalid, MissingStat, Refusal
from tracker.core.commands.rehearsal import Rehearsal
from tracker.core.commands.step import Step
from tracker.core.dice.rolls import Unrolled
from tracker.core.words import listing
from tracker.importers.faults import BadFile, MissingColumn
from tracker.importers.job import Job, Summary
from tracker.importers.rosters import advice
from tracker.importers.rosters.cells import BLANKS
from tracker.importers.rosters.columns import columns_of_game, left_out, matching_columns
from tracker.importers.rosters.entries import RosterRow
from tracker.importers.rosters.headings import OPTIONAL
from tracker.importers.rosters.report import ignored_headings, notes_on
from tracker.importers.rosters.rows import NoNames, Roster, read_roster
from tracker.importers.rosters.sheet import NUMERIC, Worksheet


def add_roster(job: Job, sheet: Worksheet) -> Summary:
    step = job.step
    has_map = bool(step.fight.zones or step.fight.grid)
    stats = columns_of_game(step.game, has_map=has_map, with_stats=job.request.with_stats)
    try:
        roster = read_roster(sheet, stats, job.request, step.game)
    except NoNames as doubt:
        raise advice.ask_for_names(doubt.table, doubt.choice, _needed_stat(step)) from None
    if offer := job.bestiary_offer(entry.name for entry in roster.entries):
        raise offer
    before = step.fight.combatants
    for entry in roster.entries:
        if _settle_copies(job, entry):
            _add(job, entry, roster)
        else:
            roster.skipped.append(entry.row)
    _refuse_unreadable_columns(roster)
    added = (who.name for who in step.fight.combatants.values() if who.id not in before)
    notes = tuple(notes_on(roster, stats))
    readable = matching_columns(ignored_headings(roster), columns_of_game(step.game, has_map=False, with_stats=True))
    if unread := [stat for stat in readable if stat not in stats]:
        notes += (f"add stats to the import to read {listing(unread)}",)
    return Summary(listing(added) or "nobody new", notes)


def _needed_stat(step: Step) -> str | None:
    """Returns the stat that the game refuses a combatant without, if there is one."""
    try:
        Rehearsal(step, step.fight).perform(step.game.commands["add"], {"name": "Someone with no stats"})
    except Refusal as refusal:
        return refusal.stat if isinstance(refusal, MissingStat) else None
    return None


def _settle_copies(job: Job, entry: RosterRow) -> bool:
    """Rolls a count that is dice, and returns whether there is anyone to add."""
    copies = entry.values.get("copies", "1")
    if "d" in copies:
        try:
            copies = "1" if job.request.keep else str(max(job.roll(copies, f"How many of {entry.name}"), 0))
            entry.values["copies"] = copies
        except Unrolled:
            raise
        except Invalid as refusal:
            _leave_empty(entry, "copies", refusal.cause)
    return copies != "0"


def _add(job: Job, entry: RosterRow, roster: Roster) -> None:
    """Runs the row's `add`, and tries again without any cell that it refuses."""
    while True:
        try:
            job.run_command(entry.command(job.step.game))
        except MissingStat as refusal:
            raise _missing(refusal, entry, roster) from None
        except Refusal as refusal:
            stat = entry.stat_behind(refusal.option or "")
            if stat is None and not isinstance(refusal, Unrolled) and not job.request.faces:
                stat = _suspect(entry)
            if stat is None and not isinstance(refusal, Unrolled) and "wounded" in entry.values:
                del entry.values["wounded"]
                roster.notes.append(
                    f"{entry.name} comes in unhurt, since a VIT of {entry.cell('vit')} is too many wounds"
                )
                continue
            if stat is None:
                raise BadFile(str(refusal), at=entry.row.place_of(entry.columns["name"])) from None
            _leave_empty(entry, stat, refusal.cause)
        else:
            return


def _suspect(entry: RosterRow) -> str | None:
    """Returns a stat that could fail only as it is worked out, when the refusal no longer names its option."""
    if "temp" in entry.values and entry.stat_behind("hp") is None:
        return "temp"
    sums = (stat for stat in ("hp", "max-hp", "init", "init-bonus", "temp") if stat in entry.values)
    return next((stat for stat in sums if not NUMERIC.fullmatch(entry.values[stat])), None)


def _leave_empty(entry: RosterRow, stat: str, cause: str) -> None:
    del entry.values[stat]
    entry.unreadable[stat] = cause


def _missing(refusal: MissingStat, entry: RosterRow, roster: Roster) -> BadFile:
    stat = refusal.stat
    if stat in entry.columns:
        return BadFile(entry.unreadable.get(stat, refusal.cause), at=entry.row.place_of(entry.columns[stat]))
    table = next(table for table, columns in roster.tables if columns is entry.columns)
    used = {column.index for column in entry.columns.values()}
    return MissingColumn(stat, advice.column_to_try(table, used, stat, roster.choice))


def _refuse_unreadable_columns(roster: Roster) -> None:
    """A column in which most cells are unreadable probably holds something other than its heading says."""
    unreadable = Counter(stat for entry in roster.entries for stat in entry.unreadable if stat not in OPTIONAL)
    for stat, total in unreadable.items():
        filled = sum(entry.cell(stat).casefold() not in BLANKS for entry in roster.entries)
        first = next(entry for entry in roster.entries if stat in entry.unreadable)
        column = first.columns[stat]
        # A column that is nearly empty says little, however odd its few cells are.
        if 2 * total > filled and 10 * total > len(roster.entries) and not column.is_guess:
            remedy = f"Most of that column cannot be read. To leave it out, add {left_out(roster.choice, column, stat)}"
            raise BadFile(f"{first.unreadable[stat]}. {remedy}", at=first.row.place_of(column), option_to_use="columns")
