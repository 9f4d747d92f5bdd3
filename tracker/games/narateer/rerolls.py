"""Rerolling dice for Edge, and putting right everything that followed from the first throw."""

from typing import Annotated

from tracker.core.commands.arguments import Who
from tracker.core.commands.command import command
from tracker.core.commands.kinds import Context, Kind
from tracker.core.commands.reading import read_numbers
from tracker.core.commands.refusal import Impossible, Invalid
from tracker.core.commands.step import Step
from tracker.core.event import Figures
from tracker.core.fight import Combatant, Fight
from tracker.core.structs import replace
from tracker.core.words import dice_count, excerpt
from tracker.games.narateer.checks import amend_check
from tracker.games.narateer.dice import DIE, MISS
from tracker.games.narateer.exchange import amend_defence, amend_threats
from tracker.games.narateer.magic import settle_casting
from tracker.games.narateer.movement import settle_sprint
from tracker.games.narateer.refresh import settle_refresh
from tracker.games.narateer.results import RefreshFaces
from tracker.games.narateer.rolling import Throw, log_roll
from tracker.games.narateer.sheet import Casting, Check, Parry, Refresh, Roll, Sprint, Strike, open_roll, write


def _read_positions(text: str, context: Context) -> tuple[int, ...] | None:
    """None stands for every Miss."""
    if text and "misses".startswith(text.lower()):
        return None
    if text[:1].isalpha():
        raise Invalid(f"{excerpt(text)} does not say which dice. Give positions, such as 1,3, or misses")
    positions = read_numbers(text, least=1)
    if len(set(positions)) < len(positions):
        raise Invalid(f"{excerpt(text)} names a die twice. Give each position once")
    return positions


Positions = Annotated[tuple[int, ...], Kind("POSITIONS|misses", _read_positions, lambda _: ["misses"])]


def _roller(fight: Fight, selected: Combatant | None) -> list[Combatant]:
    likely = filter(None, (fight.combatants.get(fight.latest.roller or 0), selected))
    return [who for who in likely if open_roll(fight, who)][:1]


@command(
    "Reroll dice of the latest roll",
    "reroll misses",
    "reroll Mira 1,3 faces=2,0",
    key="R",
    subject=_roller,
    rights="own",
)
def reroll(step: Step, who: Who | None, dice: Positions) -> None:
    """For Edge, Advantage and Disadvantage. Positions count from 1. What followed from the roll is worked out
    again. It is possible until the roller's dice change or the turn passes."""
    who = who or step.fight.combatants.get(step.fight.latest.roller or 0)
    if who is None:
        raise Impossible("Nobody has made a roll to reroll")
    step.require_own(who)
    old = open_roll(step.fight, who)
    if old is None:
        raise Impossible(f"{who.name} has no roll open: a reroll must come before their dice change or the turn passes")
    if old.rerolls and not step.is_gm:
        step.ruling(f"{who.name} has already rerolled this", who)
    positions = dice or [at for at, face in enumerate(old.faces, 1) if face == MISS]
    if not positions:
        raise Impossible(f"{who.name}'s roll has no Misses. Give positions, such as 1")
    if max(positions) > len(old.faces):
        raise Invalid(f"{who.name} rolled {dice_count(len(old.faces))}, so there is no position {max(positions)}")
    text, was = (
        f"{who.name} rerolls {dice_count(len(positions))}",
        "".join(f"[{DIE.mark(face)}]" for face in old.faces),
    )
    rolled = step.roll(DIE, len(positions), f"{text} of {was}")
    fresh = dict(zip(positions, rolled.faces, strict=True))
    roll = replace(
        old, faces=tuple(fresh.get(at, face) for at, face in enumerate(old.faces, 1)), rerolls=old.rerolls + 1
    )
    write(step, who, roll=roll)
    step.remember(roller=who.id)
    if isinstance(roll.purpose, Refresh):
        step.report(RefreshFaces(roll.faces, roll.lean))
        settle_refresh(step, who, roll, text, Throw(roll.faces, rolled.entered, f"was {was}"), before=old)
    else:
        log_roll(
            step,
            who,
            roll,
            text,
            rolled.entered,
            "",
            f"was {was}",
            Figures(rerolled=len(fresh), rolled=roll.dots - old.dots),
        )
        _amend(step, who, roll, old)


def _amend(step: Step, who: Combatant, roll: Roll, old: Roll) -> None:
    match roll.purpose:
        case Check():
            amend_check(step, who, roll)
        case Strike(targets):
            amend_threats(step, who, targets, roll)
        case Parry() as parry:
            amend_defence(step, who, parry, roll)
        case Casting() as casting:
            amend_threats(step, who, casting.targets, roll)
            settle_casting(step, who, casting, roll, succeeded=bool(old.success))
        case Sprint() as sprint:
            settle_sprint(step, who, sprint, roll, old)
