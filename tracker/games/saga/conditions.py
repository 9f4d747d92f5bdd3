"""What the conditions do to tests, Move and AP.

Those that bear on a test apply to whoever makes one. The others apply only to the full sheet.
"""

from tracker.core.combatant import Combatant
from tracker.core.commands.step import Step
from tracker.core.effects import bears, end_effects, take_off
from tracker.core.fight import Effect, Fight
from tracker.core.spelling import fold
from tracker.games.saga.house_rules import AP
from tracker.games.saga.sheet import sheet_of

BLEEDING = "Bleeding"
BOLSTERED = "Bolstered"
DAZED = "Dazed"
DISABLED = "Disabled"
HIDDEN = "Hidden"
HINDERED = "Hindered"
PRONE = "Prone"
STUNNED = "Stunned"
CONDITIONS = (BLEEDING, BOLSTERED, DAZED, DISABLED, HIDDEN, HINDERED, PRONE, STUNNED)
PHYSICAL_STATS = ("str", "dex", "spd", "end")

Boons = dict[str, int]
"""The boons on a roll, by their cause. A bane is negative."""


def _borne(fight: Fight, who: Combatant, name: str) -> list[Effect]:
    return [each for each in fight.effects_of(who) if who.id in each.bearers and fold(each.name) == fold(name)]


def end_condition(step: Step, who: Combatant, name: str) -> None:
    """Ends it for this combatant. Others who bear the same effect keep it."""
    for effect in _borne(step.fight, who, name):
        if effect.bearers == (who.id,):
            end_effects(step, [effect])
        else:
            take_off(step, [effect], {who.id})
            step.log("effect", f"{effect.name} ends on {who.name}", who, secret=effect.secret)


def _suffers(fight: Fight, who: Combatant, name: str) -> bool:
    return sheet_of(fight, who).is_full and bears(fight, who, name)


def _from_effects(fight: Fight, who: Combatant, boons: Boons) -> Boons:
    return {name: amount for name, amount in boons.items() if bears(fight, who, name)}


def boons_on_test(fight: Fight, who: Combatant, stat: str) -> Boons:
    boons = _from_effects(fight, who, {BOLSTERED: 1, DAZED: -1})
    if stat in ("dex", "spd"):
        boons |= _from_effects(fight, who, {HINDERED: -1})
    if stat in PHYSICAL_STATS and sheet_of(fight, who).is_exhausted:
        boons["Fatigue"] = -1
    return boons


def boons_on_attack(fight: Fight, who: Combatant, target: Combatant, stat: str, *, is_ranged: bool) -> Boons:
    boons = boons_on_test(fight, who, stat) | _from_effects(fight, who, {HIDDEN: 1, HINDERED: -1})
    if not is_ranged:
        boons |= _from_effects(fight, who, {PRONE: -1})
    if bears(fight, target, PRONE):
        boons["a Prone target"] = -1 if is_ranged else 1
    return boons


def boons_on_defence(fight: Fight, who: Combatant) -> Boons:
    return _from_effects(fight, who, {HIDDEN: 1, DAZED: -1})


def bleeding(fight: Fight, who: Combatant) -> int:
    """Gives the damage that they take as each round starts."""
    if not sheet_of(fight, who).is_full:
        return 0
    return sum(1 if each.value is None else each.value for each in _borne(fight, who, BLEEDING))


def move_halved_by(fight: Fight, who: Combatant) -> list[str]:
    causes = {PRONE: _suffers(fight, who, PRONE), "Fatigue": sheet_of(fight, who).is_exhausted}
    return [cause for cause, applies in causes.items() if applies]


def move_of(fight: Fight, who: Combatant) -> int | None:
    move = sheet_of(fight, who).move
    if move is None:
        return None
    for _ in move_halved_by(fight, who):
        move //= 2
    return move


def ap_allowance(fight: Fight, who: Combatant) -> int:
    """Gives the AP that they have in a turn."""
    points = AP.of(fight)
    if _suffers(fight, who, DISABLED):
        points = max(points - 1, 0)
    return min(points, 1) if sheet_of(fight, who).wounds.dying else points


def require_able(step: Step, who: Combatant) -> None:
    """Asks for a ruling if someone with the full sheet acts while dead or Stunned."""
    if sheet_of(step.fight, who).wounds.is_dead:
        step.ruling(f"{who.name} is dead", who)
    elif _suffers(step.fight, who, STUNNED):
        object_if_stunned(step, who)


def object_if_stunned(step: Step, who: Combatant) -> None:
    if bears(step.fight, who, STUNNED):
        step.ruling(f"{who.name} is Stunned", who)
