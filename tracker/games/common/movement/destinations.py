"""What a picker lists for a move: the places, and the combatants to go to."""

from tracker.core.commands.arguments import subjects
from tracker.core.commands.candidates import Candidate
from tracker.core.commands.kinds import Context, Listing
from tracker.core.measuring.modes import mode_of
from tracker.core.words import listing
from tracker.games.common.combat.targets import PLACE, others


def _destinations(context: Context, typed: str) -> list[Candidate]:
    """In zones a move is to a place, so those come first. Elsewhere it is more often toward an enemy."""
    fight = context.fight
    mode, present = mode_of(fight), {fight.position(who) for who in subjects(context)}
    tier = -1 if fight.setup.mode == "zones" else PLACE
    places = [
        Candidate.named(name, _occupants(context, name), tier=tier) for name in mode.place_names() if {name} != present
    ]
    return [*places, *others(context)]


def _occupants(context: Context, place: str) -> str:
    fight = context.fight
    return listing((who.name for who in fight.roster() if who.is_standing and fight.position(who) == place), most=3)


DESTINATIONS = Listing("where?", _destinations)
