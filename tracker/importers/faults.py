"""What can be wrong with an imported file, and where."""

from typing import Literal

from msgspec import Struct

from tracker.core.commands.refusal import Invalid
from tracker.core.words import printable


class Row(Struct, frozen=True):
    """A row of a roster, counted from 1."""

    number: int

    def __str__(self) -> str:
        return f"row {self.number}"


class SheetColumn(Struct, frozen=True):
    """A column of a roster that has a character in each, counted from 1."""

    number: int

    def __str__(self) -> str:
        return f"column {self.number}"


class RowAndColumn(Struct, frozen=True):
    number: int
    heading: str

    def __str__(self) -> str:
        return f"row {self.number}, column {self.heading}"


class FileLine(Struct, frozen=True):
    """A line of a script or a note, counted from 1."""

    number: int

    def __str__(self) -> str:
        return f"line {self.number}"


Location = Row | SheetColumn | RowAndColumn | FileLine


class BadFile(Invalid):
    """A file cannot be imported. A reader raises a plain `Invalid` if it has no location or option to give."""

    def __init__(
        self, cause: str, *, at: Location | None = None, option_to_use: Literal["columns", "sheet"] | None = None
    ) -> None:
        super().__init__(cause)
        self.at = at
        self.option_to_use = option_to_use
        """The option of `import` that would settle the problem."""
        self.file = ""
        """The file's name as it was typed. The importer fills it in."""

    def __str__(self) -> str:
        return printable(f"{self._where()}: {self.cause}")

    def _where(self) -> str:
        return ", ".join(str(part) for part in (self.file, self.at) if part)


class BadRow(BadFile):
    """A whole row is malformed. The cause has the row as its subject, as in "row 2 opens a quote"."""

    def __init__(self, number: int, cause: str) -> None:
        super().__init__(cause, at=Row(number))

    def __str__(self) -> str:
        return printable(f"{self._where()} {self.cause}")


class WrongGame(BadFile):
    """The file lacks what this game needs, so `tracker play` tries the fallback game."""


class MissingColumn(WrongGame):
    """A roster has no column for a stat that the game cannot do without."""

    def __init__(self, stat: str, example: str = "") -> None:
        """`example` is a `columns=` that would take some column of the file for the stat."""
        advice = f"Or say which, as in {example}" if example else "Add one, or choose another game"
        cause = f"it has no column for {stat}, which this game needs. {advice}"
        super().__init__(cause, option_to_use="columns")
        self.stat = stat
