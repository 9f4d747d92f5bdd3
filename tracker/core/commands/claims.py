"""Recording who is behind harm, so that the statistics can credit it whenever it is taken."""

from collections.abc import Iterable

from tracker.core.commands.step import Step
from tracker.core.event import Claim
from tracker.core.structs import replace


def claim(step: Step, claims: Iterable[Claim]) -> None:
    """Adds the claims to the latest event, passing over those that are never told of a closed foe."""
    for at in reversed(range(len(step.events))):
        event = step.events[at]
        if event.topic != "dice" and event.if_closed != "":
            step.events[at] = replace(event, claims=(*event.claims, *claims))
            return
