"""The stats that `add` and `set` take in every game."""

from typing import Annotated

from msgspec.structs import fields

from tracker.core.combatant import Combatant, Side
from tracker.core.commands.arguments import Amount, Placement, Roll, one_of
from tracker.core.commands.command import Options, Stats
from tracker.core.commands.step import Step
from tracker.core.structs import replace
from tracker.games.common.movement.positions import Placer, require_room
from tracker.games.common.roster.health import Health, set_hit_points, set_temporary_points
from tracker.games.common.roster.initiative_dice import Initiative, InitiativeDice, dice_in, keep_dice
from tracker.games.common.roster.sizes import Size
from tracker.games.common.roster.stat_block import StatBlock, set_stat_block


class Basics(Options, frozen=True):
    side: Annotated[Side | None, one_of("pc", "ally", "foe", bare=True)] = None
    init: Initiative | None = None
    init_dice: InitiativeDice | None = None
    at: Placement | None = None
    hp: Health | None = None
    temp: Roll | None = None
    size: Size | None = None
    up: Amount | None = None
    vision: Annotated[str | None, one_of("normal", "special")] = None
    flying: bool | None = None

    def placer(self, step: Step) -> Placer | None:
        return None if self.at is None else Placer(step, self.at)


def stats_given(options: Options) -> list[str]:
    return [each.name for each in fields(options) if getattr(options, each.name) is not None]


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
    )
    step.put(changed)
    if placer:
        placer.put(who)
    elif basics.size and who.cell:
        require_room(step.fight, step.now(who), who.cell)
    return step.now(who)


def set_sheet(step: Step, who: Combatant, stats: Stats, block: StatBlock, basics: Basics) -> None:
    """Makes or changes the sheet. Hit points come last, since their dice may use a score."""
    step.hooks.set_stats(step, who, stats)
    set_stat_block(step, who, block)
    if dice := dice_in(basics.init):
        keep_dice(step, who, dice.text)
    elif basics.init_dice is not None:
        keep_dice(step, who, basics.init_dice)
    if basics.hp:
        set_hit_points(step, who, basics.hp)
    if basics.temp is not None:
        set_temporary_points(step, who, basics.temp)
