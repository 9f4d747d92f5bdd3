"""A table of combatants as `add` commands."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass

from tracker.core.commands.refusal import Invalid
from tracker.core.commands.step import Step
from tracker.core.words import excerpt, listing, quote
from tracker.importers import columns
from tracker.importers.columns import ALIASES, Column
from tracker.importers.tables import MOST_ROWS, Sheet

BLANKS = {"", "-", "–", "—", "n/a", "na", "none", "null"}
YES, NO = {"true", "yes", "y", "x", "1", "✓"}, {"false", "no", "n", "0"}
SIDES = {
    "pc": {"pc", "pcs", "player", "players", "party", "hero", "heroes"},
    "ally": {"ally", "allies", "friend", "friendly"},
    "foe": {"foe", "foes", "enemy", "enemies", "monster", "monsters", "hostile"},
}
UNITS = {"": "", "m": "m", "metre": "m", "meter": "m", "ft": "ft", "feet": "ft", "foot": "ft", "sp": "sp", "u": "u"}
LENGTHS = ("bm", "move", "reach")
MOVEMENT = ("bm", "spd", "end", "det")
NUMBER = re.compile(r"([+-]?[0-9]+)(?:[.,]([0-9]+))? ?([a-z ]*)\.?")


@dataclass(frozen=True)
class Row:
    number: int
    line: str


@dataclass(frozen=True)
class Roster:
    rows: list[Row]
    columns: Mapping[str, Column]
    notes: list[str]

    def blame(self, row: Row, refusal: str) -> str:
        """A refusal of a row's command, in terms of the file."""
        stat, _, cause = refusal.partition(": ")
        if stat in self.columns:
            return f"row {row.number}, column {self.columns[stat].heading}: {cause}"
        wanted = re.search(r"add (\w+)=", refusal)
        if wanted and wanted[1] not in self.columns:
            return f"it has no column for {wanted[1]}, which this game needs. Or say which: columns={wanted[1]}:HEADING"
        return f"row {row.number}, column {self.columns[wanted[1] if wanted else 'name'].heading}: {refusal}"


def _number(stat: str, cell: str, unit: str) -> str:
    written = NUMBER.fullmatch(cell)
    if not written:
        return cell.replace(" ", "") if stat in ("init", "hp") and re.search(r"[d/]", cell) else cell
    whole, part, word = written[1], written[2] or "", written[3].strip()
    if len(part) == 3 and whole.lstrip("+-") != "0":
        raise Invalid(
            f"{excerpt(cell)} could be a decimal or thousands. Write it without the mark, or with fewer decimals"
        )
    number = whole + (f".{part[:4]}" if part.strip("0") else "")
    if stat in LENGTHS:
        return number + (UNITS.get(word.removesuffix("s"), word) or unit)
    return number if word in ("", *ALIASES[stat], "dice", "points", "pts") else cell


def _value(stat: str, column: Column, cell: str, unit: str) -> str:
    if cell.startswith("="):
        raise Invalid(f"the formula {excerpt(cell)} has no saved result. Open the file in a spreadsheet and save it")
    if stat == "init" and cell.startswith("+"):
        raise Invalid(f"{excerpt(cell)} looks like a bonus. Write 1d20{cell[:9]}, or ignore it with columns=init:-")
    if stat == "at":
        return cell
    if stat in ("skills", "scores"):
        parts = (re.sub(r"\s*[:=( ]\s*\+?(\d+)\)?$", r":\1", part.strip()) for part in re.split(r"[,;|]", cell))
        return ",".join(filter(None, parts))
    word = unicodedata.normalize("NFKC", cell).casefold().replace("−", "-")
    if stat == "secret" or (stat == "side" and re.search(r"player|pc", column.heading.lower()) and word in YES | NO):
        if word not in YES | NO:
            raise Invalid(f"{excerpt(cell)} is not yes or no")
        return ("no", "yes")[word in YES] if stat == "secret" else ("foe", "pc")[word in YES]
    if stat == "side":
        if not (side := next((side for side, words in SIDES.items() if word in words), None)):
            raise Invalid(f"{excerpt(cell)} is not a side. Use pc, ally or foe")
        return side
    return word if stat in ("size", "turn") else _number(stat, re.sub(r"(?<=\d) ?\(\d+d[^()]*\)$", "", word), unit)


def _line(number: int, row: list[str], found: Mapping[str, Column], units: Mapping[str, str]) -> str:
    options = {}
    for stat, column in found.items():
        cell = "".join(row[column.index : column.index + 1])
        try:
            if stat != "name" and cell.casefold() not in BLANKS:
                options[stat] = _value(stat, column, cell, units.get(stat, ""))
        except Invalid as refusal:
            raise Invalid(f"row {number}, column {column.heading}: {refusal}") from None
    if most := options.pop("max-hp", None):
        options["hp"] = f"{options.get('hp', most)}/{most}"
    name = row[found["name"].index].replace('"', '""').replace("“", "'").replace("”", "'")
    if "copies" not in options and (several := re.fullmatch(r"(.+) [x×] ?([0-9]+)", name)):
        name, options["copies"] = several.groups()
    return " ".join([f'add "{name}"', *(f"{stat}={quote(value)}" for stat, value in options.items())])


def read_roster(sheet: Sheet, step: Step, said: str) -> Roster:
    """`said` is the `columns=` option."""
    if sheet.fault or len(sheet.rows) > MOST_ROWS:
        raise Invalid(sheet.fault or f"it is past the limit of {MOST_ROWS:,} rows")
    stats = [stat for stat in ALIASES if stat in ("name", "max-hp", *step.game.commands["add"].options)]
    if not (step.fight.zones or step.fight.grid):
        stats.remove("at")
    header = sheet.header
    if header is None and ":" in said:
        header = next((at for at, row in enumerate(sheet.rows) if sum(map(bool, row)) > 1), 0)
    if header is None and not said:
        first = next((row for row in sheet.rows if any(row) and not row[0].startswith("#")), [""])
        example = ",".join(["name", "init", *"-" * (len(first) - 2)])
        raise Invalid(
            f"no header names the names. Say what the columns are: columns={example}, or columns=name:HEADING"
        )
    headings = [] if header is None else sheet.rows[header]
    found = columns.in_order(stats, said) if said and ":" not in said else columns.chosen(headings, stats, said)
    if "name" not in found:
        raise Invalid("no column is for names. Say which, with columns=name:HEADING")
    rows, passed = _rows(sheet, -1 if header is None else header, found)
    ignored = [
        each for at, each in enumerate(headings) if each and all(at != column.index for column in found.values())
    ]
    remarks = {
        "ignored": ignored,
        "no column for": [] if "move" in found else [stat for stat in MOVEMENT if stat in stats and stat not in found],
        "no side, so foes": [f"row {row.number}" for row in rows if "side" in found and " side=" not in row.line],
        "passed over": passed,
    }
    in_order = sorted(found.items(), key=lambda pair: pair[1].index)
    notes = [", ".join(f"{column.heading} → {stat}" for stat, column in in_order)]
    return Roster(rows, found, notes + [f"{why}: {listing(which, most=30)}" for why, which in remarks.items() if which])


def _rows(sheet: Sheet, header: int, found: Mapping[str, Column]) -> tuple[list[Row], list[str]]:
    rows, passed, at = [], [], found["name"].index
    headings = sheet.rows[header] if header >= 0 else []
    body = sheet.rows[header + 1 :]
    units = {
        stat: column.unit("".join(row[column.index : column.index + 1]) for row in body)
        for stat, column in found.items()
        if stat in LENGTHS
    }
    for number, row in enumerate(body, header + 2):
        name, text = "".join(row[at : at + 1]), "".join(row)
        if not text.strip("-=_:|") or (row[0].startswith("#") and text == row[0]) or row == headings:
            continue
        label = name.casefold().rstrip(":")
        is_section = text == name and len(found) > 1 and any(label in words for words in SIDES.values())
        if (
            label in ("total", "totals", "sum")
            or is_section
            or row[0].startswith("#")
            or not (name or re.search(r"[0-9]", text))
        ):
            passed.append(f"row {number}")
        elif not name:
            raise Invalid(f"row {number}, column {found['name'].heading}: the name is missing")
        elif headings and not sheet.name and any(row[len(headings) :]):
            raise Invalid(f"row {number} has more cells than the header. Put quotes round any that holds a comma")
        else:
            rows.append(Row(number, _line(number, row, found, units)))
    if not rows:
        raise Invalid("it has headings but no combatants")
    return rows, passed
