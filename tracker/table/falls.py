"""Recording who went down or got up in a change, whichever rule brought it about."""

from collections.abc import Iterable

from tracker.core.event import Event
from tracker.core.fight import Fight
from tracker.core.game import Game
from tracker.core.structs import replace


def with_falls(events: Iterable[Event], before: Fight, after: Fight, game: Game) -> list[Event]:
    """Notes each fall or recovery on the last event about that combatant's health."""
    noted, checked = list(events), set()
    for at in reversed(range(len(noted))):
        event = noted[at]
        if event.topic not in ("wound", "roster"):
            continue
        keys = [key for key in event.about if key in before.combatants and key in after.combatants]
        changed = [key for key in keys if key not in checked and game.is_out(before, key) != game.is_out(after, key)]
        if changed:
            fell = tuple(key for key in changed if game.is_out(after, key))
            noted[at] = replace(event, fell=fell, rose=tuple(key for key in changed if key not in fell))
            # If players may not be told of this event, an earlier one has to carry the news as well.
            if event.if_closed != "":
                checked.update(changed)
    return noted
