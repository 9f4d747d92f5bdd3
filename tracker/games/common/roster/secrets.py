"""Verbs that keep things from the players, and let them know."""

from tracker.core import copies
from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Things
from tracker.core.commands.command import command
from tracker.core.commands.refusal import Invalid
from tracker.core.commands.step import Step
from tracker.core.map import Zone
from tracker.games.common.combat.effects import BorneEffect, set_secrecy
from tracker.games.common.maps.drawings import follow_secrecy


@command("Make a combatant, place or effect secret", "hide Brigand", "hide Brigand ambush", "hide Brigand Cursed")
def hide(step: Step, what: Things, effect: BorneEffect | None = None, *, ambush: bool = False) -> None:
    """Players see nothing of it, or of who is in it. With `ambush`, a combatant appears as their turn starts.
    If an effect is named, only that effect is hidden."""
    if effect:
        if ambush:
            raise Invalid("ambush is for a combatant, not for an effect")
        set_secrecy(step, what, effect, secret=True)
        return
    for each in what:
        hidden = step.change(each, secret=True)
        if isinstance(hidden, Combatant):
            step.change(hidden, ambush=ambush)
        elif isinstance(hidden, Zone):
            follow_secrecy(step, step.change(hidden, unexplored=False))
        step.log("roster", f"{each.name} is secret", hidden, secret=True)


@command("Make a secret combatant, place or effect known", "reveal Brigand", "reveal Brigand Cursed")
def reveal(step: Step, what: Things, effect: BorneEffect | None = None) -> None:
    """A secret copy takes the next public number. For a secret link, `link` the two zones again."""
    if effect:
        set_secrecy(step, what, effect, secret=False)
        return
    for each in what:
        if isinstance(each, Combatant):
            copies.reveal(step, each)
            continue
        revealed = step.change(each, secret=False)
        if isinstance(revealed, Zone):
            follow_secrecy(step, step.change(revealed, unexplored=False))
        step.log("map", f"{each.name} is revealed", revealed)
