"""Records which of each seat's characters it knows to be the latest attack's targets.

The fight's own record will not do, since a hidden attack or turn replaces it.
"""

from collections.abc import Mapping, Sequence

from tracker.core.commands.step import Step
from tracker.core.event import Event
from tracker.core.fight import Seat
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.visibility.events import for_player
from tracker.visibility.onlookers import as_seen_by


def record_targets(step: Step, events: Sequence[Event], insiders: Mapping[str, Sequence[Id]]) -> None:
    """`events` and `insiders` are those of the change, as they will be saved."""
    targets = step.fight.latest.targets
    for seat in step.fight.seats.values():
        own = tuple(key for key in targets if key in seat.plays)
        if own == seat.latest.targets:
            continue
        told = _told(events, seat, insiders.get(seat.name, ()))
        if not any(event.topic == "attack" or event.figures.turns for event in told):
            wounded = {key for event in told if event.topic == "wound" for key in event.about}
            own = tuple(key for key in seat.latest.targets if key in own or key not in wounded)
        if own != seat.latest.targets:
            step.put(replace(seat, latest=replace(seat.latest, targets=own)))


def _told(events: Sequence[Event], seat: Seat, known: Sequence[Id]) -> list[Event]:
    addressed = filter(None, (as_seen_by(event, seat.name) for event in events))
    return list(filter(None, (for_player(event, known=known) for event in addressed)))
