"""Who the players' side is, for the purpose of seeing and exploring."""

from tracker.core.combatant import Combatant
from tracker.core.fight import Fight


def party_of(fight: Fight) -> list[Combatant]:
    """The pcs and allies. A secret one is left out, since what they see would give them away."""
    return [who for who in fight.combatants.values() if who.side != "foe" and not (who.kind or who.secret)]
