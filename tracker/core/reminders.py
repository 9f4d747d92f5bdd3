"""What effects do unasked: they are recalled as a turn starts, deal their damage, and warn a holder who is harmed."""

from collections.abc import Iterable, Sequence

from tracker.core.combatant import Combatant
from tracker.core.commands.step import Step
from tracker.core.effects import is_secret
from tracker.core.event import Site
from tracker.core.fight import Effect, Fight
from tracker.core.grid.spaces import space_of
from tracker.core.map import Zone
from tracker.core.words import listing


def _is_in(fight: Fight, who: Combatant, zone: Zone) -> bool:
    """On the grid, any one of their cells is enough."""
    if fight.setup.mode == "grid" and who.cell:
        return any(map(space_of(who).block.meets, zone.cells))
    return fight.setup.mode == "zones" and who.zone == zone.id


def affecting(fight: Fight, who: Combatant) -> list[Effect]:
    """Returns the effects that they bear, and those of the zones that they are in."""
    return [
        effect
        for effect in fight.effects.values()
        if who.id in effect.bearers or (effect.zone and _is_in(fight, who, fight.zones[effect.zone]))
    ]


def _listed(fight: Fight, effects: Sequence[Effect]) -> str:
    names = (f"{each.label} in {fight.zones[each.zone].name}" if each.zone else each.label for each in effects)
    return listing(dict.fromkeys(names), most=20)


def _recall(step: Step, people: Sequence[Combatant], public: str, secret: str) -> None:
    verb = "bear" if len(people) > 1 else "bears"
    start, fight = f"{listing(who.name for who in people)} {verb} ", step.fight
    known = [effect for effect in affecting(fight, people[0]) if not is_secret(fight, effect)]
    own = _listed(fight, [effect for effect in known if not effect.zone])
    zones = tuple((effect.zone, effect.zone) for effect in known if effect.zone)
    site = Site(links=zones, if_out_of_sight=start + own if own else "") if zones else None
    # Players are not sent the working.
    working = f"in secret: {secret}" if public and secret else ""
    step.log("effect", start + (public or secret), *people, working=working, secret=not public, site=site)


def begin_turn(step: Step, people: Sequence[Combatant]) -> None:
    """Recalls the effects that are on those who start a turn, and has their damage rolled.

    Those who bear the same share a line. The hidden are kept apart, so that players still hear the rest.
    """
    fight = step.fight
    if not fight.effects:
        return
    alike: dict[tuple[str, bool], list[Combatant]] = {}
    secrets: dict[str, list[Combatant]] = {}
    suffering = []
    for who in people:
        present = affecting(fight, who)
        public = _listed(fight, [effect for effect in present if not is_secret(fight, effect)])
        secret = _listed(fight, [effect for effect in present if is_secret(fight, effect)])
        if len(people) == 1 and present:
            _recall(step, people, public, secret)
        elif present:
            alike.setdefault((public, fight.is_hidden(who)), []).append(who)
            secrets.setdefault(secret, []).append(who)
        if who.kind != "event" and any(effect.damage for effect in present):
            suffering.append(who)
    for (public, _), bearers in alike.items():
        if public:
            _recall(step, bearers, public, "")
    for secret, bearers in secrets.items():
        if secret:
            _recall(step, bearers, "", secret)
    for who in suffering:
        step.follow_with(step.game.commands["suffer"], {"who": who.name})


def _was_harmed(step: Step, holder: Combatant) -> bool:
    old = step.before.combatants.get(holder.id)
    if old is None:
        return False
    if any(event.figures.wounds and event.about[:1] == (holder.id,) for event in step.events):
        return True
    if old.hp and holder.hp and holder.hp.now + holder.hp.temp < old.hp.now + old.hp.temp:
        return True
    before, after = step.game.health(step.before, old), step.game.health(step.fight, holder)
    return before is not None and after is not None and after < before


def remind_holders(step: Step, effects: Iterable[Effect]) -> None:
    """Names those of the effects whose holder the step has harmed. Call it once the command's rule has run."""
    wounded = dict.fromkeys(key for event in step.events if event.topic == "wound" for key in event.about)
    if not wounded:
        return
    at_risk = [effect for effect in effects if effect.is_held and effect.holder in wounded]
    for key in dict.fromkeys(effect.holder for effect in at_risk):
        holder = step.fight.combatants.get(key or 0)
        if not (holder and _was_harmed(step, holder)):
            continue
        for secret in (False, True):
            held = (each.name for each in at_risk if each.holder == key and is_secret(step.fight, each) == secret)
            if names := listing(dict.fromkeys(held)):
                # A note is kept even from the player whose command it follows.
                text = f"{holder.name} is harmed while holding {names}"
                step.log("note" if secret else "effect", text, holder, working="clear it if it ends", secret=secret)
