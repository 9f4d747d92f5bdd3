"""The moments at which the shared rules hand over to a game's own."""

from collections.abc import Callable
from typing import Any, Generic

from msgspec import Struct

from tracker.core.combatant import Combatant
from tracker.core.commands.suggestions import Suggestion
from tracker.core.fight import Effect
from tracker.core.tactics import Purpose, S, Tactician

ActionCall = tuple[str, dict[str, str]]
"""The verb that performs a stored action, and that verb's words by parameter."""


class Hooks(Struct, Generic[S], frozen=True):
    set_stats: Callable[[S, Combatant, Any], None]
    """Makes the combatant's sheet, or changes it, from an instance of the game's `stats`."""
    tactician: Callable[[S, Purpose], Tactician[S]]
    """Makes what plays automatic turns."""
    action_call: Callable[[S, str, str | None, dict[str, str]], ActionCall] | None = None
    """Chooses how to perform a stored action, given its name, target and options."""
    before_mode_changes: Callable[[S], None] = lambda step: None
    before_turn_passes: Callable[[S], None] = lambda step: None
    settle_choice: Callable[[S, Combatant], None] = lambda step, who: None
    """Settles any choice that still waits for the combatant, because the next fight is starting."""
    start_round: Callable[[S], None] = lambda step: None
    start_turn: Callable[[S, Combatant], None] = lambda step, who: None
    """Carries out the game's upkeep."""
    effect_ended: Callable[[S, Effect], str] = lambda step, effect: ""
    """Carries out whatever else follows, and returns that in words."""
    join_wounds: Callable[[Suggestion, Suggestion], Suggestion | None] = lambda first, second: None
    """Makes one offer of two for the same victim, in a game where their sum would not do the same."""
