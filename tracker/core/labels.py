"""Each combatant's label on the grid. It is two cells wide, unique, and capitalised unless it is a foe's.

A label also works as a name. So it is never a letter and a digit, as a cell and `x3` are, and never a word that
would otherwise name something else.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, product
from string import ascii_lowercase, digits
from unicodedata import east_asian_width

from tracker.core.combatant import Combatant
from tracker.core.fight import Fight
from tracker.core.spelling import COPY, fold
from tracker.core.state import Id

UNLABELLED = "??"
"""Everyone who is left shares this label once all the others are taken. It names nobody."""
FLAGS = ("pc", "gm", "md")
"""A command would read these as options."""


def _width(text: str) -> int:
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)


def _abbreviations(name: str) -> set[str]:
    """The words, no longer than a label, that find this name as its prefix or its short form."""
    folded = fold(name)
    copy = COPY.fullmatch(folded)
    return {folded[:1], folded[:2], folded[0] + copy[2]} if copy else {folded[:1], folded[:2]}


def _candidates(name: str) -> Iterator[str]:
    """Yields the labels that suit a name, best first. `Goblin 3` would be `3g`, and `Mira` would be `mi`."""
    copy = COPY.fullmatch(name)
    letters = [letter for letter in fold(copy[1] if copy else name) if letter.isalpha()] or ["x"]
    if _width(letters[0]) == 2 and not copy:
        yield from (letter for letter in letters if _width(letter) == 2)
    narrow = [letter for letter in letters if _width(letter) == 1] or ["x"]
    if copy:
        number = copy[2].lstrip("s")
        if len(number) == 1:
            yield from (number + letter for letter in chain(narrow, ascii_lowercase))
        elif len(number) == 2:
            yield number
    yield from (narrow[0] + letter for letter in chain(narrow[1:], ascii_lowercase))


def _capitalised(label: str) -> str:
    capital = label.title()
    return capital if len(capital) == len(label) and fold(capital) == label else label


@lru_cache(maxsize=16)
def _choose(people: tuple[tuple[str, bool], ...], other_names: tuple[str, ...]) -> list[str]:
    """Chooses a label for each of `people`, who are given as a name and whether it is a foe's."""
    names = chain((name for name, _ in people), other_names)
    uses = Counter(word for name in names for word in _abbreviations(name))
    pairs = chain(product(ascii_lowercase + digits, ascii_lowercase), product(digits, repeat=2))
    # Everyone draws on the one iterator, so that a crowd does not search it from the start each time.
    spare = map("".join, pairs)
    taken, chosen = set(FLAGS), []
    for name, is_foe in people:
        own = _abbreviations(name)
        # A word that also abbreviates another name must stay ambiguous.
        shared = {word for word in own if uses[word] > 1}
        unused = (each for each in chain(_candidates(name), spare) if each not in taken and each not in shared)
        free = (each for each in unused if each in own or not uses[each])
        label = next(free, UNLABELLED)
        taken.add(label)
        chosen.append(label if is_foe else _capitalised(label))
    return chosen


def labels(fight: Fight) -> dict[Id, str]:
    """Gives each combatant a label. Earlier arrivals choose first, and the hidden last, since players lack them."""
    people = sorted(fight.combatants.values(), key=fight.is_hidden)
    others = (each.name for part in (fight.zones, fight.features, fight.squads) for each in part.values())
    chosen = _choose(tuple((who.name, who.side == "foe") for who in people), tuple(others))
    return {who.id: label for who, label in zip(people, chosen, strict=True)}


def labelled(word: str, fight: Fight) -> Combatant | None:
    """Finds whose label the word is."""
    typed = fold(word)
    if _width(typed) != 2 or typed == UNLABELLED:
        return None
    return next((fight.combatants[key] for key, label in labels(fight).items() if fold(label) == typed), None)
