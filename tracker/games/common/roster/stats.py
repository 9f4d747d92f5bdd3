"""The stats that `add` and `set` take in every game."""

from typing import Annotated

from msgspec.structs import fields

from tracker.core.commands.arguments import Amount, Placement, Roll, one_of
from tracker.core.commands.command import Options
from tracker.core.commands.step import Step
from tracker.core.dice.notation import Notation
from tracker.core.fight import Combatant, Side
from tracker.core.structs import replace
from tracker.games.common.combat.hit_points import Health, with_hit_points
from tracker.games.common.movement.positions import Placer, require_room
from tracker.games.common.roster.sizes import Size
from tracker.games.common.session.rolls import roll_notation


class Basics(Options, frozen=True):
    side: Annotated[Side | None, one_of("pc", "ally", "foe", bare=True)] = None
    init: Roll | None = None
    at: Placement | None = None
    hp: Health | None = None
    size: Size | None = None
    up: Amount | None = None
    vision: Annotated[str | None, one_of("normal", "special")] = None
    flying: bool | None = None

    def placer(self, step: Step) -> Placer | None:
        return None if self.at is None else Placer(step, self.at)


def stats_given(options: Options) -> list[str]:
    return [each.name for each in fields(options) if getattr(options, each.name) is not None]


def roll_initiative(step: Step, dice: Notation, name: str) -> int:
    if not dice.pools:
        return dice.modifier
    return roll_notation(step, dice, f"Initiative for {name}, {dice.text}", secret=False).total


def set_basics(step: Step, who: Combatant, basics: Basics, placer: Placer | None) -> Combatant:
    size, build = basics.size or (who.size, who.build)
    changed = replace(
        who,
        side=basics.side or who.side,
        size=size,
        build=build,
        up=who.up if basics.up is None else basics.up,
        flying=who.flying if basics.flying is None else basics.flying,
        special_vision=who.special_vision if basics.vision is None else basics.vision == "special",
        hp=with_hit_points(who.hp, basics.hp) if basics.hp else who.hp,
    )
    step.put(changed)
    if placer:
        placer.put(who)
    elif basics.size and who.cell:
        require_room(step.fight, step.now(who), who.cell)
    return step.now(who)
