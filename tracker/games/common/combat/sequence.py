"""The steps of an attack that is settled at once: reach and sight, the game's roll and damage, and then the harm.

Narateer's defender answers with a command of their own, so that game calls `declare_attack` and `inflict` itself.
"""

from collections.abc import Callable

from msgspec import Struct, field

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Many
from tracker.core.commands.blows import Harm, RolledAttack
from tracker.core.commands.claims import claim
from tracker.core.commands.results import Result
from tracker.core.commands.step import Step
from tracker.core.event import Claim, Sentence
from tracker.core.names import Several
from tracker.core.words import clauses
from tracker.games.common.combat.attacks import Weapon, declare_attack
from tracker.games.common.combat.harm import inflict


class Declaration(Struct, frozen=True):
    """An attack on one target that has been judged for reach and sight, and has yet to be rolled."""

    attacker: Combatant
    target: Combatant
    text: Sentence
    working: str


class Strike(Struct, frozen=True):
    """How a game's dice settled it."""

    total: int
    hit: bool | None
    """It is None if the GM must say."""
    critical: bool = False
    rolled_damage: int = 0
    """The damage before the target's armour and resistances."""
    harms: tuple[Harm, ...] = ()

    @property
    def awaits_damage(self) -> bool:
        """Whether it may have hit and rolled no damage, which the GM must then give."""
        return self.hit is not False and not self.rolled_damage

    def claim(self, attacker: Combatant, target: Combatant) -> Claim:
        amount = sum(harm.amount for harm in self.harms) if self.rolled_damage else None
        return Claim(target.id, attacker.id, amount, missed=self.hit is False)


class Struck(Result, frozen=True):
    total: int
    hit: bool | None
    critical: bool
    damage: int


class Strikes(Result, frozen=True):
    """All the rolls to hit in one command."""

    attacks: int = 0
    hits: tuple[str, ...] = ()
    """The attacker's name, once for each hit."""
    dealt: dict[str, int] = field(default_factory=dict)


def resolve_attack(
    step: Step, who: Combatant, targets: Many, weapon: Weapon, roll: Callable[[Step, Declaration], Strike]
) -> None:
    """`roll` is the game's part. It logs the attack, and is called once for each target."""
    # Every target is judged first, so that no ruling comes after dice have been seen.
    judged = [declare_attack(step, who, Several((each,), plural=False), weapon) for each in targets.members]
    undecided = []
    for target, (text, working) in zip(targets.members, judged, strict=True):
        if not step.knows(target):
            step.allow_spare_faces()
        if target.defeated:
            working = clauses(f"{target.name} is already defeated", working)
        strike = roll(step, Declaration(step.now(who), step.now(target), text, working))
        claim(step, [strike.claim(who, target)])
        inflict(step, strike.harms, is_certain=strike.hit is not None)
        _report(step, who, target, strike)
        if strike.awaits_damage:
            undecided.append(target.id)
    step.remember(targets=tuple(undecided), is_area=False)


def result_of(step: Step, target: Combatant, strike: Strike) -> Struck:
    # What got through would tell a player of a closed foe's armour and resistances.
    damage = sum(harm.amount for harm in strike.harms) if step.knows(target) else strike.rolled_damage
    return Struck(strike.total, strike.hit, strike.critical, damage)


def _report(step: Step, who: Combatant, target: Combatant, strike: Strike) -> None:
    result, so_far = result_of(step, target, strike), step.results.get(Strikes) or Strikes()
    hits = (*so_far.hits, who.name) if strike.hit else so_far.hits
    dealt = so_far.dealt | {target.name: so_far.dealt.get(target.name, 0) + result.damage}
    step.report(result, Strikes(so_far.attacks + 1, hits, dealt))
    if step.rolled_attacks is not None:
        step.rolled_attacks.append(RolledAttack(who, target, strike.hit, sum(harm.amount for harm in strike.harms)))
