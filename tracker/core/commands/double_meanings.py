"""A word such as `g3` may be a cell or short for Goblin 3. The working says which it was taken for."""

from collections.abc import Iterable

from tracker.core.combatant import Combatant
from tracker.core.fight import Fight
from tracker.core.grid.board import board_of
from tracker.core.grid.cells import Cell, cell_named
from tracker.core.labels import labels
from tracker.core.measuring.modes import mode_of
from tracker.core.names import Several, matches
from tracker.core.spelling import fold
from tracker.core.words import quote


def double_meaning(word: str, value: object, fight: Fight) -> str:
    """Says what the word was read as, given the `value` that came of it. It is empty if there is only one meaning."""
    cell = cell_named(word)
    if not (cell and mode_of(fight).has_cells and board_of(fight).bounds.holds(cell)):
        return ""
    found = matches(word, fight.roster())
    if len(found) != 1 or fold(found[0].name) == fold(word):
        return ""
    if isinstance(value, Cell):
        return f"{word} is the cell; for {found[0].name} type {labels(fight)[found[0].id]}"
    if isinstance(value, Combatant | Several):
        return f"{word} is {found[0].name} here, not the cell"
    return ""


def whose_caught(words: Iterable[str], fight: Fight) -> str:
    """Says which area the GM's `caught` was taken for, if a player has aimed one since the GM last did."""
    latest = fight.latest
    if not (latest.area_seat and any(fold(part) == "caught" for word in words for part in word.split(","))):
        return ""
    if fight.combatants.keys().isdisjoint(latest.caught):
        return f"caught is from {latest.area_seat}'s area"
    theirs = ",".join(quote(who.name) for who in fight.roster() if who.id in latest.seat_caught)
    return f"caught is from your own area; {latest.area_seat}'s later one caught {theirs or 'nobody'}"
