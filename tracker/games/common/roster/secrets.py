"""Verbs that keep things from the players, and let them know."""

from tracker.core import copies
from tracker.core.commands.arguments import Things
from tracker.core.commands.command import command
from tracker.core.commands.step import Step
from tracker.core.fight import Combatant, Zone
from tracker.games.common.maps.drawings import follow_secrecy


@command("Make a combatant or place secret", "hide Brigand", "hide Brigand ambush")
def hide(step: Step, what: Things, *, ambush: bool = False) -> None:
    """Players see nothing of it, or of who is in it. With `ambush`, a combatant appears as their turn starts."""
    for each in what:
        hidden = step.change(each, secret=True)
        if isinstance(hidden, Combatant):
            step.change(hidden, ambush=ambush)
        elif isinstance(hidden, Zone):
            follow_secrecy(step, step.change(hidden, unexplored=False))
        step.log("roster", f"{each.name} is secret", hidden, secret=True)


@command("Make a secret combatant or place known", "reveal Brigand")
def reveal(step: Step, what: Things) -> None:
    """A secret copy takes the next public number. For a secret link, `link` the two zones again."""
    for each in what:
        if isinstance(each, Combatant):
            copies.reveal(step, each)
            continue
        revealed = step.change(each, secret=False)
        if isinstance(revealed, Zone):
            follow_secrecy(step, step.change(revealed, unexplored=False))
        step.log("map", f"{each.name} is revealed", revealed)
