"""Finding things by what the GM typed, and judging new names."""

import unicodedata
from collections.abc import Iterable
from fnmatch import fnmatchcase
from typing import Protocol, TypeVar

from msgspec import Struct

from tracker.core import limits
from tracker.core.combatant import Combatant
from tracker.core.commands.refusal import Impossible, Invalid
from tracker.core.fight import Fight, Squad
from tracker.core.labels import labelled
from tracker.core.map import Feature, Zone
from tracker.core.spelling import COPY as COPY
from tracker.core.spelling import fold as fold
from tracker.core.words import did_you_mean, excerpt, listing, quote

LATEST = {"added": "add", "caught": "area", "passed": "check", "failed": "check"}
"""The words that stand for whoever the latest command of some kind was about, each with that kind."""
SIDES = {"party": ("pc", "ally"), "pcs": ("pc",), "foes": ("foe",)}
"""The words that stand for the creatures of some sides. Anything whose name starts with one comes first."""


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


def taken_names(fight: Fight) -> set[str]:
    """Every name that is in use, folded. Squads draw on the same set of names as the things do."""
    return {fold(thing.name) for thing in things(fight)} | {fold(squad.name) for squad in fight.squads.values()}


def squad_called(name: str, fight: Fight) -> Squad | None:
    return next((squad for squad in fight.squads.values() if fold(squad.name) == fold(name)), None)


def on_side(word: str, fight: Fight) -> list[Combatant]:
    """The creatures that one of `SIDES` stands for."""
    return [who for who in fight.roster() if who.kind is None and who.side in SIDES[word]]


def find_several(word: str, fight: Fight) -> Several:
    return _find(word, fight, passes_over_defeated=False)


def find_actors(word: str, fight: Fight) -> Several:
    """Finds those who are to act. A pattern, a side or a squad passes over the defeated."""
    found = _find(word, fight, passes_over_defeated=True)
    if not found.members:
        raise Impossible(f"Everyone that {excerpt(word)} names is defeated. Use revive, or name one outright")
    return found


def first_copies(fight: Fight) -> dict[str, Combatant]:
    """A lone "Orc" keeps that name until players meet a second. Meanwhile "Orc 1" finds it too."""
    waiting = {series for series in fight.counters.copies if not fight.counters.met.get(series)}
    if not waiting or not (fight.seats or fight.sights):
        return {}
    lone = {f"{fold(who.name)} 1": who for who in fight.combatants.values() if f"{fold(who.name)} " in waiting}
    return {name: who for name, who in lone.items() if not called(name, fight)}


def _first_copy(word: str, fight: Fight) -> Combatant | None:
    """Finds a lone "Orc" by "Orc 1", or by a short form that fits nothing else."""
    lone = first_copies(fight)
    if fold(word) in lone or not lone or matches(word, things(fight)):
        return lone.get(fold(word))
    return lone.get(select(word, lone) or "")


def _find(word: str, fight: Fight, *, passes_over_defeated: bool) -> Several:
    for who in fight.combatants.values():
        if who.name == word:
            return Several((who,), plural=False)
    roster = fight.roster()
    exact = first_copies(fight) | {fold(who.name): who for who in roster}
    if fold(word) in exact:
        return Several((exact[fold(word)],), plural=False)
    parts = [word] if squad_called(word, fight) else [part.strip() for part in word.split(",")]
    members: dict[int, Combatant] = {}
    plural = word != "." and is_set_word(word)
    for part in dict.fromkeys(parts):
        if fold(part) in exact:
            found = [exact[fold(part)]]
        elif named := _named_as_set(part, fight, roster):
            found, plural = [who for who in named if not (who.defeated and passes_over_defeated)], True
        else:
            found = _expand(part, fight, roster)
        members.update((who.id, who) for who in found)
    return Several(tuple(members.values()), plural, fold(word) if fold(word) in LATEST else "")


def _named_as_set(word: str, fight: Fight, roster: list[Combatant]) -> list[Combatant]:
    """Finds those whom a pattern, a side or a squad stands for. It finds nobody if the word is none of those."""
    typed = fold(word)
    if squad := squad_called(word, fight):
        return fight.members_of(squad)
    if "*" in word:
        # Brackets are ordinary letters in a name.
        found = [who for who in roster if fnmatchcase(fold(who.name), typed.replace("[", "[[]"))]
        if not found:
            raise Invalid(f"No name fits {excerpt(word)}{did_you_mean(word, (who.name for who in roster))}")
        return found
    if is_set_word(word) or not (typed in SIDES or matches(word, fight.squads.values())) or matches(word, roster):
        return []
    if typed not in SIDES:
        return fight.members_of(find(word, fight.squads.values(), "squad"))
    found = on_side(typed, fight)
    if not found:
        raise Invalid(f'"{typed}" is every {listing(SIDES[typed])}, and there is none. Bring one in with add')
    return found


def latest_named(word: str, fight: Fight) -> list[Combatant]:
    """Finds those whom one of `LATEST` stands for. A GM who has caught nobody is given the latest player's catch."""
    keys = fight.combatants.keys() & getattr(fight.latest, word)
    if word == "caught" and not keys:
        keys = set(fight.latest.seat_caught)
    return [who for who in fight.roster() if who.id in keys] if keys else []


def _expand(word: str, fight: Fight, roster: list[Combatant]) -> list[Combatant]:
    typed = fold(word)
    if word == ".":
        if not fight.active:
            raise Invalid('"." is whoever has the turn, and nobody has. Give a name')
        return [fight.active]
    if typed in LATEST:
        found = latest_named(typed, fight)
        if not found:
            raise Invalid(f'Nobody is "{typed}" after the latest {LATEST[typed]}. Give names')
        return found
    # A label is no way to name anyone else, so trying it first takes nothing away.
    return [
        labelled(word, fight) or _first_copy(word, fight) or find(word, roster, "combatant", "Bring one in with add")
    ]


def find_one(word: str, fight: Fight) -> Combatant:
    return _only(find_several(word, fight).members)


def find_actor(word: str, fight: Fight) -> Combatant:
    return _only(find_actors(word, fight).members)


def _only(members: tuple[Combatant, ...]) -> Combatant:
    if len(members) > 1:
        raise Invalid(f"Name one combatant here, not {listing(who.name for who in members)}")
    return members[0]


def _stands_for_combatants(word: str, fight: Fight) -> bool:
    """Whether the word is a way to name combatants other than by their own names."""
    return bool(
        is_set_word(word) or fold(word) in SIDES or matches(word, fight.squads.values()) or labelled(word, fight)
    )


def find_things(word: str, fight: Fight) -> tuple[Thing, ...]:
    """Finds any number of combatants, or one zone or feature."""
    if owner := labelled(word, fight):
        return (owner,)
    if squad_called(word, fight) or (_stands_for_combatants(word, fight) and not matches(word, things(fight))):
        return find_several(word, fight).members
    return (_first_copy(word, fight) or find(word, things(fight), "combatant or place", "Bring one in with add"),)


def find_squad_or_things(word: str, fight: Fight) -> Squad | tuple[Thing, ...]:
    """Like `find_things`, except that a squad's name is the squad itself and not its members."""
    if squad_called(word, fight) or (matches(word, fight.squads.values()) and not matches(word, things(fight))):
        return find(word, fight.squads.values(), "squad")
    return find_things(word, fight)


def read_name(text: str) -> str:
    name = " ".join(text.split())
    limits.at_most(len(name), limits.NAME, "characters in a name")
    if not any(unicodedata.category(letter)[0] in "LNPS" for letter in name):
        raise Invalid("A name needs at least one visible character")
    return name


def called(name: str, fight: Fight) -> Thing | Squad | None:
    wanted = fold(name)
    return next((thing for thing in things(fight) if fold(thing.name) == wanted), None) or squad_called(name, fight)


def claim(name: str, fight: Fight, owner: Thing | Squad | None = None) -> None:
    """Refuses a name that something other than `owner` already has."""
    holder = called(name, fight)
    require_free(name, None if holder and owner and holder.id == owner.id else holder)


def claim_for_squad(name: str, fight: Fight, owner: Squad | None = None) -> None:
    if fold(name) in SIDES:
        raise Invalid(f"{excerpt(name)} already has a meaning in commands. Choose another name")
    claim(name, fight, owner)


def require_free(name: str, holder: Thing | Squad | None) -> None:
    limits.at_most(len(name), limits.NAME, "characters in a name")
    if name == "." or fold(name) in LATEST:
        raise Invalid(f"{excerpt(name)} already has a meaning in commands. Choose another name")
    if holder:
        raise Invalid(f"There is already a {type(holder).__name__.lower()} called {holder.name}. Choose another name")


def require_creature(who: Combatant, to: str) -> None:
    if who.kind:
        raise Impossible(f"{who.name} is an {who.kind} and cannot {to}")
