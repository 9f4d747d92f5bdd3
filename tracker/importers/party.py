"""The party from an earlier fight, with its Wounds, lasting effects and seats."""

from tracker.core import limits, turns
from tracker.core.commands.refusal import Impossible
from tracker.core.commands.step import Step
from tracker.core.fight import Combatant, Fight, Id, Seat
from tracker.core.names import fold, things
from tracker.core.structs import replace
from tracker.core.words import listing


def _carry_effects(step: Step, old: Fight, keys: dict[Id, Id]) -> dict[Id, Id]:
    """Those with no end, unless they hang on a caster who is left behind. Returns their new ids."""
    carried = {}
    for effect in old.effects.values():
        bearers = tuple(keys[who] for who in effect.bearers if who in keys)
        if bearers and not effect.timing and (effect.holder is None or effect.holder in keys):
            new = replace(effect, id=step.new_id(), bearers=bearers, holder=keys.get(effect.holder or 0))
            carried[effect.id] = step.put(new).id
    return carried


def bring_in(step: Step, old: Fight) -> list[str]:
    if old.setup.game != step.fight.setup.game:
        if step.fight.combatants:
            raise Impossible(f"that fight was {step.games[old.setup.game].title}, and this one is {step.game.title}")
        step.update(setup=replace(step.fight.setup, game=old.setup.game, rules={}))
        step.log("setup", f"Game: {step.game.title}")
    party = [who for who in old.roster() if who.side != "foe" and who.kind is None]
    if not party:
        raise Impossible("that fight has no pc or ally")
    taken = {fold(thing.name) for thing in things(step.fight)}
    keys = {who.id: step.new_id() for who in party if fold(who.name) not in taken}
    limits.at_most(len(step.fight.combatants) + len(keys), limits.COMBATANTS, "combatants")
    effects, kept = (
        _carry_effects(step, old, keys),
        ("secret", "defeated", "hp", "size", "build", "flying", "special_vision"),
    )
    for who in (each for each in party if each.id in keys):
        new = step.put(Combatant(keys[who.id], who.name, who.side, **{name: getattr(who, name) for name in kept}))
        step.put_sheet(new, old.sheets[who.id].carried(effects))
        if who.id in old.actions:
            step.update(actions={**step.fight.actions, new.id: old.actions[who.id]})
        turns.arrive(step, new)
    for seat in old.seats.values():
        own = step.fight.seat(seat.name) or Seat(step.new_id(), seat.name, gm=seat.gm)
        step.put(replace(own, plays=(*own.plays, *(keys[who] for who in seat.plays if who in keys))))
    added = [who.name for who in party if who.id in keys]
    here = [who.name for who in party if who.id not in keys]
    seats = listing(seat.name for seat in old.seats.values())
    return [
        listing(added) or "nobody new",
        "with any Wounds, damage and lasting effects" * bool(keys),
        seats and f"seats: {seats}",
        f"already here: {listing(here)}" * bool(here),
    ]
