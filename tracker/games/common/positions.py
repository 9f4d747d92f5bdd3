"""Where combatants are, with no rules applied: the mode, placing, and the GM's word on distance."""

from typing import Annotated

from msgspec.structs import replace

from tracker.core.arguments import Destination, Many, Place, one_of
from tracker.core.command import Context, Kind, command
from tracker.core.distance import WRITTEN
from tracker.core.fight import Apart, Combatant, Feature, Fight, Mode
from tracker.core.names import read_name
from tracker.core.refusal import Impossible, Invalid
from tracker.core.step import Step
from tracker.core.words import listing, quote
from tracker.games.traits.groups import leave_group

MODES: dict[str, Mode] = {"story": "story", "zones": "zones", "cinematic": "zones"}


def put_at(step: Step, who: Combatant, place: Place) -> None:
    before = step.now(who)
    if isinstance(place, str):
        after = step.change(who, whereabouts=place)
    elif isinstance(place, Feature):
        after = step.change(who, zone=place.zone, feature=place.id)
    else:
        after = step.change(who, zone=place.id, feature=None)
    if after != before:
        leave_group(step, who)


def name_of(place: Place) -> str:
    return place if isinstance(place, str) else place.name


def zone_of(who: Combatant) -> int:
    if who.zone is None:
        raise Impossible(f"{who.name} is not on the map. First: place {quote(who.name)} ZONE")
    return who.zone


def said_apart(fight: Fight, one: Combatant, other: Combatant) -> Apart | None:
    return next((said for said in fight.apart.values() if set(said.pair) == {one.id, other.id}), None)


def switch_mode(step: Step, mode: Mode) -> None:
    step.update(setup=replace(step.fight.setup, mode=mode))
    step.log("map", "Story mode: nothing is measured" if mode == "story" else "Distance is counted in zones")


@command("Change how distance is measured", "mode story", "mode zones")
def mode(step: Step, name: Annotated[str, one_of(*MODES)]) -> None:
    """Everyone keeps a position in each mode. The first zone switches to zones by itself."""
    switch_mode(step, MODES[name])
    step.data["mode"] = MODES[name]


@command("Put someone in a place, with no rules and no cost", "place Mira Bridge", key="P")
def place(step: Step, who: Many, where: Destination) -> None:
    for each in who.members:
        put_at(step, each, where)
    about = who.members if isinstance(where, str) else (*who.members, where)
    step.log("move", f"{listing(each.name for each in who.members)}: placed at {name_of(where)}", *about)
    step.data["at"] = name_of(where)


def _read_gap(text: str, context: Context) -> str:
    if (written := WRITTEN.fullmatch(text.lstrip("-"))) and (text.startswith("-") or not written[2]):
        raise Invalid(f"Give {text} as a distance with a unit, such as 20m, or in words")
    return read_name(text)


@command(
    "Say how far apart two are in story mode", 'apart Mira Brigand "across the hall"', "apart Mira Brigand 80m far"
)
def apart(
    step: Step,
    who: Many,
    other: Many,
    words: Annotated[str, Kind("DISTANCE|WORDS", _read_gap, takes_words=True)],
    *,
    far: bool = False,
) -> None:
    """`range` then reports it. Only `far` puts them out of each other's range."""
    pairs = [(one, two) for one in who.members for two in other.members if one.id != two.id]
    if not 0 < len(pairs) <= 100:
        raise Invalid("Name two different combatants; the limit is 100 pairs at once")
    for one, two in pairs:
        old = said_apart(step.fight, one, two)
        step.put(Apart(old.id if old else step.new_id(), (one.id, two.id), words, far))
        step.log("move", f"{one.name} and {two.name}: {words}{', out of range' if far else ''}", one, two)
