"""Each combatant's label on the grid. It is two cells wide, unique, and capitalised unless it is a foe's."""

from collections.abc import Iterator
from itertools import product
from string import ascii_lowercase, digits

from rich.cells import cell_len

from tracker.core.fight import Combatant, Fight, Id
from tracker.core.names import COPY

LETTERS = ascii_lowercase + digits
UNLABELLED = "??"
"""Everyone who is left shares this label once all the others are taken."""


def _candidates(who: Combatant) -> Iterator[str]:
    """Yields the labels that a combatant could have, best first. `Goblin 3` would be `g3`, and `Mira` would be `mi`."""
    copy = COPY.fullmatch(who.name)
    stem = copy[1] if copy else who.name
    letters = [letter for letter in stem.lower() if letter.isalnum()] or ["x"]
    if cell_len(letters[0]) == 2 and not copy:
        yield from (letter for letter in letters if cell_len(letter) == 2)
    narrow = [letter for letter in letters if cell_len(letter) == 1] or ["x"]
    if copy:
        number = copy[2].lstrip("s")
        if len(number) == 1:
            yield from (letter + number for letter in narrow)
        elif len(number) == 2:
            yield number
    yield from (narrow[0] + letter for letter in (*narrow[1:], *LETTERS))
    yield from map("".join, product(LETTERS, repeat=2))


def labels(fight: Fight) -> dict[Id, str]:
    """Gives each combatant a label. Earlier arrivals choose first, so a newcomer changes nobody else's."""
    found: dict[Id, str] = {}
    taken: set[str] = set()
    for who in fight.combatants.values():
        label = next((each for each in _candidates(who) if each not in taken), UNLABELLED)
        taken.add(label)
        capital = label.capitalize()
        found[who.id] = capital if who.side != "foe" and cell_len(capital) == 2 else label
    return found
