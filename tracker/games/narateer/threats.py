"""The attacks on one character: which of them wait for a defence, and which of them Wounds are dealt for."""

from collections.abc import Sequence

from msgspec import field

from tracker.core.state import Id, State
from tracker.core.structs import replace
from tracker.games.narateer.body import Body
from tracker.games.narateer.harm import margin_of, wounds_owed

UNSEEN: Id = 0
"""Under fog, it stands in a player's view for any attacker that they cannot see."""


class Threat(State, frozen=True):
    """An attack on a character. It stays on their sheet until the attacker's next turn starts."""

    attacker: Id
    dots: int
    defence: int | None = None
    """The dots of the defence, once there has been one."""
    wounds: int = 0
    """The Wounds that were taken for it, so that a reroll offers only the difference."""
    needs_no_defence: bool = field(default=False, name="is_idle")
    """The attack failed or was a friend's spell, so no defence is suggested."""
    number: int = 0
    """Tells apart one attacker's attacks on the character. It counts from 0."""
    body_before: Body | None = None
    """The dice before `rule harm apply` dealt its Wounds, so that a reroll can take them back."""
    is_hidden: bool = False
    """The attacker is hidden from the player whose view is being built. It is set afresh for each view."""

    @property
    def key(self) -> tuple[Id, int]:
        return self.attacker, self.number

    @property
    def is_waiting(self) -> bool:
        """Whether the table should be reminded of it. Any attack without a defence can still be given one."""
        return self.defence is None and not self.wounds and not self.needs_no_defence

    @property
    def worth(self) -> int:
        """The Wounds that its margin comes to. It is 0 until there is a defence."""
        return 0 if self.defence is None else max(margin_of(self.dots, self.defence), 0)

    @property
    def owed(self) -> int:
        return wounds_owed(self.worth, self.wounds)


def latest_from(threats: Sequence[Threat], attacker: Id) -> Threat | None:
    return max((each for each in threats if each.attacker == attacker), key=lambda each: each.number, default=None)


def next_to_answer(threats: Sequence[Threat]) -> Threat | None:
    """Returns the latest attack that has no defence. One that needs none is taken only if there is no other."""
    unanswered = [each for each in threats if each.defence is None]
    candidates = [each for each in unanswered if not each.needs_no_defence] or unanswered
    return candidates[-1] if candidates else None


def with_threat(threats: Sequence[Threat], threat: Threat) -> list[Threat]:
    """Replaces the attack that has the same key. An answered one goes last, so that the next Wounds count for it."""
    if threat.defence is None:
        return [threat if each.key == threat.key else each for each in threats]
    return [*(each for each in threats if each.key != threat.key), threat]


def credited(threats: Sequence[Threat], wounds: int) -> list[Threat]:
    """Counts Wounds towards the margins that are still owed, latest first, or else towards the latest attack."""
    latest_first = threats[::-1]
    owing = [each for each in latest_first if each.owed]
    shares = {}
    for threat in owing:
        shares[threat.key] = min(wounds, threat.owed)
        wounds -= shares[threat.key]
    waiting = [each for each in latest_first if each.is_waiting]
    if candidates := owing or waiting or latest_first:
        shares[candidates[0].key] = shares.get(candidates[0].key, 0) + wounds
    return [replace(each, wounds=each.wounds + shares.get(each.key, 0)) for each in threats]
