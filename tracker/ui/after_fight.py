"""What the GM is offered once a fight has ended."""

from msgspec import Struct

from tracker.clients.client import Client
from tracker.core.words import Line


class NextStep(Struct, frozen=True):
    """It fills the prompt and runs nothing, so that the GM sees the preview first."""

    label: Line
    line: str
    ending: str = ""
    """The part of the line that comes after the cursor."""


class NextSteps(Struct, frozen=True):
    question: str
    answers: tuple[NextStep, ...]


def _step(name: str, note: str, line: str, ending: str = "") -> NextStep:
    return NextStep([(f"{name:<20}", ""), (note, "muted")], line, ending)


def next_steps(client: Client) -> NextSteps | None:
    """Returns None unless the fight has ended and the screen is a GM's."""
    fight = client.fight
    if client.player or not fight.turns.ended:
        return None
    steps = [
        _step("Next fight", "the party goes on; the foes and the map go", "fight "),
        _step("Next fight, here", "only the defeated foes go", "fight ", " stay"),
    ]
    if client.name is None:
        steps.append(_step("Next fight, from…", "a script, roster, map or save", "fight from="))
    if any(who.side != "foe" and who.kind is None for who in fight.combatants.values()):
        steps.append(_step("Rest", "add heal=N or heal=all to heal too", "rest party "))
    return NextSteps("The fight is over. What next?", tuple(steps))
