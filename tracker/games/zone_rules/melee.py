"""What confinement does to a melee attack: the cap for a round, Reach weapons and group defence."""

from msgspec import Struct

from tracker.core.commands.step import Step
from tracker.core.fight import Combatant, Fight
from tracker.games.zone_rules.groups import defence
from tracker.games.zone_rules.traits import because, confinement


def melee_received(fight: Fight, who: Combatant) -> int:
    when, attacks = who.melee_received or (0, 0)
    return attacks if when == fight.turns.round else 0


class Melee(Struct, frozen=True):
    received: int
    """The melee attacks that the target has received this round."""
    competent: bool = True
    hindrance: int = 0
    notes: tuple[str, ...] = ()


def receive_melee(step: Step, target: Combatant, *, reach: bool, bypass: bool) -> Melee:
    """Counts the attack, and objects if the zone does not allow it."""
    fight, notes = step.fight, []
    received, competent, hindrance = melee_received(fight, target) + 1, True, 0
    step.change(target, melee_received=(fight.turns.round, received))
    zone = step.mode.zone(target)
    if zone and (row := confinement(step.game, zone)):
        notes.append(f"melee attack {received} of {row.melee_cap} this round ({because(zone, row)})")
        if received > row.melee_cap:
            step.ruling(
                f"{because(zone, row)}, so {target.name} can receive only {row.melee_cap} melee attacks a round", target
            )
        if reach and row.is_tight:
            competent = False
            notes.append("no room for a Reach weapon: not competent")
    guard = defence(fight, step.game, target)
    if target.id in (each.id for each in guard.protected):
        if not bypass:
            step.ruling(f"{target.name} is protected by group defence ({guard.reason}); say bypass to try", target)
        else:
            hindrance = guard.bypass
            cost = f" with {hindrance} Hindrance" if hindrance else ""
            notes.append(f"bypasses group defence{cost} ({guard.reason})")
    return Melee(received, competent, hindrance, tuple(notes))
