"""Two characters for each combatant, no two alike. The party's are capitalised and foes' are not."""

from collections.abc import Iterator
from itertools import count, product
from string import ascii_lowercase, digits

from rich.cells import cell_len

from tracker.core.fight import Combatant, Fight, Id
from tracker.core.names import COPY

LETTERS = ascii_lowercase + digits


def _candidates(who: Combatant) -> Iterator[str]:
    copy = COPY.fullmatch(who.name)
    letters = [letter for letter in (copy[1] if copy else who.name).lower() if letter.isalnum()] or ["x"]
    if cell_len(letters[0]) == 2:
        yield from (letter for letter in letters if cell_len(letter) == 2 and not copy)
    narrow = [letter for letter in letters if cell_len(letter) == 1] or ["x"]
    if copy and len(number := copy[2].lstrip("s")) <= 2:
        yield from (letter + number for letter in narrow) if len(number) == 1 else [number]
    yield from (narrow[0] + letter for letter in (*narrow[1:], *LETTERS))
    yield from map("".join, product(LETTERS, repeat=2))
    yield from ("??" for _ in count())


def labels(fight: Fight) -> dict[Id, str]:
    """Earlier arrivals choose first, so a newcomer changes nobody's."""
    found: dict[Id, str] = {}
    taken: set[str] = set()
    for who in fight.combatants.values():
        label = next(each for each in _candidates(who) if each not in taken or each == "??")
        taken.add(label)
        capital = label.capitalize()
        found[who.id] = capital if who.side != "foe" and cell_len(capital) == 2 else label
    return found


def token_role(who: Combatant) -> str:
    return "defeated" if who.defeated else f"token-{'object' if who.kind else who.side}"
