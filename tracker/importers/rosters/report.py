"""Says how a roster was read: which column became which stat, and whatever was left out or assumed."""

from collections.abc import Iterator, Mapping

from tracker.core.words import excerpt, listing, quote
from tracker.importers.rosters.cells import has_unread_remark, now_and_most
from tracker.importers.rosters.columns import Column, StatColumns
from tracker.importers.rosters.rows import Roster
from tracker.importers.rosters.tables import Table, TableRow

MOST_LISTED = 30


def ignored_headings(roster: Roster) -> list[str]:
    ignored: list[str] = []
    for table, columns in roster.tables:
        used = {column.index for column in columns.values()}
        read = {column.heading for column in columns.values()}
        for index, heading in enumerate(table.header):
            if heading and index not in used:
                ignored.append(f"{heading[:40]} (column {index + 1})" if heading in read else heading[:40])
    return list(dict.fromkeys(ignored))


def notes_on(roster: Roster, stats: StatColumns) -> Iterator[str]:
    """What matters most comes first, since a small screen cuts the preview short."""
    yield from _sides(roster)
    yield from _lists(_left_out(roster))
    yield from dict.fromkeys(roster.notes)
    if wounded := [each.name for each in roster.entries if "wounded" in each.values]:
        yield f"the dice missing from their Vitality are Wounded: {listing(wounded)}"
    read = {stat for _, columns in roster.tables for stat in columns}
    unread = [stat for stat, known in stats.items() if known.is_for_movement and stat not in read]
    yield from list(dict.fromkeys(_mapping(columns) for _, columns in roster.tables))[:MOST_LISTED]
    yield from _lists({"ignored": ignored_headings(roster), "no column for": unread})


def _sides(roster: Roster) -> Iterator[str]:
    entries = roster.entries
    pcs = [each.name for each in entries if each.values.get("side") == "pc" and "side" not in each.columns]
    yield from _lists({"pcs": pcs})
    if factions := list(dict.fromkeys(word[:40] for word in roster.factions)):
        example = quote(f"{factions[0]}:pc")
        yield f"taken as foes: {listing(factions)} (to change that, add sides={example})"
    if not any("side" in each.values or "side" in each.columns for each in entries):
        yield "no sides, so all are foes (for a party, add sides=pc)"
        return
    sideless = (each for each in entries if "side" not in each.values)
    yield from _lists(
        {"no side, so foes": [str(each.row.place) if "side" in each.columns else each.name for each in sideless]}
    )


def _left_out(roster: Roster) -> dict[str, list[str]]:
    entries = roster.entries
    return {
        "tables passed over, with no names or no combat stat": list(map(_described_table, roster.skipped_tables)),
        "passed over": [_described(each) for each in sorted(roster.skipped, key=lambda each: each.place.number)],
        "left empty": [
            f"{excerpt(each.cell(stat))} ({each.name}, {each.row.place_of(each.columns[stat])})"
            for each in entries
            for stat in each.unreadable
        ],
        "brackets not read": [
            f"{excerpt(cell)} ({each.name})"
            for each in entries
            for stat in ("hp", "max-hp")
            if stat in each.values and has_unread_remark(cell := each.cell(stat))
            if not (stat == "hp" and "max-hp" not in each.columns and now_and_most(cell))
        ],
    }


def _lists(lists: Mapping[str, list[str]]) -> Iterator[str]:
    return (f"{label}: {listing(items, most=MOST_LISTED)}" for label, items in lists.items() if items)


def _described_table(table: Table) -> str:
    name = table.title.lstrip("# ") or ", ".join(filter(None, table.header))
    return f"{excerpt(name)} (from {table.rows[0].place})" if table.rows else excerpt(name)


def _mapping(columns: Mapping[str, Column]) -> str:
    left_to_right = sorted(columns, key=lambda stat: columns[stat].index)
    return ", ".join(f"{columns[stat].heading[:40]} → {stat}" for stat in left_to_right)


def _described(row: TableRow) -> str:
    return f"{row.place} {excerpt(next(filter(None, row.cells), ''))}"
