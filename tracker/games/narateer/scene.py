"""Who is attacking whom, for the scene pane."""

from tracker.core.fight import Fight
from tracker.core.state import Id
from tracker.core.words import Line, listing
from tracker.games.narateer.waiting import attacked, known_threats


def scene(fight: Fight) -> list[Line]:
    """Lists each attacker with their targets. An attack stays listed until the attacker's next turn starts."""
    targets: dict[Id, dict[Id, str]] = {}
    for who in attacked(fight):
        for threat in known_threats(fight, who):
            if not (who.defeated or threat.needs_no_defence):
                targets.setdefault(threat.attacker, {})[who.id] = who.name
    return [
        [(attacker.name, attacker.side), (" → ", "warning"), (listing(targets[attacker.id].values()), "")]
        for attacker in fight.roster()
        if attacker.id in targets and not attacker.defeated
    ]
