"""How one table's columns are to be read. Some of that depends on a whole column, and not on one cell."""

import re
from collections.abc import Mapping

from tracker.core.commands.refusal import Invalid
from tracker.core.game import Game
from tracker.core.words import excerpt
from tracker.importers.ability_scores import modifier_of
from tracker.importers.rosters import speeds
from tracker.importers.rosters.cells import BLANKS, folded, now_and_most, read_cell
from tracker.importers.rosters.column_choice import ColumnChoice
from tracker.importers.rosters.columns import Column, StatColumns, moved, normalised
from tracker.importers.rosters.headings import ABILITY_NAMES, VAGUE_SIDES
from tracker.importers.rosters.sheet import NUMERIC
from tracker.importers.rosters.sides import SIDES
from tracker.importers.rosters.sizes import size_option
from tracker.importers.rosters.tables import TableRow

WHOLE = re.compile(r"[+-]?[0-9]{1,7}")
COUNT = re.compile(r"[0-9]+|[0-9]*d[0-9].*")
HIGHEST_BONUS = 7
"""A column of initiative or of an ability with nothing higher than this looks like bonuses."""
MOST_COPIES = 100


class TableReader:
    def __init__(
        self, columns: Mapping[str, Column], rows: list[TableRow], stats: StatColumns, game: Game, choice: ColumnChoice
    ) -> None:
        self._rows, self._stats, self._game = rows, stats, game
        self.columns = {stat: column for stat, column in columns.items() if self._is_borne_out(stat, columns)}
        self.notes: list[str] = []
        """What was assumed."""
        self._units = {stat: self._unit(stat) for stat in self.columns if stats[stat].form == "length"}
        self._raw_abilities = self._abilities_to_convert()
        self._init_is_bonus = "init" in self.columns and self._holds_bonuses(self.columns["init"], choice)

    def value(self, stat: str, cell: str) -> str:
        """Returns what the cell gives the stat, or raises `Invalid`."""
        if stat == "move":
            cell = speeds.walking_speed(cell)
        if stat in ABILITY_NAMES and not self._stats[stat].headings:
            return self._ability(stat, cell)
        if stat == "hp" and "max-hp" not in self.columns and (both := now_and_most(cell)):
            return f"{both[0]}/{both[1]}"
        value = read_cell(cell, self._stats[stat], self._units.get(stat, ""))
        if stat == "size":
            return size_option(value, self._game)
        if stat in ("hp", "max-hp") and value.startswith("-"):
            raise Invalid(f"{excerpt(cell)} is too low: give 0 or more")
        if (stat == "init-bonus" or (stat == "init" and self._init_is_bonus)) and WHOLE.fullmatch(value):
            return f"1d20{value}" if int(value) < 0 else f"+{int(value)}"
        return value

    def _cells(self, column: Column) -> list[str]:
        return [cell for each in self._rows if (cell := column.cell(each.cells)).casefold() not in BLANKS]

    def _numbers(self, column: Column) -> list[int]:
        cells = (folded(cell).removesuffix(".0").removesuffix(".") for cell in self._cells(column))
        return [int(cell) for cell in cells if WHOLE.fullmatch(cell)]

    def _is_borne_out(self, stat: str, columns: Mapping[str, Column]) -> bool:
        """Whether the cells hold what the heading seems to promise."""
        column = columns[stat]
        if stat == "move" and (cells := self._cells(column)) and all(map(speeds.names_only_modes, cells)):
            return False
        if stat == "side" and column.is_guess and normalised(column.heading) in VAGUE_SIDES:
            return any(SIDES.get(folded(cell)) == "pc" for cell in self._cells(column))
        if stat == "copies" and column.is_guess:
            if column.heading == "#" and not any(COUNT.fullmatch(cell) for cell in self._cells(column)):
                return False
            return not self._numbers_the_rows(column, is_before_names=column.index < columns["name"].index)
        return True

    def _numbers_the_rows(self, column: Column, *, is_before_names: bool) -> bool:
        """Under "Number" or "#" there may be counts, or each row's serial number."""
        numbers = self._numbers(column)
        if max(numbers, default=0) > MOST_COPIES:
            return True
        if column.heading == "#" and is_before_names and len(set(numbers)) == len(numbers) > 1:
            # Serial numbers stay distinct when some rows are deleted, or when the rows are sorted.
            return numbers == sorted(numbers) or max(numbers) - min(numbers) == len(numbers) - 1 or len(numbers) > 4
        if not numbers or numbers != sorted(set(numbers)):
            return False
        is_run = numbers[-1] - numbers[0] == len(numbers) - 1
        return len(numbers) > 4 or (is_run and len(numbers) > (1 if is_before_names else 2))

    def _unit(self, stat: str) -> str:
        column = self.columns[stat]
        if stat != "move":
            return speeds.default_unit(column.heading, self._cells(column))
        walks = [speeds.walking_speed(cell) for cell in self._cells(column)]
        unit = speeds.default_unit(column.heading, walks)
        if unit:
            return unit
        if speeds.look_like_feet(walks):
            self.notes.append(f"{column.heading} has no unit and is read as feet (for cells, head it Speed (cells))")
            return "ft"
        if any(map(NUMERIC.fullmatch, walks)):
            self.notes.append(f"{column.heading} has no unit and is read as cells (for metres, head it Speed (m))")
        return ""

    def _holds_bonuses(self, column: Column, choice: ColumnChoice) -> bool:
        """One plus sign makes bonuses of the whole column. Low numbers without one are only remarked on."""
        if any(cell.startswith("+") for cell in self._cells(column)):
            self.notes.append(f"{column.heading} is read as a bonus to 1d20")
            return True
        numbers = self._numbers(column)
        is_low = bool(numbers) and max(numbers) <= HIGHEST_BONUS and (len(numbers) > 2 or min(numbers) <= 0)
        if is_low and "init-bonus" not in self.columns and not choice.in_order:
            advice = moved(choice, column, "init-bonus")
            self.notes.append(f"{column.heading} is taken as rolled, but looks like bonuses (to roll, add {advice})")
        return False

    def _abilities_to_convert(self) -> set[str]:
        """Finds the columns of abilities that run from 1 to 30. In a d20 game, the sheet wants their modifiers."""
        die = self._game.check_die
        plain = {
            stat: column
            for stat, column in self.columns.items()
            if stat in ABILITY_NAMES and not re.search(r"save|mod|bonus", normalised(column.heading))
        }
        numbers = [number for column in plain.values() for number in self._numbers(column)]
        if not die or len(die.faces) != 20 or max(numbers, default=0) <= HIGHEST_BONUS or min(numbers) < 0:
            return set()
        self.notes.append("abilities are kept as their modifiers, so 14 is +2")
        return set(plain)

    def _ability(self, stat: str, cell: str) -> str:
        text = folded(cell).removesuffix(".0")
        if both := re.fullmatch(r"[0-9]+ ?\(([+-]?[0-9]{1,2})\)", text):
            return str(int(both[1]))
        if not re.fullmatch(r"[+-]?[0-9]{1,3}", text):
            raise Invalid(f"{excerpt(cell)} is not a number")
        is_raw = stat in self._raw_abilities and text.isdigit()
        return str(modifier_of(int(text)) if is_raw else int(text))
