"""Reads one row of a table as the options of an `add`."""

from collections.abc import Mapping

from msgspec import Struct, field

from tracker.core.commands.refusal import Invalid
from tracker.core.game import Game
from tracker.core.words import quote
from tracker.importers.faults import BadFile
from tracker.importers.rosters import speeds
from tracker.importers.rosters.cells import BLANKS, NoSavedResult, now_and_most
from tracker.importers.rosters.columns import Column
from tracker.importers.rosters.headings import ABILITY_NAMES, OPTIONAL
from tracker.importers.rosters.table_reader import TableReader
from tracker.importers.rosters.tables import TableRow

LONGEST_NOTE = 1000


class RosterRow(Struct):
    """The combatant, or the set of copies, in one row."""

    row: TableRow
    columns: Mapping[str, Column]
    """By stat."""
    name: str
    values: dict[str, str] = field(default_factory=dict)
    """By stat."""
    unreadable: dict[str, str] = field(default_factory=dict)
    """By stat, why its cell is left empty."""

    def cell(self, stat: str) -> str:
        return self.columns[stat].cell(self.row.cells) if stat in self.columns else ""

    def stat_behind(self, option: str) -> str | None:
        """Returns the stat whose cell fills this option of `add`, if any does."""
        stats = {"hp": ("hp", "max-hp"), "init": ("init", "init-bonus")}.get(option, (option,))
        return next((stat for stat in stats if stat in self.values and stat in self.columns), None)

    def command(self, game: Game) -> str:
        options = dict(self.values)
        if bonus := options.pop("init-bonus", None):
            options.setdefault("init", bonus)
        if most := options.pop("max-hp", None):
            now = options.get("hp", most)
            options["hp"] = f"{now}/{most}" if now.isdigit() and most.isdigit() else now
        own = {column.stat for column in game.columns}
        if abilities := [f"{key}:{options.pop(key)}" for key in ABILITY_NAMES if key in options and key not in own]:
            options["scores"] = ",".join([*abilities, *filter(None, [options.get("scores")])])
        # The name is always quoted, and a curly quote inside it would end it early.
        name = self.name.replace('"', '""').replace("“", "'").replace("”", "'")
        return " ".join([f'add "{name}"', *(f"{key}={quote(value)}" for key, value in options.items())])


def read_entry(row: TableRow, reader: TableReader) -> RosterRow:
    entry = RosterRow(row, reader.columns, reader.columns["name"].cell(row.cells))
    for stat, column in reader.columns.items():
        cell = column.cell(row.cells)
        if stat in ("name", "side", "player") or cell.casefold() in BLANKS:
            continue
        if stat == "vit" and (both := now_and_most(cell)):
            # Vitality is the size of the dice body, and what is missing from it is wounded.
            now, most = both
            entry.values[stat] = str(most)
            if now < most:
                entry.values["wounded"] = str(most - now)
            continue
        try:
            entry.values[stat] = reader.value(stat, cell)
        except Invalid as refusal:
            if isinstance(refusal, NoSavedResult) and stat not in OPTIONAL and not column.is_guess:
                raise BadFile(refusal.cause, at=row.place_of(column)) from None
            entry.unreadable[stat] = refusal.cause
    if "move" in entry.values and speeds.has_second_speed(entry.cell("move")):
        entry.values["note"] = f"Speed: {entry.cell('move')}. {entry.values.get('note', '')}".strip()
    if "note" in entry.values and len(entry.values["note"]) > LONGEST_NOTE:
        entry.values["note"] = entry.values["note"][:LONGEST_NOTE] + "…"
    return entry
