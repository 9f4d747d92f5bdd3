"""The hidden things that a player's command ran into, of which the GM is told."""

from tracker.core.combatant import Combatant
from tracker.core.commands.highlight import as_far_as
from tracker.core.commands.results import Moved
from tracker.core.commands.step import Step
from tracker.core.commands.suggestions import Suggestion
from tracker.core.fight import Fight, Seat
from tracker.core.grid.board import board_of
from tracker.core.grid.cells import Block, Cell
from tracker.core.grid.sight import can_touch
from tracker.core.grid.spaces import space_of
from tracker.core.measuring.modes import mode_of
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.visibility.eyes import without_secrets
from tracker.visibility.secrets import hidden, secret_from, viewer_of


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


def hidden_in_the_way(fight: Fight, seat: Seat, step: Step) -> list[Combatant]:
    """Finds the hidden combatants that a move went past, a shot went through, or an area covered."""
    concealed, highlight, moved, mode = hidden(fight, seat), step.highlight, step.results.get(Moved), mode_of(fight)
    path, route = highlight.path, highlight.route if moved else ()
    sighted: set[Id] = set()
    if moved and viewer_of(fight, seat) is not None:
        # Under fog a move may stop early, and whoever it brings into sight is no surprise to the GM.
        for mover in _movers(fight, step):
            path, route = as_far_as(path, mover.cell) or path, as_far_as(route, mover.zone) or route
            sighted |= step.game.map_rules.vision(without_secrets(fight), step.game, mover).combatants
        sighted -= secret_from(fight, seat)

    def is_met(who: Combatant) -> bool:
        if mode.cell(who):
            block = space_of(who).block
            is_shot_through = who.kind == "object" and any(map(block.holds, highlight.line))
            if is_shot_through or any(map(block.holds, path)) or not highlight.cells.isdisjoint(block.cells()):
                return True
            if who.id not in sighted and _passes_next_to(fight, path, block):
                return True
        if who.zone in highlight.zones or (who.zone in route[1:] and who.id not in sighted):
            return True
        return fight.setup.mode == "story" and moved is not None and moved.at == who.whereabouts

    return [who for who in fight.roster() if who.id in concealed and not who.defeated and is_met(who)]


def _movers(before: Fight, step: Step) -> list[Combatant]:
    pairs = ((before.combatants.get(key, who), who) for key, who in step.fight.combatants.items())
    return [new for old, new in pairs if (old.cell, old.zone, old.feature) != (new.cell, new.zone, new.feature)]


def _passes_next_to(fight: Fight, path: tuple[Cell, ...], block: Block) -> bool:
    """Whether the path comes next to the block with no wall, window or shut door between them."""
    beside = filter(block.grown(1).holds, path)
    return any(can_touch(board_of(fight), Block.square(cell), block) for cell in beside)
