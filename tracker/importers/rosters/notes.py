"""Says how a roster was read: which column became which stat, and whatever was left out or assumed."""

from collections.abc import Iterator, Mapping

from tracker.core.words import excerpt, listing, quote
from tracker.importers.rosters.columns import Column, StatColumns
from tracker.importers.rosters.rows import Roster
from tracker.importers.rosters.tables import Record

MOST_LISTED = 30


def ignored_headings(roster: Roster) -> list[str]:
    ignored: list[str] = []
    for table, columns in roster.tables:
        used = {column.index for column in columns.values()}
        ignored += (heading[:40] for index, heading in enumerate(table.header) if heading and index not in used)
    return list(dict.fromkeys(ignored))


def notes_on(roster: Roster, stats: StatColumns) -> Iterator[str]:
    entries = roster.entries
    yield from list(dict.fromkeys(_mapping(columns) for _, columns in roster.tables))[:MOST_LISTED]
    yield from dict.fromkeys(roster.notes)
    if factions := list(dict.fromkeys(word[:40] for word in roster.factions)):
        example = quote(f"{factions[0]}:pc")
        yield f"taken as foes: {listing(factions)} (to change that, add sides={example})"
    if not any("side" in each.values or "side" in each.columns for each in entries):
        yield "no sides, so all are foes (for a party, add sides=pc)"
    read = {stat for _, columns in roster.tables for stat in columns}
    lists = {
        "left empty": [
            f"{excerpt(each.cell(stat))} ({each.name}, {each.record.place_of(each.columns[stat])})"
            for each in entries
            for stat in each.odd
        ],
        "pcs, by a title, heading or player": [
            each.name for each in entries if each.values.get("side") == "pc" and "side" not in each.columns
        ],
        "ignored": ignored_headings(roster),
        "no column for": [stat for stat, known in stats.items() if known.is_for_movement and stat not in read],
        "no side, so foes": [
            str(each.record.place) for each in entries if "side" in each.columns and "side" not in each.values
        ],
        "passed over": [_described(each) for each in sorted(roster.skipped, key=lambda each: each.place.number)],
    }
    yield from (f"{label}: {listing(items, most=MOST_LISTED)}" for label, items in lists.items() if items)


def _mapping(columns: Mapping[str, Column]) -> str:
    left_to_right = sorted(columns, key=lambda stat: columns[stat].index)
    return ", ".join(f"{columns[stat].heading[:40]} → {stat}" for stat in left_to_right)


def _described(record: Record) -> str:
    return f"{record.place} {excerpt(next(filter(None, record.cells), ''))}"
