"""The statistics as rows of text, for the screen and the exports."""

from collections.abc import Callable, Sequence

from tracker.core.game import Game
from tracker.core.words import count
from tracker.review.statistics import Statistics, Tally

NOTHING = "–"
Columns = dict[str, Callable[[Tally], str]]


def _minutes_and_seconds(time: float) -> str:
    minutes, seconds = divmod(round(time), 60)
    return f"{minutes}:{seconds:02}"


def _amount(number: float | None) -> str:
    return f"{number:.0f}" if number else ""


def _dealt(row: Tally) -> str:
    """Against a closed foe, a player knows only how often they drew blood."""
    return count(row.hits, "hit") if row.dealt is None else _amount(row.dealt)


def _harm_columns(game: Game) -> Columns:
    unit = f"{game.harm_unit}s" if game.harm_unit else "Damage"
    return {
        f"{unit} dealt": _dealt,
        f"{unit} taken": lambda row: _amount(row.wounds),
        "Healed": lambda row: _amount(row.healed),
        "Defeats": lambda row: _amount(row.defeats),
    }


def _rows(tallies: Sequence[Tally], columns: Columns) -> list[list[str]]:
    used = {title: cell for title, cell in columns.items() if any(map(cell, tallies))}
    return [["Name", *used], *([tally.name, *(cell(tally) or NOTHING for cell in used.values())] for tally in tallies)]


def harm_cells(tally: Tally) -> list[str]:
    """Words what they dealt, took and healed, and their defeats. Harm that the seat could not know is "?"."""
    taken = "?" if tally.wounds is None else _amount(tally.wounds)
    return [cell or NOTHING for cell in (_dealt(tally), taken, _amount(tally.healed), _amount(tally.defeats))]


def harm_table(tallies: Sequence[Tally], game: Game) -> list[list[str]]:
    """Like `table_of`, for harm alone."""
    cells = [harm_cells(tally) for tally in tallies]
    used = {at: title for at, title in enumerate(_harm_columns(game)) if any(row[at] != NOTHING for row in cells)}
    rows = ([tally.name, *(row[at] for at in used)] for tally, row in zip(tallies, cells, strict=True))
    return [["Name", *used.values()], *rows]


def table_of(found: Statistics, game: Game) -> list[list[str]]:
    """Returns the tallies as rows of text, headings first. A column that would be empty is left out."""
    columns: Columns = {
        **_harm_columns(game),
        "Spent": lambda row: _amount(row.spent),
        "Checks": lambda row: str(row.checks or ""),
        "Passed": lambda row: f"{row.passed} of {row.passed + row.failed}" if row.passed + row.failed else "",
        game.roll_unit: lambda row: f"{row.rolled:g}" if row.expected else "",
        "Expected": lambda row: f"{row.expected:.1f}" if row.expected else "",
        "Turns": lambda row: str(row.turns or ""),
        "A turn": lambda row: _minutes_and_seconds(row.seconds_a_turn or 0) if row.turns else "",
    }
    return _rows(found.combatants, columns)
