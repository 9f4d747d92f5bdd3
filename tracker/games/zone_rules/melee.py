"""What confinement does to a melee attack: the cap for a round, Reach weapons and group defence."""

from tracker.core.commands.step import Step
from tracker.core.fight import Combatant, Fight
from tracker.games.zone_rules.groups import defence
from tracker.games.zone_rules.traits import because, confinement


def melee_received(fight: Fight, who: Combatant) -> int:
    when, attacks = who.melee_received or (0, 0)
    return attacks if when == fight.turns.round else 0


def receive_melee(step: Step, target: Combatant, *, reach: bool, bypass: bool) -> list[str]:
    """Count the attack, and object if the zone does. Returns the working."""
    fight, notes = step.fight, []
    received = step.data["received"] = melee_received(fight, target) + 1
    step.change(target, melee_received=(fight.turns.round, received))
    zone = fight.zones.get(target.zone or 0) if fight.setup.mode == "zones" else None
    if zone and (row := confinement(step.game, zone)):
        notes.append(f"melee attack {received} of {row.melee_cap} this round ({because(zone, row)})")
        if received > row.melee_cap:
            step.ruling(
                f"{because(zone, row)}, so {target.name} can receive only {row.melee_cap} melee attacks a round", target
            )
        if reach and row.is_tight:
            step.data["competent"] = False
            notes.append("no room for a Reach weapon: not competent")
    guard = defence(fight, step.game, target)
    if target.id in (each.id for each in guard.protected):
        if not bypass:
            step.ruling(f"{target.name} is protected by group defence ({guard.reason}); say bypass to try", target)
        else:
            step.data["hindrance"] = guard.bypass
            notes.append(
                f"bypasses group defence{f' with {guard.bypass} Hindrance' if guard.bypass else ''} ({guard.reason})"
            )
    return notes
