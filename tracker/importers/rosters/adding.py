"""Adds a roster's combatants to the fight, and says how the file was read."""

from tracker.core.commands.refusal import MissingStat, Refusal
from tracker.core.words import listing
from tracker.importers.faults import BadFile, MissingColumn, RowAndColumn
from tracker.importers.job import Job, Summary
from tracker.importers.rosters.columns import StatColumns, columns_of_game, matching_columns
from tracker.importers.rosters.rows import Roster, RosterRow, read_roster
from tracker.importers.rosters.sheet import Worksheet

MOST_LISTED = 30


def add_roster(job: Job, sheet: Worksheet) -> Summary:
    step = job.step
    has_map = bool(step.fight.zones or step.fight.grid)
    stats = columns_of_game(step.game, has_map=has_map, with_stats=job.request.with_stats)
    roster = read_roster(sheet, stats, job.request.columns)
    before = step.fight.combatants
    for entry in roster.entries:
        try:
            job.run_command(entry.command)
        except Refusal as refusal:
            raise _as_fault_in_file(refusal, entry, roster) from None
    added = (who.name for who in step.fight.combatants.values() if who.id not in before)
    notes = _notes(roster, stats)
    readable = matching_columns(roster.ignored_headings, columns_of_game(step.game, has_map=False, with_stats=True))
    if unread := [stat for stat in readable if stat not in stats]:
        notes += (f"add stats to the import to read {listing(unread)}",)
    return Summary(listing(added), notes)


def _as_fault_in_file(refusal: Refusal, entry: RosterRow, roster: Roster) -> BadFile:
    """Traces the refusal of a row's command to the cell that caused it, or else to the row's name."""
    if refusal.option is not None and refusal.option in roster.columns:
        stat, cause = refusal.option, refusal.cause
    elif isinstance(refusal, MissingStat):
        if refusal.stat not in roster.columns:
            return MissingColumn(refusal.stat)
        stat, cause = refusal.stat, refusal.cause
    else:
        stat, cause = "name", str(refusal)
    return BadFile(cause, at=RowAndColumn(entry.row.number, roster.columns[stat].heading))


def _notes(roster: Roster, stats: StatColumns) -> tuple[str, ...]:
    """Says which column became which stat, and then lists whatever was left out or assumed."""
    columns = roster.columns
    left_to_right = sorted(columns, key=lambda stat: columns[stat].index)
    mapping = ", ".join(f"{columns[stat].heading} → {stat}" for stat in left_to_right)
    lists = {
        "ignored": roster.ignored_headings,
        "no column for": [stat for stat, known in stats.items() if known.is_for_movement and stat not in columns],
        "no side, so foes": [
            str(entry.row) for entry in roster.entries if "side" in columns and "side" not in entry.options
        ],
        "passed over": [str(row) for row in roster.skipped_rows],
    }
    return mapping, *(f"{label}: {listing(items, most=MOST_LISTED)}" for label, items in lists.items() if items)
