"""Rerolling dice for Edge, and amending everything that followed from the first roll."""

from typing import Annotated

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Who
from tracker.core.commands.command import command
from tracker.core.commands.kinds import Context, Kind
from tracker.core.commands.reading import read_numbers
from tracker.core.commands.refusal import Impossible, Invalid
from tracker.core.commands.step import Step
from tracker.core.event import Figures
from tracker.core.fight import Fight
from tracker.core.structs import replace
from tracker.core.words import count, dice_count, excerpt
from tracker.games.narateer.attacks import amend_attack
from tracker.games.narateer.called_dots import certain_faces, take_dots
from tracker.games.narateer.checks import amend_check
from tracker.games.narateer.defences import amend_defence
from tracker.games.narateer.dice import CRITICAL, DIE
from tracker.games.narateer.house_rules import REROLL_LIMITS
from tracker.games.narateer.latest_roll import Attack, Casting, Check, Defence, Refresh, Roll, Sprint
from tracker.games.narateer.magic import apply_casting
from tracker.games.narateer.movement import amend_sprint
from tracker.games.narateer.refresh import apply_refresh_roll
from tracker.games.narateer.results import RefreshFaces
from tracker.games.narateer.roll_wording import faces_text, log_roll
from tracker.games.narateer.rolling import dice_refreshed, misses, rerolled
from tracker.games.narateer.sheet import rerollable_roll, update_sheet


def _read_positions(text: str, context: Context) -> tuple[int, ...]:
    """Reads positions such as 1,3. Returns none for `misses`."""
    if text and "misses".startswith(text.lower()):
        return ()
    if text[:1].isalpha():
        raise Invalid(f"{excerpt(text)} does not say which dice. Give positions, such as 1,3, or misses")
    positions = read_numbers(text, least=1)
    if len(set(positions)) < len(positions):
        raise Invalid(f"{excerpt(text)} names a die twice. Give each position once")
    return positions


Positions = Annotated[tuple[int, ...], Kind("POSITIONS|misses", _read_positions, lambda _: ["misses"])]


def _likely_roller(fight: Fight, selected: Combatant | None) -> list[Combatant]:
    """The hotkey fills in whoever rolled last, or else the selected combatant, if they can still reroll."""
    for who in (fight.combatants.get(fight.latest.roller or 0), selected):
        if who and rerollable_roll(fight, who):
            return [who]
    return []


@command(
    "Reroll dice of the latest roll",
    "reroll misses",
    "reroll Mira 1,3 faces=2,0",
    key="R",
    subject=_likely_roller,
    rights="own",
)
def reroll(step: Step, who: Who | None, dice: Positions) -> None:
    """For Edge, Advantage and Disadvantage. Positions count from 1. What followed from the roll is worked out
    again. It is possible until the roller's dice change or the turn passes. With real dice, `dots` is what the whole
    roll shows afterwards."""
    who = who or step.fight.combatants.get(step.fight.latest.roller or 0)
    if who is None:
        raise Impossible("Nobody has made a roll to reroll")
    step.require_own(who)
    old = rerollable_roll(step.fight, who)
    if old is None:
        limit = REROLL_LIMITS.marked("a reroll must come before their dice change or the turn passes")
        raise Impossible(f"{who.name} has no roll open: {limit}")
    if old.rerolls and not step.is_gm:
        step.ruling(REROLL_LIMITS.marked(f"{who.name} has already rerolled this"), who)
    indexes = _chosen_dice(who, old, dice)
    text = f"{who.name} rerolls {dice_count(len(indexes)) if indexes else 'the Misses'}"
    roll, entered = _new_roll(step, who, old, indexes, text)
    roll = replace(roll, rerolls=old.rerolls + 1)
    update_sheet(step, who, roll=roll)
    step.remember(roller=who.id)
    working = f"was {faces_text(old.faces) or count(old.dots, 'dot')}"
    if isinstance(roll.purpose, Refresh):
        step.report(RefreshFaces(roll.faces, roll.lean))
        already_back = dice_refreshed(old.faces)
        apply_refresh_roll(step, who, roll, text, entered=entered, working=working, already_back=already_back)
    else:
        figures = Figures(rerolled=len(indexes), rolled=roll.dots - old.dots)
        log_roll(step, who, roll, text, entered=entered, working=working, figures=figures)
        _amend(step, who, roll, old)


def _new_roll(step: Step, who: Combatant, old: Roll, indexes: list[int], text: str) -> tuple[Roll, bool]:
    """Rerolls those dice, or takes the whole roll's new dots. Returns the roll, and whether it was typed in."""
    # A Refresh counts dice, not dots, so it needs the faces.
    dots = None if isinstance(old.purpose, Refresh) else take_dots(step, who, old.dice)
    if dots is not None:
        return _with_called_dots(old, indexes, dots), True
    if not old.faces:
        raise Invalid(f"{who.name}'s roll was given as dots, with no faces. Reroll the real dice and add the new dots=")
    rolled = step.roll(DIE, len(indexes), f"{text} of {faces_text(old.faces)}", by=who)
    return old.showing(rerolled(old.faces, indexes, rolled.faces)), rolled.entered


def _with_called_dots(old: Roll, indexes: list[int], dots: int) -> Roll:
    """Refuses dots that rerolling those dice cannot give. The faces stay known if they can be worked out."""
    swing, faces = CRITICAL * len(indexes), certain_faces(old.dice, dots)
    if old.faces:
        least = old.dots - sum(old.faces[index] for index in indexes)
        most = least + swing
        if new_faces := certain_faces(len(indexes), dots - least):
            faces = rerolled(old.faces, indexes, new_faces)
    elif indexes:
        least, most = max(old.dots - swing, 0), min(old.dots + swing, CRITICAL * old.dice)
    else:
        least, most = old.dots, old.dots + CRITICAL * _most_misses(old)
    if not least <= dots <= most:
        raise Invalid(f"After that reroll the whole roll shows {least} to {most} dots, never {dots}")
    return old.showing(faces, dots)


def _most_misses(roll: Roll) -> int:
    """Returns how many of the dice could be Misses, going by the dots alone."""
    return (CRITICAL * roll.dice - roll.dots) // CRITICAL


def _chosen_dice(who: Combatant, roll: Roll, positions: tuple[int, ...] | None) -> list[int]:
    """Returns the index of each die to reroll. With no positions, those are the Misses, if they are known."""
    if not positions:
        if indexes := misses(roll.faces):
            return indexes
        if not roll.faces and _most_misses(roll):
            return []
        raise Impossible(f"{who.name}'s roll has no Misses. Give positions, such as 1")
    if max(positions) > roll.dice:
        raise Invalid(f"{who.name} rolled {dice_count(roll.dice)}, so there is no position {max(positions)}")
    return [position - 1 for position in positions]


def _amend(step: Step, who: Combatant, roll: Roll, old: Roll) -> None:
    """Works out again whatever followed from the old roll."""
    match roll.purpose:
        case Check():
            amend_check(step, who, roll)
        case Attack(targets):
            amend_attack(step, who, targets, roll)
        case Defence() as defence:
            amend_defence(step, who, defence, roll)
        case Casting() as casting:
            amend_attack(step, who, casting.targets, roll)
            apply_casting(step, who, casting, roll, had_succeeded=bool(old.success))
        case Sprint() as sprint:
            amend_sprint(step, who, sprint, roll, old)
