"""A way in which one combatant can harm another, as the tactics see it."""

from collections.abc import Mapping

from msgspec import Struct

from tracker.games.common.combat.area_options import Area
from tracker.games.common.combat.attacks import Weapon


class RatedAction(Struct, frozen=True):
    name: str
    """The stored action's name. It is empty for a plain `attack`."""
    weapon: Weapon
    """How far it reaches. For an area, that is how far off it can be aimed."""
    harm: float
    """What one use does to the target on average."""
    options: Mapping[str, object]
    """The options of its verb, as the rule gets them."""
    area: Area | None = None
    other_weapons: tuple[Weapon, ...] = ()
    """Those of a combo's other parts. They must reach too."""
    counters: tuple[str, ...] = ()
    """The counters that it spends."""
