"""The Kleptonomicon's part of an automatic turn."""

from collections.abc import Mapping

from tracker.core.fight import Fight
from tracker.games.common.combat.attacks import Weapon
from tracker.games.common.tactics.game_tactics import GameTactics
from tracker.games.kleptonomicon.attacks import with_reach


class KleptonomiconTactics(GameTactics):
    def weapon(self, fight: Fight, options: Mapping[str, object]) -> Weapon | None:
        weapon = super().weapon(fight, options)
        return with_reach(fight, weapon, is_magic=bool(options.get("magic"))) if weapon else None
