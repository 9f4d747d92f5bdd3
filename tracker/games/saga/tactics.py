"""Saga Machine's part of an automatic turn: AP are spent until none is left, and melee needs an engagement."""

from collections.abc import Mapping

from tracker.core.combatant import Combatant
from tracker.core.commands.step import Step
from tracker.core.commands.suggestions import Suggestion
from tracker.core.fight import Fight
from tracker.games.common.combat.attacks import Weapon
from tracker.games.common.tactics.game_tactics import GameTactics, SoFar, option_of
from tracker.games.saga.action_points import ap_left
from tracker.games.saga.attacks import AttackRoll, expected_attack_damage
from tracker.games.saga.conditions import ap_allowance
from tracker.games.saga.engagement import engaged_with
from tracker.games.saga.house_rules import ATTACK_AP, MOVE_AP
from tracker.games.saga.rolling import Modifiers
from tracker.games.saga.sheet import sheet_of, takes_wounds


class SagaTactics(GameTactics):
    assumptions = (
        "Every AP goes on moving and attacking. Nobody dodges, parries, harries or spends Luck. Out means Dying",
    )

    def toughness(self, fight: Fight, who: Combatant) -> int | None:
        if not takes_wounds(fight, who):
            return super().toughness(fight, who)
        sheet = sheet_of(fight, who)
        return max(sheet.health - sheet.wounds.total, 1)

    def is_out(self, fight: Fight, who: Combatant) -> bool:
        return super().is_out(fight, who) or sheet_of(fight, who).wounds.dying > 0

    def may_move(self, fight: Fight, who: Combatant, so_far: SoFar) -> bool:
        return ap_left(fight, who) >= MOVE_AP

    def may_attack(self, fight: Fight, who: Combatant, so_far: SoFar) -> bool:
        # An area, or an attack with no skill, costs nothing, so the attacks are counted as well.
        return ap_left(fight, who) >= ATTACK_AP and so_far.attacks < ap_allowance(fight, who)

    def harm(self, step: Step, who: Combatant, target: Combatant, options: Mapping[str, object]) -> float:
        roll, given, weapon = (
            option_of(options, AttackRoll),
            option_of(options, Modifiers),
            option_of(options, Weapon),
        )
        if not (roll and given and weapon):
            return super().harm(step, who, target, options)
        return expected_attack_damage(step, who, target, roll, given, is_ranged=weapon.ranged)

    def engaging(self, fight: Fight, who: Combatant, target: Combatant) -> Suggestion | None:
        if fight.setup.mode == "grid":
            return None
        is_elsewhere = fight.setup.mode == "zones" and (who.zone, who.feature) != (target.zone, target.feature)
        return Suggestion("move" if is_elsewhere else "engage", (who.name,), (target.name,))

    def disengaging(self, fight: Fight, who: Combatant) -> Suggestion | None:
        if not engaged_with(fight, who):
            return None
        return Suggestion("disengage", (who.name,), options=(("pay", str(MOVE_AP)),))

    def payment_for_story_move(self, who: Combatant) -> Suggestion | None:
        return Suggestion("pay", (who.name,), (str(MOVE_AP),))
