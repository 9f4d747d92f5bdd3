"""What a forecast takes for granted in every game, as far as it bears on one fight."""

from collections.abc import Iterator

from tracker.core.combatant import Combatant
from tracker.core.fight import Fight
from tracker.core.house_rules import FOG_OF_WAR
from tracker.core.structs import replace
from tracker.core.tactics import TACTICS, Caveats
from tracker.core.words import clauses, listing, possessive
from tracker.forecast.playout import MOST_ROUNDS, Playouts, rolling_afresh


def caveats_of(fight: Fight, playouts: Playouts) -> Caveats:
    """Puts the general assumptions before the game's own."""
    own = playouts.caveats()
    return replace(own, assumptions=[*general_assumptions(fight), *own.assumptions])


def general_assumptions(fight: Fight) -> Iterator[str]:
    people = [who for who in fight.roster() if who.is_standing]
    yield f"Both sides play themselves from {_present_moment(fight)}, and all harm is applied"
    if rolling := [who.name for who in rolling_afresh(fight) if not who.defeated]:
        yield f"Initiative is rolled again in each run for {listing(rolling)}"
    if tactics := _tactics(fight, people):
        yield f"Tactics: {tactics}"
    yield "Nobody heals, flees or does what needs a ruling, such as climbing or crossing an obstacle"
    yield f"A fight that is not over in {MOST_ROUNDS} rounds is a stalemate"
    if secret := [who.name for who in people if who.secret]:
        yield f"Secret until their first turn: {listing(secret)}"
    if FOG_OF_WAR.of(fight) != "off" or any(_is_hiding(fight, who) for who in people):
        yield "With no enemy in sight the party goes looking, and so does a foe who is hurt"
    if fight.setup.mode != "story" and (unplaced := [who.name for who in people if not fight.position(who)]):
        yield f"Not on the map, and so in reach of everyone: {listing(unplaced)}"


def _present_moment(fight: Fight) -> str:
    if not (fight.turns.running and fight.active):
        return "the start of the fight"
    whose = (fight.squad_of(fight.active) or fight.active).name
    return f"{possessive(whose)} turn in round {fight.turns.round}"


def _tactics(fight: Fight, people: list[Combatant]) -> str:
    users = {tactic: [who.name for who in people if fight.sheets[who.id].tactic == tactic] for tactic in TACTICS}
    return clauses(*(f"{tactic} for {listing(names)}" for tactic, names in users.items() if names))


def _is_hiding(fight: Fight, who: Combatant) -> bool:
    feature = fight.feature_of(who)
    return fight.is_hidden(who) or (feature is not None and feature.hidden in ("in", "both"))
