"""What confinement does to a melee attack: room to fight, the cap for a round, Reach weapons and group defence."""

from msgspec import Struct

from tracker.core.combatant import Combatant
from tracker.core.commands.step import Step
from tracker.core.fight import Fight
from tracker.core.map import Zone
from tracker.core.words import listing
from tracker.games.zone_rules.groups import defence_of
from tracker.games.zone_rules.house_rules import TWO_FIGHT
from tracker.games.zone_rules.traits import NARROW, NARROW_FIGHTERS, confinement_of, confinement_reason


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
    return _this_round(fight, who.melee_received) + _this_round(fight, who.melee_received_unseen)


def _this_round(fight: Fight, tally: tuple[int, int] | None) -> int:
    in_round, attacks = tally or (0, 0)
    return attacks if in_round == fight.turns.round else 0


def fighters_in(fight: Fight, zone: Zone, who: Combatant) -> list[Combatant]:
    """Lists those on the combatant's side who have attacked in melee in this narrow zone this round."""
    made = (fight.turns.round, zone.id)
    return [each for each in fight.roster() if each.melee_made == made and not each.opposes(who)]


def _take_room_to_fight(step: Step, who: Combatant) -> None:
    """In a narrow zone, counts the attacker among those who fight, and asks for a ruling if there is no room."""
    zone = step.mode.zone(who)
    if who.kind or not zone or confinement_of(step.game, zone) != NARROW:
        return
    rule = f"{confinement_reason(zone, NARROW)}, so only {NARROW_FIGHTERS} of a side can fight"
    fighters = fighters_in(step.fight, zone, who)
    if defence_of(step.fight, step.game, who).protects(who):
        step.ruling(TWO_FIGHT.marked(f"{rule}, and {who.name} is protected behind them"), who)
    elif len(fighters) >= NARROW_FIGHTERS and all(each.id != who.id for each in fighters):
        names = listing(each.name for each in fighters)
        step.ruling(TWO_FIGHT.marked(f"{rule}, and {names} already have this round"), who, *fighters)
    step.change(who, melee_made=(step.fight.turns.round, zone.id))


def _count_attack(step: Step, who: Combatant, target: Combatant) -> int:
    """Returns how many melee attacks the target has now received this round."""
    fight, number = step.fight, step.fight.turns.round
    if who.secret:
        target = step.change(
            target, melee_received_unseen=(number, _this_round(fight, target.melee_received_unseen) + 1)
        )
    else:
        target = step.change(target, melee_received=(number, _this_round(fight, target.melee_received) + 1))
    return melee_received(fight, target)


def judge_melee(step: Step, who: Combatant, target: Combatant, *, reach: bool, bypass: bool) -> Melee:
    """Counts the attack, and asks for a ruling if the zone or a group does not allow it. It rolls nothing."""
    _take_room_to_fight(step, who)
    received = _count_attack(step, who, target)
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
