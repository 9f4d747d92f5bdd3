"""The fight, a combatant or a place, in words and as data."""

from typing import Annotated

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import all_names
from tracker.core.commands.command import command
from tracker.core.commands.kinds import Kind
from tracker.core.commands.results import Results
from tracker.core.commands.step import Step
from tracker.core.effects import details
from tracker.core.fight import PARTY
from tracker.core.game import NO_HEALTH
from tracker.core.grid.spaces import span_of
from tracker.core.house_rules import FOG_OF_WAR
from tracker.core.map import Feature, Zone
from tracker.core.names import Thing, find_things
from tracker.core.party import party_of
from tracker.core.stat_block import action_in_words, note_lines, stat_block
from tracker.core.words import clauses, listing, plain
from tracker.core.zones.exits import is_stand_in, with_exits
from tracker.core.zones.routes import exits, regardless
from tracker.games.common.roster.shown import (
    CombatantShown,
    ConditionShown,
    FightShown,
    GridShown,
    PlaceShown,
    SeveralShown,
)
from tracker.games.zone_rules.descriptions import explain, tags
from tracker.games.zone_rules.membership import Membership
from tracker.games.zone_rules.sight import hidden_reason
from tracker.games.zone_rules.traits import confinement_of, move_die


def _combatant_data(step: Step, membership: Membership, who: Combatant) -> Results:
    fight, feature = step.fight, step.mode.feature(who)
    sheet, squad = fight.sheets[who.id], fight.squad_of(who)
    shared = CombatantShown(
        name=who.name,
        side=who.side,
        kind=who.kind,
        init=who.init,
        at=fight.position(who),
        effects=[*dict.fromkeys(effect.name for effect in fight.effects_of(who))],
        defeated=who.defeated,
        secret=who.secret,
        unseen=who.unseen,
        up=who.up,
        hp=who.hp.now if who.hp else None,
        max_hp=who.hp.most if who.hp else None,
        temp=who.hp.temp if who.hp else 0,
        scores=sheet.scores,
        counters={each.name: each.left for each in sheet.counters},
        resist=sheet.resist,
        tactic=sheet.tactic,
        immune=sheet.immune,
        weak=sheet.weak,
        note=sheet.note,
        span=span_of(who),
        actions=[each.name for each in fight.actions.get(who.id, ())],
        detection_easing=1 if feature and feature.vantage else 0,
        engaged=[other.name for other in membership.enemies_beside(who)],
        group=[other.name for other in membership.group_of(who)],
        squad=squad.name if squad else None,
    )
    word = "" if who.condition == NO_HEALTH else who.condition
    return Results(shared, ConditionShown(word) if who.condition else step.game.describe(fight, who))


def _summary(step: Step, membership: Membership, who: Combatant) -> str:
    """Describes the combatant in one line, starting with their name."""
    fight = step.fight
    notes = [
        plain(step.game.shown_gauge(fight, who)),
        who.kind or who.side,
        f"in {squad.name}" if (squad := fight.squad_of(who)) else "",
        f"at {where}" if (where := fight.position(who)) else "",
        *(effect.shown_label for effect in fight.effects_of(who)),
        "defeated" if who.defeated else "",
        "secret" if who.secret else "",
        "unseen" if who.unseen else "",
    ]
    return f"{who.name}: {', '.join(filter(None, notes))}"


def _initiative(who: Combatant) -> str:
    return "" if who.init is None else str(who.init)


def _show_fight(step: Step, membership: Membership) -> None:
    fight, active, roster = step.fight, step.fight.active, step.fight.roster()
    acting = {who.id: who.name for who in fight.acting}
    shown = FightShown(
        game=fight.setup.game,
        title=fight.setup.title,
        fight=fight.setup.number,
        mode=fight.setup.mode,
        round=fight.turns.round,
        ended=fight.turns.ended,
        active=active.name if active else None,
        order=[fight.combatants[who].name for who in fight.order],
        acting=list(acting.values()),
        squads={squad.name: [who.name for who in fight.members_of(squad)] for squad in fight.squads.values()},
        zones=[zone.name for zone in fight.zones.values()],
        grid=GridShown(fight.grid.width, fight.grid.height, fight.grid.hex) if fight.grid else None,
        seats={seat.name: [fight.combatants[key].name for key in seat.plays] for seat in fight.seats.values()},
        declared=[each.name for each in fight.declared.values()],
        combatants=[_combatant_data(step, membership, who) for who in roster],
    )
    step.report(shown)
    number = f"Fight {shown.fight}" if fight.setup.earlier_fights else ""
    step.answer(" · ".join(filter(None, [number, fight.setup.title, step.game.title, fight.progress()])))
    for who in roster:
        turn = ">" if who.id in acting else " "
        step.answer(f"{turn} {_initiative(who):>3} {_summary(step, membership, who)}")
    mapped = with_exits(fight)
    neighbours = exits(mapped, regardless)
    for zone in fight.zones.values():
        beyond = neighbours[zone.id]
        traits = f" ({', '.join(words)})" if (words := tags(fight, zone)) else ""
        joined = listing(mapped.zones[each].name for each in beyond)
        if not zone.never_seen:
            step.answer(f"{zone.name}{traits} joins {joined or 'nothing'}")
        elif joined:
            step.answer(f"{zone.name} (not yet seen) joins {joined}")
        else:
            step.answer(f"{zone.name} is not yet seen")


def _show_combatant(step: Step, membership: Membership, who: Combatant) -> Results:
    fight = step.fight
    step.answer(f"{_initiative(who)} {_summary(step, membership, who)}".lstrip())
    if not who.condition:
        sheet = fight.sheets[who.id]
        for line in step.game.readout(fight, who) + stat_block(sheet) + note_lines(sheet):
            step.answer(plain(line))
    for each in fight.actions.get(who.id, ()):
        step.answer(f"{each.name}: {action_in_words(step.game, each)}".removesuffix(": "))
    for effect in fight.effects_of(who):
        step.answer(f"{effect.label}, {details(fight, effect)}")
    return _combatant_data(step, membership, who)


def _is_out_of_sight(step: Step, place: Zone | Feature, zone: Zone) -> bool:
    """Whether fog keeps the player from seeing who is in the place."""
    fight, fog = step.fight, FOG_OF_WAR.of(step.fight)
    if step.is_gm or fog == "off" or fight.setup.mode == "story":
        return False
    if zone.id not in fight.sights[PARTY].zones:
        return True
    if isinstance(place, Zone) or fight.setup.mode != "zones":
        return False
    has_own_sight = fog == "own" and step.seat is not None and bool(step.seat.plays)
    eyes = (who for who in party_of(fight) if who.is_standing and (step.is_own(who) or not has_own_sight))
    return all(hidden_reason(fight, who, place) for who in eyes)


def _who_is_there(step: Step, place: Zone | Feature, zone: Zone, occupants: list[str]) -> str:
    names = listing(occupants, most=30)
    if zone.never_seen:
        return clauses(names, "not yet seen")
    if _is_out_of_sight(step, place, zone):
        return clauses(names, "out of sight")
    return names or "empty"


def _show_exit(step: Step, stand_in: Zone) -> Results:
    mapped = with_exits(step.fight)
    known = mapped.zones[mapped.links[-stand_in.id].beyond(stand_in.id)]
    step.answer(f"{stand_in.name}: an exit of {known.name}. What lies beyond is unknown")
    step.answer(plain(explain(mapped, step.game, stand_in)[-1]))
    shown = PlaceShown(
        name=stand_in.name,
        zone=stand_in.name,
        links=[known.name],
        exits=[],
        occupants=[],
        traits=(),
        features=[],
        effects=[],
        move_die=None,
        melee_cap=None,
    )
    return Results(shown)


def _show_place(step: Step, place: Zone | Feature) -> Results:
    if is_stand_in(place.id) and isinstance(place, Zone):
        return _show_exit(step, place)
    fight = step.fight
    zone = fight.zones[place.zone if isinstance(place, Feature) else place.id]
    occupants = [who.name for who in fight.roster() if place.id in (who.zone, who.feature)]
    step.answer(f"{place.name}: {_who_is_there(step, place, zone, occupants)}")
    for line in () if zone.never_seen else explain(with_exits(fight), step.game, zone):
        step.answer(plain(line))
    confinement = None if zone.never_seen else confinement_of(step.game, zone)
    shown = PlaceShown(
        name=place.name,
        zone=zone.name,
        links=[fight.zones[each].name for each in exits(fight, regardless)[zone.id]],
        exits=["shut" if link.shut else "open" for link in zone.exits],
        occupants=occupants,
        traits=zone.traits,
        features=[feature.name for feature in fight.features_of(zone.id)],
        effects=[*dict.fromkeys(effect.name for effect in fight.effects_of(zone))],
        move_die=None if zone.never_seen else move_die(step.game, zone),
        melee_cap=confinement.melee_cap if confinement else None,
    )
    return Results(shown)


ThingsOrExit = Annotated[
    tuple[Thing, ...], Kind("NAME", lambda text, at: find_things(text, with_exits(at.fight)), all_names)
]


@command("Describe the fight, a combatant or a place", "show", "show Mira", "show Bridge", rights="anyone")
def show(step: Step, what: ThingsOrExit | None = None) -> None:
    membership = Membership(step.fight)
    if what is None:
        _show_fight(step, membership)
        return
    found = [
        _show_combatant(step, membership, each) if isinstance(each, Combatant) else _show_place(step, each)
        for each in what
    ]
    step.results = found[0] if len(found) == 1 else Results(SeveralShown(found))
