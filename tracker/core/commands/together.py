"""Lets one line of the log tell the same thing of several combatants."""

from collections.abc import Sequence

from tracker.core.combatant import Combatant
from tracker.core.event import Sentence, names_of
from tracker.core.fight import Fight


def seen_and_hidden(fight: Fight, people: Sequence[Combatant]) -> list[list[Combatant]]:
    """Parts people into at most two lines' worth, so that the wording that players hear gives no hidden one away."""
    seen, hidden = [who for who in people if not fight.is_hidden(who)], list(filter(fight.is_hidden, people))
    return [part for part in (seen, hidden) if part]


def they_are(people: Sequence[Combatant], state: str) -> Sentence:
    """Words "Ana is defeated" or "Ana and Ben are defeated"."""
    return names_of(people) + f" {'is' if len(people) == 1 else 'are'} {state}"
