"""Works out which attacks a Multiattack is made of."""

import re
from collections import Counter
from collections.abc import Mapping

from tracker.core import limits
from tracker.core.fight import Action
from tracker.importers.stat_blocks.model import Ability

NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
COUNTS = {word: at for at, word in enumerate(NUMBERS, 1)} | {str(at): at for at in range(1, 11)}
COUNTS |= {"once": 1, "twice": 2, "thrice": 3}
COUNT = re.compile(rf"\b({'|'.join(COUNTS)})\b")
LONGEST_TEXT = 600


def is_multiattack(ability: Ability) -> bool:
    return re.match(r"(?i)multi-?attack", ability.name) is not None


def read_multiattack(ability: Ability, attacks: list[Action]) -> dict[str, int]:
    """Returns how often each attack is made. Where the text offers a choice, the first is taken."""
    listed: Counter[str] = Counter()
    for name, times in ability.parts:
        if attack := _first_named(name.lower(), attacks):
            listed[attack] += times
    counts = listed or _from_text(ability.text[:LONGEST_TEXT].lower(), attacks)
    return dict(counts) if 1 < sum(counts.values()) <= limits.ATTACKS else {}


def is_whole(ability: Ability, counts: Mapping[str, int]) -> bool:
    """Whether the text offers nothing besides those attacks."""
    has_more = re.search(r"(?i)\b(?:or|can|if|uses?|any|melee attacks\.)|\. ", ability.text)
    return bool(counts) and not has_more


def _first_named(text: str, attacks: list[Action]) -> str | None:
    """Finds the attack that the text names first, in the singular or the plural."""
    found = []
    for attack in attacks:
        singular = attack.name.lower().removesuffix("s")
        if (at := f" {text}".find(f" {singular}")) >= 0:
            found.append((at, -len(singular), attack.name))
    return min(found)[2] if found else None


def _from_text(text: str, attacks: list[Action]) -> Counter[str]:
    sentence = next((each for each in text.split(". ") if COUNT.search(each)), "")
    counts = _counted(re.split(r",? or\b", sentence.rpartition(":")[2])[0], attacks)
    total = COUNT.search(sentence)
    if counts or not total or "attack" not in sentence:
        return counts
    # The text names no weapon, as in "makes two melee attacks".
    fitting = (each.name for each in attacks if ("ranged" in each.options) == ("ranged attack" in sentence))
    name = _first_named(sentence, attacks) or next(fitting, None)
    return Counter({name: COUNTS[total[0]]} if name else {})


def _counted(text: str, attacks: list[Action]) -> Counter[str]:
    """Pairs each number with the attack that is named after it, or for "uses its bite twice", before it."""
    before, *rest = COUNT.split(text)
    counts: Counter[str] = Counter()
    for number, after in zip(rest[::2], rest[1::2], strict=True):
        if (name := _first_named(after, attacks)) or (
            number in ("once", "twice", "thrice") and (name := _first_named(before, attacks))
        ):
            counts[name] += COUNTS[number]
        before = after
    return counts
