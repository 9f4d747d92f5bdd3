"""What confinement does to a melee attack: the cap for a round, Reach weapons and group defence."""

from msgspec import Struct

from tracker.core.commands.step import Step
from tracker.core.fight import Combatant, Fight
from tracker.games.zone_rules.groups import defence_of
from tracker.games.zone_rules.traits import confinement_of, confinement_reason


class Melee(Struct, frozen=True):
    """What the zone does to one melee attack."""

    received: int
    """The melee attacks that the target has received this round."""
    competent: bool = True
    hindrance: int = 0
    notes: tuple[str, ...] = ()
    """The working, for the log."""


def melee_received(fight: Fight, who: Combatant) -> int:
    """Counts the melee attacks that the combatant has received this round."""
    in_round, attacks = who.melee_received or (0, 0)
    return attacks if in_round == fight.turns.round else 0


def receive_melee(step: Step, target: Combatant, *, reach: bool, bypass: bool) -> Melee:
    """Counts the attack, and asks for a ruling if the zone or a group does not allow it. It rolls nothing."""
    received = melee_received(step.fight, target) + 1
    step.change(target, melee_received=(step.fight.turns.round, received))
    competent, hindrance, notes = True, 0, []
    zone = step.mode.zone(target)
    if zone and (confinement := confinement_of(step.game, zone)):
        cap, reason = confinement.melee_cap, confinement_reason(zone, confinement)
        notes.append(f"melee attack {received} of {cap} this round ({reason})")
        if received > cap:
            step.ruling(f"{reason}, so {target.name} can receive only {cap} melee attacks a round", target)
        if reach and confinement.is_tight:
            competent = False
            notes.append("no room for a Reach weapon: not competent")
    defence = defence_of(step.fight, step.game, target)
    if defence.protects(target):
        if bypass:
            hindrance = defence.bypass
            cost = f" with {hindrance} Hindrance" if hindrance else ""
            notes.append(f"bypasses group defence{cost} ({defence.working})")
        else:
            step.ruling(f"{target.name} is protected by group defence ({defence.working}); say bypass to try", target)
    return Melee(received, competent, hindrance, tuple(notes))
