"""An earlier save. Its party comes in, with their Wounds, lasting effects and seats."""

from tracker.core import limits, squads, turns
from tracker.core.combatant import Combatant
from tracker.core.commands.refusal import Impossible
from tracker.core.commands.step import Step
from tracker.core.fight import Fight, Seat, Squad
from tracker.core.names import taken_names
from tracker.core.spelling import fold
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.core.words import listing
from tracker.importers.job import Job, Summary


def read(job: Job) -> Summary:
    """The table opens the save, and calls `add_party` with the fight as it ended."""
    return job.load_party(job.source.path, job.request)


def add_party(step: Step, old: Fight) -> Summary:
    """Adds the pcs and allies of `old`, except those whose name is already taken."""
    _match_game(step, old)
    party = [who for who in old.roster() if who.side != "foe" and who.kind is None]
    if not party:
        raise Impossible("that fight has no pc or ally")
    taken = taken_names(step.fight)
    newcomers = [who for who in party if fold(who.name) not in taken]
    new_ids = {who.id: step.new_id() for who in newcomers}
    limits.at_most(len(step.fight.combatants) + len(newcomers), limits.COMBATANTS, "combatants")
    effect_ids = _copy_effects(step, old, new_ids)
    for who in newcomers:
        new = step.put(_without_turn_or_position(who, new_ids[who.id]))
        step.put_sheet(new, old.sheets[who.id].carried(effect_ids))
        if who.id in old.actions:
            step.update(actions={**step.fight.actions, new.id: old.actions[who.id]})
        turns.arrive(step, new)
    _copy_squads(step, old, new_ids)
    _copy_seats(step, old, new_ids)

    notes = []
    if newcomers:
        notes.append("with any Wounds, damage and lasting effects")
    if old.seats:
        notes.append(f"seats: {listing(seat.name for seat in old.seats.values())}")
    if already_here := [who.name for who in party if who.id not in new_ids]:
        notes.append(f"already here: {listing(already_here)}")
    return Summary(listing(who.name for who in newcomers) or "nobody new", tuple(notes))


def _match_game(step: Step, old: Fight) -> None:
    """An empty fight changes to the game of the old one. Any other must be playing it already."""
    if old.setup.game == step.fight.setup.game:
        return
    if step.fight.combatants:
        raise Impossible(f"that fight was {step.games[old.setup.game].title}, and this one is {step.game.title}")
    step.update(setup=replace(step.fight.setup, game=old.setup.game, rules={}))
    step.log("setup", f"Game: {step.game.title}")


def _without_turn_or_position(who: Combatant, new_id: Id) -> Combatant:
    return Combatant(
        new_id,
        who.name,
        who.side,
        secret=who.secret,
        defeated=who.defeated,
        hp=who.hp,
        size=who.size,
        build=who.build,
        flying=who.flying,
        special_vision=who.special_vision,
    )


def _copy_effects(step: Step, old: Fight, new_ids: dict[Id, Id]) -> dict[Id, Id]:
    """Copies the effects that have no end, unless their holder is left behind. Returns their new ids by their old."""
    effect_ids = {}
    for effect in old.effects.values():
        bearers = tuple(new_ids[who] for who in effect.bearers if who in new_ids)
        if bearers and not effect.timing and (effect.holder is None or effect.holder in new_ids):
            holder = None if effect.holder is None else new_ids[effect.holder]
            effect_ids[effect.id] = step.put(replace(effect, id=step.new_id(), bearers=bearers, holder=holder)).id
    return effect_ids


def _copy_squads(step: Step, old: Fight, new_ids: dict[Id, Id]) -> None:
    for squad in old.squads.values():
        members = [step.fight.combatants[new_ids[key]] for key in squad.members if key in new_ids]
        if len(members) > 1:
            is_taken = fold(squad.name) in taken_names(step.fight)
            name = squads.default_name(step, members) if is_taken else squad.name
            squads.add_members(step, Squad(step.new_id(), name, ()), members)


def _copy_seats(step: Step, old: Fight, new_ids: dict[Id, Id]) -> None:
    for old_seat in old.seats.values():
        seat = step.fight.seat(old_seat.name) or Seat(step.new_id(), old_seat.name, gm=old_seat.gm)
        played = (new_ids[who] for who in old_seat.plays if who in new_ids)
        step.put(replace(seat, plays=(*seat.plays, *played)))
