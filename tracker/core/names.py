"""Finding things by what the GM typed, and judging new names."""

import re
import unicodedata
from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import Protocol, TypeVar

from msgspec import Struct

from tracker.core import limits
from tracker.core.commands.refusal import Impossible, Invalid
from tracker.core.fight import Combatant, Feature, Fight, Zone
from tracker.core.structs import replace
from tracker.core.words import did_you_mean, excerpt, listing, quote

LATEST = {"added": "add", "caught": "area", "passed": "check", "failed": "check"}
"""The words that stand for whoever the latest command of some kind was about, each with that kind."""
COPY = re.compile(r"(.*\S) (s?[0-9]+)")
"""Matches the name of a copy, such as `Goblin 2`, or `Goblin s2` for a secret one."""


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)
Thing = Combatant | Zone | Feature


class _Label(Struct, frozen=True):
    name: str


class Several(Struct, frozen=True):
    """The combatants that one word names, in the order that it names them."""

    members: tuple[Combatant, ...]
    plural: bool
    """The word could have named more than one, even if it did not."""
    latest: str = ""
    """The field of `Latest` that they came from, if the word was one such as `caught`."""


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """Normalises a name for comparing, so that letter case and Unicode form do not matter."""
    return unicodedata.normalize("NFKC", name).casefold()


def matches(word: str, among: Iterable[N]) -> list[N]:
    """Finds what a word could mean. An exact name wins, then a prefix, then a short form such as `gob2`."""
    things, typed = list(among), fold(word)
    return (
        [thing for thing in things if fold(thing.name) == typed]
        or [thing for thing in things if typed and fold(thing.name).startswith(typed)]
        or [thing for thing in things if _is_short_for(typed, fold(thing.name))]
    )


def _is_short_for(typed: str, name: str) -> bool:
    copy = COPY.fullmatch(name)
    if not copy or not typed.endswith(copy[2]):
        return False
    stem = typed.removesuffix(copy[2]).rstrip()
    return bool(stem) and copy[1].startswith(stem)


def find(word: str, among: Iterable[N], what: str, if_none: str = "") -> N:
    """Finds the one thing that `word` names, or refuses. `if_none` is advice for when `among` is empty."""
    things = list(among)
    found = matches(word, things)
    if len({fold(thing.name) for thing in found}) > 1:
        raise Invalid(f"{excerpt(word)} could be {listing((quote(each.name) for each in found), 'or')}")
    if not found:
        fix = did_you_mean(word, (thing.name for thing in things), "" if things else if_none)
        raise Invalid(f"No {what} is called {excerpt(word)}{fix}")
    return found[0]


def select(word: str, among: Iterable[str]) -> str | None:
    """Like `find`, but among plain strings, and it returns None if nothing matches."""
    labels = [_Label(name) for name in among]
    return find(word, labels, "name").name if matches(word, labels) else None


def select_all(word: str, among: Iterable[str]) -> list[str]:
    """Finds every name that starts with `word`, or that `word` is a short form of."""
    typed = fold(word)
    return [name for name in among if fold(name).startswith(typed) or _is_short_for(typed, fold(name))]


def things(fight: Fight) -> list[Thing]:
    """Combatants, zones and features. They share one set of names."""
    return [*fight.combatants.values(), *fight.zones.values(), *fight.features.values()]


def is_set_word(word: str) -> bool:
    """Whether the word stands for combatants without being a name, as `gob*` and `caught` do."""
    return word == "." or fold(word) in LATEST or "*" in word or "," in word


def find_several(word: str, fight: Fight) -> Several:
    roster = fight.roster()
    exact = {fold(who.name): who for who in roster}
    if fold(word) in exact:
        return Several((exact[fold(word)],), plural=False)
    members: dict[int, Combatant] = {}
    for part in dict.fromkeys(part.strip() for part in word.split(",")):
        found = [exact[fold(part)]] if fold(part) in exact else _expand(part, fight, roster)
        members.update((who.id, who) for who in found)
    plural = word != "." and is_set_word(word)
    return Several(tuple(members.values()), plural, fold(word) if fold(word) in LATEST else "")


def find_actors(word: str, fight: Fight) -> Several:
    """Finds those who are to act. A pattern passes over the defeated, who act only if they are named outright."""
    named = find_several(word, fight)
    if not named.plural or not any(who.defeated for who in named.members):
        return named
    parts = (part.strip() for part in word.split(","))
    outright = {who.id for part in parts if "*" not in part for who in find_several(part, fight).members}
    able = tuple(who for who in named.members if not who.defeated or who.id in outright)
    if not able:
        raise Impossible(f"Everyone that {excerpt(word)} names is defeated. Use revive, or name one outright")
    return replace(named, members=able)


def _expand(word: str, fight: Fight, roster: list[Combatant]) -> list[Combatant]:
    typed = fold(word)
    if word == ".":
        if not fight.active:
            raise Invalid('"." is whoever has the turn, and nobody has. Give a name')
        return [fight.active]
    if typed in LATEST:
        keys = set(getattr(fight.latest, typed))
        found = [who for who in roster if who.id in keys]
        if not found:
            raise Invalid(f'Nobody is "{typed}" after the latest {LATEST[typed]}. Give names')
        return found
    if "*" in word:
        # Brackets are ordinary letters in a name.
        found = [who for who in roster if fnmatchcase(fold(who.name), typed.replace("[", "[[]"))]
        if not found:
            raise Invalid(f"No name fits {excerpt(word)}{did_you_mean(word, (who.name for who in roster))}")
        return found
    return [find(word, roster, "combatant", "Bring one in with add")]


def find_one(word: str, fight: Fight) -> Combatant:
    members = find_several(word, fight).members
    if len(members) > 1:
        raise Invalid(f"Name one combatant here, not {listing(who.name for who in members)}")
    return members[0]


def find_things(word: str, fight: Fight) -> tuple[Thing, ...]:
    """Finds any number of combatants, or one zone or feature."""
    if is_set_word(word) and not matches(word, things(fight)):
        return find_several(word, fight).members
    return (find(word, things(fight), "combatant or place", "Bring one in with add"),)


def read_name(text: str) -> str:
    name = " ".join(text.split())
    limits.at_most(len(name), limits.NAME, "characters in a name")
    if not any(unicodedata.category(letter)[0] in "LNPS" for letter in name):
        raise Invalid("A name needs at least one visible character")
    return name


def called(name: str, fight: Fight) -> Thing | None:
    wanted = fold(name)
    return next((thing for thing in things(fight) if fold(thing.name) == wanted), None)


def claim(name: str, fight: Fight, owner: Thing | None = None) -> None:
    """Refuses a name that something other than `owner` already has."""
    holder = called(name, fight)
    require_free(name, None if holder and owner and holder.id == owner.id else holder)


def require_free(name: str, holder: Thing | None) -> None:
    limits.at_most(len(name), limits.NAME, "characters in a name")
    if name == "." or fold(name) in LATEST:
        raise Invalid(f"{excerpt(name)} already has a meaning in commands. Choose another name")
    if holder:
        raise Invalid(f"There is already a {type(holder).__name__.lower()} called {holder.name}. Choose another name")


def require_creature(who: Combatant, to: str) -> None:
    if who.kind:
        raise Impossible(f"{who.name} is an {who.kind} and cannot {to}")
