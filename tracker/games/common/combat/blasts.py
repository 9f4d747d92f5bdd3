"""What an area does to those that it catches: one roll of damage, and a save each."""

from collections.abc import Sequence
from fractions import Fraction

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Amount, Roll
from tracker.core.commands.claims import claim
from tracker.core.commands.command import Options
from tracker.core.commands.refusal import Incomplete, Invalid
from tracker.core.commands.results import Result
from tracker.core.commands.step import Step
from tracker.core.commands.suggestions import Suggestion
from tracker.core.dice import odds
from tracker.core.dice.rolls import Die
from tracker.core.dice.totals import Total
from tracker.core.event import Claim, Site
from tracker.core.words import clauses, excerpt, likely_typo_of, percent
from tracker.games.common.combat.checks import record_outcomes, roll_check
from tracker.games.common.combat.damage import Damage, DamageType, halved
from tracker.games.common.combat.harm import harm_from, inflict
from tracker.games.common.combat.hit_odds import TOO_MANY_DICE, mean_taken
from tracker.games.common.combat.roll_options import Rolling, ScoreName
from tracker.games.common.combat.to_hit import roll_damage


class Blast(Options, frozen=True):
    save: ScoreName | None = None
    # It has no short form, since `v3` after a stored action is a cell to aim at.
    dr: Amount | None = None
    damage: Roll | None = None
    type_: DamageType | None = None
    half: bool = False

    def require_complete(self) -> None:
        if self.save and self.dr is None:
            raise Incomplete("A save needs a difficulty: add dr=15")
        if not self.save and (self.dr is not None or self.half):
            raise Incomplete("Say which score they save with: add save=dex")
        if not self.damage and (self.half or self.type_):
            raise Incomplete("That needs damage to roll: add damage=3d6")


BLAST_KEYS = tuple(name.rstrip("_") for name in Blast.__struct_fields__)


class Dealt(Result, frozen=True):
    dealt: dict[str, int]


def land(step: Step, blast: Blast, by: Combatant | None, caught: Sequence[Combatant], site: Site | None = None) -> None:
    """Does nothing for an area that has neither a save nor damage. Only those who see its `site` hear the roll."""
    if not (blast.save or blast.damage):
        return
    if blast.save and step.is_gm and not step.forced:
        known = {name for sheet in step.fight.sheets.values() for name in sheet.all_scores()}
        if meant := likely_typo_of(blast.save, known):
            raise Invalid(f"Nobody has a score {excerpt(blast.save)}. Did you mean {meant}? If not, add force")
    damage = None
    if blast.damage:
        odds_text = "" if step.is_silent else _odds(step, blast, by, caught)
        damage = roll_damage(step, blast.damage, blast.type_, by, odds=odds_text)
        step.amend(site=site)
    passed = _roll_saves(step, blast, caught) if blast.save else set()
    if damage is None:
        return
    on_a_pass = halved(damage) if blast.half else {}
    shares: list[Damage] = [on_a_pass if who.name in passed else damage for who in caught]
    harms = [harm_from(step, who, share) for who, share in zip(caught, shares, strict=True)]
    claim(step, (Claim(harm.who.id, by.id if by else None, harm.amount) for harm in harms))
    inflict(step, harms)
    if not step.is_gm:
        step.offers.append(_for_the_unseen(damage))
    step.remember(targets=(), is_area=False)
    # What got through would tell a player of a closed foe's resistances.
    dealt = {
        harm.who.name: harm.amount if step.knows(harm.who) else max(sum(share.values()), 0)
        for harm, share in zip(harms, shares, strict=True)
    }
    step.report(Dealt(dealt))


def expected_blast_damage(step: Step, by: Combatant, target: Combatant, blast: Blast) -> float:
    """Gives the mean damage to one who is caught, allowing for their save."""
    if blast.damage is None:
        return 0
    sheet, die = step.fight.sheets[target.id], step.game.check_die
    mean = mean_taken(step.with_scores(blast.damage, by).expression, blast.type_, sheet)
    saves = Fraction()
    if die and blast.save and blast.dr is not None:
        saves = _chance_to_save(die, sheet.all_scores().get(blast.save, 0), blast.dr)
    return (TOO_MANY_DICE if mean is None else mean) * float(1 - (saves / 2 if blast.half else saves))


def _chance_to_save(die: Die, score: int, dr: int) -> Fraction:
    return Fraction(sum(face + score >= dr for face in die.faces), len(die.faces))


def _for_the_unseen(damage: Damage) -> Suggestion:
    """A player's area is worked out without those who are hidden from them, so the GM is offered their damage."""
    parts = (f"{amount}[{type_}]" if type_ else str(amount) for type_, amount in damage.items() if amount)
    return Suggestion("wound", words=("+".join(parts),), latest="unseen")


def _odds(step: Step, blast: Blast, by: Combatant | None, caught: Sequence[Combatant]) -> str:
    """Words the mean damage, and the least and greatest chance of a save among those whose scores are known."""
    chances = odds.distribution(step.with_scores(blast.damage, by).expression) if blast.damage else None
    mean = f"mean {odds.mean(chances):.1f}" if chances else ""
    die, dr = step.game.check_die, blast.dr
    scores = [step.fight.sheets[who.id].all_scores().get(blast.save or "", 0) for who in caught if step.knows(who)]
    if not (die and scores and dr is not None):
        return mean
    ends = [_chance_to_save(die, score, dr) for score in (min(scores), max(scores))]
    to_save = f"{' to '.join(dict.fromkeys(map(percent, ends)))} to save"
    # The area succeeds when a save fails.
    step.expect(chance=float(1 - sum(ends) / 2), odds=to_save)
    return clauses(mean, to_save)


def _roll_saves(step: Step, blast: Blast, caught: Sequence[Combatant]) -> set[str]:
    """Returns the names of those who passed. Real dice may be typed for the damage alone, or for every save too."""
    totals: list[Total] = []
    for who in caught:
        may_be_rolled = bool(blast.damage) and not (totals and totals[0].entered)
        totals.append(roll_check(step, who, blast.save, blast.dr, Rolling(), "saves", follow_up=may_be_rolled))
    outcomes = record_outcomes(step, caught, totals, blast.dr, Rolling())
    step.report(outcomes)
    return set(outcomes.passed)
