"""The hidden things that a player's command ran into, of which the GM is told."""

from tracker.core.commands.results import Moved
from tracker.core.commands.step import Step
from tracker.core.commands.suggestions import Suggestion
from tracker.core.fight import Combatant, Fight, Seat
from tracker.core.grid.spaces import space_of
from tracker.core.measuring.modes import mode_of
from tracker.core.structs import replace
from tracker.visibility.secrets import hidden


def by_name(offer: Suggestion, fight: Fight, met: list[Combatant]) -> Suggestion:
    """`caught` and `failed` mean something else to the GM, so the offer names them, hidden victims included."""
    if offer.latest is None:
        return offer
    if offer.latest == "unseen":
        people = met
    elif offer.latest == "caught":
        people = [fight.combatants[key] for key in fight.latest.caught] + met
    else:
        people = [fight.combatants[key] for key in fight.latest.failed]
    return replace(offer, who=tuple(who.name for who in people), latest=None)


def secret_effects_met(fight: Fight, step: Step) -> list[str]:
    """Names the secret effects of those who took part in a roll or an attack. The player's view had none of them."""
    involved = {key for event in step.events if event.topic in ("attack", "roll") for key in event.about}
    secret = (effect for effect in fight.effects.values() if effect.secret)
    return [
        f"{effect.label} on {fight.combatants[key].name}"
        for effect in secret
        for key in effect.bearers
        if key in involved
    ]


def secrets_met(fight: Fight, seat: Seat, step: Step) -> list[Combatant]:
    """Finds the hidden combatants that a move went past, a shot went through, or an area covered."""
    unseen, lit, moved, mode = hidden(fight, seat), step.highlight, step.results.get(Moved), mode_of(fight)
    zones = {*lit.zones, *(lit.route[1:] if moved else ())}

    def is_met(who: Combatant) -> bool:
        if mode.cell(who):
            block = space_of(who).block
            is_shot_through = who.kind == "object" and any(map(block.holds, lit.line))
            if is_shot_through or any(map(block.grown(1).holds, lit.path)) or not lit.cells.isdisjoint(block.cells()):
                return True
        if who.zone in zones:
            return True
        return fight.setup.mode == "story" and moved is not None and moved.at == who.whereabouts

    return [who for who in fight.roster() if who.id in unseen and not who.defeated and is_met(who)]
