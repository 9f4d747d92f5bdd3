"""Works out which attacks a Multiattack is made of. In doubt, it takes fewer."""

import re
from collections import Counter

from msgspec import Struct

from tracker.core import limits
from tracker.core.combatant import Action
from tracker.importers.stat_blocks.model import Ability

NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
COUNTS = {word: at for at, word in enumerate(NUMBERS, 1)} | {str(at): at for at in range(1, 11)}
COUNTS |= {"once": 1, "twice": 2, "thrice": 3}
COUNT = re.compile(rf"\b({'|'.join(COUNTS)})\b")
TOTAL = re.compile(rf"{COUNT.pattern} (?:(?:melee|ranged|weapon) )*(?:attacks|times|(?=or (?:melee|ranged) attacks))")
"""Matches a number of attacks that names no weapon, as in "two melee attacks"."""
DASH = re.compile(r" ?(?:[—–]|--) ?| - ")
CHOICE_OR_CONDITION = re.compile(
    r";|\b(?:or|if|unless|when|while|can|may|only|instead|alternatively|otherwise|but|replac\w+|in place)\b"
)
RESTRICTION = re.compile(r"\b(?:only|no more|at most|but|except|same)\b")
SUBJECT = re.compile(r"^(?!(?:if|in|when|while|as)\b)[\w' ’-]{1,60}? (?=makes |attacks )")
JOINING_WORDS = re.compile(r"\b(?:makes|attacks?|times|melee|ranged|weapon|with|its|his|her|their|and)\b|[ ,.:]")
LONGEST_TEXT = 600


class Combo(Struct, frozen=True):
    counts: dict[str, int]
    """How often each attack is made. It is empty if no combo can be made."""
    is_whole: bool = False
    """The text offers nothing besides those attacks."""


def is_multiattack(ability: Ability) -> bool:
    return re.match(r"(?i)multi-?attack", ability.name) is not None


def read_multiattack(ability: Ability, attacks: list[Action]) -> Combo:
    """Where the text offers a choice, the first is taken."""
    text = DASH.sub(": ", ability.text[:LONGEST_TEXT].lower())
    text = re.sub(r"\ban? (?=(.{1,60}?) attack\b)", lambda found: _article_as_count(found, attacks), text)
    listed: Counter[str] = Counter()
    for name, times in ability.parts:
        if attack := _first_named(name.lower(), attacks):
            listed[attack] += times
    counts = listed or _from_text(text, attacks)
    if not 1 < counts.total() <= limits.ATTACKS:
        return Combo({})
    is_whole = _says_only(text, counts, attacks) if text else counts.total() == sum(dict(ability.parts).values())
    return Combo(dict(counts), is_whole and "(" not in ability.name)


def _singular(name: str) -> str:
    return name.lower().removesuffix("s")


def _article_as_count(found: re.Match[str], attacks: list[Action]) -> str:
    """In "a bite attack", the "a" is a number."""
    return "one " if any(_singular(each.name) == _singular(found[1]) for each in attacks) else found[0]


def _says_only(text: str, counts: Counter[str], attacks: list[Action]) -> bool:
    """Whether every word and every number of the text is accounted for by these attacks."""
    text = SUBJECT.sub("", text)
    if ". " in text or _counted(text, attacks) != counts:
        return False
    for name in sorted(counts, key=len, reverse=True):
        text, mentions = re.subn(rf"\b{re.escape(_singular(name))}(?:e?s)?\b", "", text)
        if mentions != 1:
            return False
    numbers = [COUNTS[word] for word in COUNT.findall(text)]
    if len(numbers) > len(counts) and numbers.pop(0) != counts.total():
        return False
    return sum(numbers) == counts.total() and not JOINING_WORDS.sub("", COUNT.sub("", text))


def _first_named(text: str, attacks: list[Action]) -> str | None:
    """Finds the attack that the text names first, in the singular or the plural."""
    found = []
    for attack in attacks:
        singular = _singular(attack.name)
        if (at := f" {text}".find(f" {singular}")) >= 0:
            found.append((at, -len(singular), attack.name))
    return min(found)[2] if found else None


def _from_text(text: str, attacks: list[Action]) -> Counter[str]:
    sentence = next((each for each in text.split(". ") if COUNT.search(each)), "")
    number = COUNT.search(sentence)
    if number is None:
        return Counter()
    end = CHOICE_OR_CONDITION.search(sentence, number.end())
    choice = sentence[: end.start()] if end else sentence
    if end and end[0] in ("if", "unless", "when", "while"):
        # In "two claws, and a bite if both hit", the condition is on the last attack.
        choice = choice.rpartition(" and ")[0] or choice
    total = TOTAL.match(sentence, number.start())
    if counts := _counted(choice, attacks):
        heading, colon, _ = choice.partition(":")
        is_past_total = total and colon and not _counted(heading, attacks) and counts.total() > COUNTS[total[1]]
        return Counter() if is_past_total else counts
    if total is None or RESTRICTION.search(sentence) or ":" in choice:
        return Counter()
    times = COUNTS[total[1]]
    fitting = [each.name for each in attacks if ("ranged" in each.options) == ("ranged" in total[0])]
    if "different" in sentence:
        return Counter(fitting[:times])
    if re.search(r"\b(?:with|using)\b", choice):
        # It names a weapon that is not among the attacks.
        return Counter()
    return Counter(dict.fromkeys(fitting[:1], times))


def _counted(text: str, attacks: list[Action]) -> Counter[str]:
    """Pairs each number with the attack that is named after it, or for "uses its bite twice", before it."""
    before, *rest = COUNT.split(text)
    counts: Counter[str] = Counter()
    for number, after in zip(rest[::2], rest[1::2], strict=True):
        name = None
        if number in ("once", "twice", "thrice") and not after.startswith((" with", " using")):
            name = _first_named(before, attacks)
        if name := name or _first_named(after, attacks):
            counts[name] += COUNTS[number]
        before = after
    return counts
