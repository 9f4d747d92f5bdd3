"""The verbs that set the mode, place combatants and say how far apart they are. No rule of movement applies."""

from typing import Annotated

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Many, PlacementWords, length_names, one_of
from tracker.core.commands.command import command
from tracker.core.commands.kinds import Context, Kind
from tracker.core.commands.refusal import Impossible, Invalid
from tracker.core.commands.results import Result
from tracker.core.commands.step import Step
from tracker.core.commands.together import seen_and_hidden
from tracker.core.event import names_of
from tracker.core.fight import Apart, ModeName
from tracker.core.measuring.distance import WRITTEN
from tracker.core.measuring.places import named
from tracker.core.names import read_name
from tracker.core.words import listing
from tracker.games.common.movement.positions import Placer, said_apart, switch_mode

MODES: dict[str, ModeName] = {
    "story": "story",
    "zones": "zones",
    "cinematic": "zones",
    "grid": "grid",
    "tactical": "grid",
}


class ModeResult(Result, frozen=True):
    mode: ModeName


class Placed(Result, frozen=True):
    at: str


@command("Change how distance is measured", "mode story", "mode zones", "mode grid")
def mode(step: Step, name: Annotated[str, one_of(*MODES)]) -> None:
    """Everyone keeps a position in each mode. The first zone, or the grid, switches to its mode by itself."""
    if MODES[name] == "grid" and not step.fight.grid:
        raise Impossible("There is no grid yet. Make one: grid 20x12")
    switch_mode(step, MODES[name])
    step.report(ModeResult(MODES[name]))


@command("Put someone in a place, with no rules and no cost", "place Mira Bridge", "place brig* C2:D4", key="P")
def place(step: Step, who: Many, where: PlacementWords) -> None:
    """Given several cells, each takes the first that is free."""
    if not isinstance(where, list):
        step.mode.convert(where)
    placer = Placer(step, where)
    for each in who.members:
        placer.put(each)
    for part in seen_and_hidden(step.fight, [step.now(each) for each in who.members]):
        positions = [*dict.fromkeys(_position(step, each) for each in part)]
        text = names_of(part) + f": placed at {listing(positions)}"
        if isinstance(where, list) or len(positions) > 1:
            # The text gives each one's cell, so it cannot be told with some of them left out.
            step.log("move", str(text), *part, *(() if isinstance(where, list) else named(where)))
        else:
            step.log("move", text, *named(where))
    step.highlight_map(aim=step.now(who.members[0]).cell, caught=tuple(each.id for each in who.members))
    step.report(Placed(_position(step, who.members[0])))


def _position(step: Step, who: Combatant) -> str:
    return step.fight.position(step.now(who)) or "no place"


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
    words: Annotated[str, Kind("DISTANCE|WORDS", _read_gap, length_names, takes_words=True)],
    *,
    far: bool = False,
) -> None:
    """`range` then reports it. `far` puts them out of each other's range; so, outside Narateer, does a distance
    that is longer than the range."""
    pairs = [(one, two) for one in who.members for two in other.members if one.id != two.id]
    if not 0 < len(pairs) <= 100:
        raise Invalid("Name two different combatants; the limit is 100 pairs at once")
    for one, two in pairs:
        old = said_apart(step.fight, one, two)
        step.put(Apart(old.id if old else step.new_id(), (one.id, two.id), words, far))
        step.log("move", f"{one.name} and {two.name}: {words}{', out of range' if far else ''}", one, two)
