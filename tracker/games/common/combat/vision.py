"""All that one combatant has sight of, by the same rules as `range`. Fog is worked out from this."""

from tracker.core.combatant import Combatant
from tracker.core.fight import Fight
from tracker.core.game import Game, Vision
from tracker.core.grid.board import board_of
from tracker.core.grid.masks import holds, part_of
from tracker.core.grid.seen_cells import seen_from
from tracker.core.grid.spaces import space_of
from tracker.games.common.combat.gaps import line_of_fire
from tracker.games.common.combat.obstructions import objects_on_grid
from tracker.games.zone_rules.sight import hidden_reason, sightlines


def vision(fight: Fight, game: Game, who: Combatant) -> Vision:
    if fight.setup.mode == "story":
        return Vision(frozenset(fight.combatants))
    if fight.setup.mode == "zones":
        return _in_zones(fight, game, who)
    return _on_grid(fight, game, who)


def _in_zones(fight: Fight, game: Game, who: Combatant) -> Vision:
    if who.zone is None:
        return Vision()
    lines = sightlines(fight, game, who, who.zone)
    zones = {key for key, line in lines.items() if not line.blocked_by}
    people = (
        other.id
        for other in fight.combatants.values()
        if other.zone in zones and not hidden_reason(fight, who, fight.feature_of(other))
    )
    return Vision(frozenset(people), frozenset([who.zone] if hidden_reason(fight, who, None) else zones))


def _on_grid(fight: Fight, game: Game, who: Combatant) -> Vision:
    if who.cell is None:
        return Vision()
    own = space_of(who)
    cells = seen_from(board_of(fight), own.block)
    people = [
        other
        for other in fight.combatants.values()
        if other.cell and (part_of(space_of(other).block, cells) if other.size else holds(cells, other.cell))
    ]
    if game.measures.objects_obstruct and objects_on_grid(fight):
        people = [other for other in people if not line_of_fire(fight, game, own, space_of(other), other).blocked_by]
    return Vision(frozenset(other.id for other in people), cells=cells)
