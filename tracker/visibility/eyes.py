"""Who is looking under fog, and what each viewer has sight of."""

from collections.abc import Iterable

from tracker.core.combatant import Combatant
from tracker.core.fight import PARTY, Fight
from tracker.core.game import Game, Vision
from tracker.core.grid.masks import part_of, union
from tracker.core.house_rules import FOG_OF_WAR
from tracker.core.party import party_of
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.visibility.disguise import disguised


def eyes_by_viewer(fight: Fight) -> dict[Id, list[Combatant]]:
    """Returns whose sight counts for each viewer. The defeated see nothing."""
    people = {PARTY: party_of(fight)}
    if FOG_OF_WAR.of(fight) == "own":
        players = (seat for seat in fight.seats.values() if seat.plays and not seat.gm)
        people |= {seat.id: [fight.combatants[key] for key in seat.plays] for seat in players}
    return {viewer: [who for who in eyes if who.is_standing] for viewer, eyes in people.items()}


def without_secrets(fight: Fight) -> Fight:
    """Returns the fight that sight is worked out on. Nothing secret is in it, so nothing secret can affect sight.

    An unexplored zone stays, since it is waiting to be seen. So does a secret place that one of the party is in.
    """
    looking = {
        who.id: who for who in (*party_of(fight), *(who for eyes in eyes_by_viewer(fight).values() for who in eyes))
    }
    entered = {key for who in looking.values() for key in (who.zone, who.feature)}
    zones = {key: zone for key, zone in fight.zones.items() if zone.unexplored or not zone.secret or key in entered}
    features = {
        key: each for key, each in fight.features.items() if each.zone in zones and (not each.secret or key in entered)
    }
    people = {
        key: who
        for key, who in fight.combatants.items()
        if (key in looking or not who.secret)
        and (who.zone is None or who.zone in zones)
        and (who.feature is None or who.feature in features)
    }
    terrain, edges = disguised(fight, (zone for key, zone in fight.zones.items() if key not in zones))
    return replace(
        fight,
        combatants=people,
        order=tuple(key for key in fight.order if key in people),
        zones=zones,
        features=features,
        links={
            key: link
            for key, link in fight.links.items()
            if not link.secret and link.start in zones and link.end in zones
        },
        terrain=terrain,
        edges=edges,
    )


def joined_vision(fight: Fight, several: Iterable[Vision]) -> Vision:
    """Puts several visions together. On the grid, a zone is in sight if any of its cells is."""
    visions = list(several)
    cells = union(each.cells for each in visions)
    zones = {key for each in visions for key in each.zones}
    if cells:
        zones.update(key for key, zone in fight.zones.items() if any(part_of(block, cells) for block in zone.cells))
    return Vision(frozenset(key for each in visions for key in each.combatants), frozenset(zones), cells)


def visions(fight: Fight, game: Game, eyes: dict[Id, list[Combatant]]) -> dict[Id, Vision]:
    """Returns what each viewer has sight of. `fight` is one from `without_secrets`."""
    everyone = {who.id: who for people in eyes.values() for who in people}
    own = {key: game.map_rules.vision(fight, game, who) for key, who in everyone.items()}
    # In story mode everyone is seen, even with nobody left to look.
    always = [Vision(frozenset(fight.combatants))] if fight.setup.mode == "story" else []
    return {
        viewer: joined_vision(fight, [*always, *(own[who.id] for who in people)]) for viewer, people in eyes.items()
    }
