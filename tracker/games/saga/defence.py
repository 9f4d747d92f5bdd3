"""The round's defence die, and the reactions that improve it. Only the GM and the owner may see it."""

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import Count, Many
from tracker.core.commands.command import command
from tracker.core.commands.refusal import Forbidden, Impossible, Invalid
from tracker.core.commands.results import Result
from tracker.core.commands.step import Step
from tracker.core.fight import Fight
from tracker.core.house_rules import DICE
from tracker.core.names import require_creature
from tracker.core.structs import replace
from tracker.core.words import clauses, quote
from tracker.games.saga.conditions import boons_on_defence, require_able
from tracker.games.saga.dice import ways_to_throw
from tracker.games.saga.house_rules import DEFENCE_ROLL, ONE_REACTION, USUAL_STATS
from tracker.games.saga.rolling import Attempt, Thrown, boons_working, roll_dice, roll_test
from tracker.games.saga.sheet import RoundDefence, sheet_of


class TargetNumbers(Result, frozen=True):
    defense: int | None
    willpower: int | None


def _attempt(fight: Fight, who: Combatant, score: str) -> Attempt:
    sheet, boons = sheet_of(fight, who), boons_on_defence(fight, who)
    working = f"Defense {sheet.defense} and Willpower {sheet.willpower}"
    if not sheet.is_full:
        working = USUAL_STATS.marked(working)
    bonus = sheet.willpower if score == "willpower" else sheet.defense
    return Attempt(score.title(), bonus, sum(boons.values()), clauses(working, boons_working(boons)))


def possible_targets(step: Step, who: Combatant, score: str) -> dict[int, int]:
    """Counts the ways in which each target number can arise, as far as the one who typed the command knows."""
    known = sheet_of(step.fight, who).target_number(score)
    if known is not None and step.is_own(who):
        return {known: 1}
    return unrolled_targets(step.fight, who, score)


def unrolled_targets(fight: Fight, who: Combatant, score: str) -> dict[int, int]:
    """Counts the ways in which each target number can arise from a fresh defence roll."""
    attempt = _attempt(fight, who, score)
    targets: dict[int, int] = {}
    for throw, ways in ways_to_throw(attempt.boons).items():
        targets[attempt.bonus + throw.value] = targets.get(attempt.bonus + throw.value, 0) + ways
    return targets


def _numbers(fight: Fight, who: Combatant) -> str:
    sheet = sheet_of(fight, who)
    return f"Defense {sheet.target_number('defense')}, Willpower {sheet.target_number('willpower')}"


def _record(
    step: Step, who: Combatant, defence: RoundDefence, text: str, working: str, thrown: Thrown | None = None
) -> None:
    step.put_sheet(who, replace(sheet_of(step.fight, who), round_defence=defence))
    # A secret event is still told to the player whose command it was. A note is told to no player.
    step.log(
        "roll" if step.is_own(who) else "note",
        text,
        who,
        faces=thrown.marks if thrown else (),
        entered=bool(thrown and thrown.entered),
        result=_numbers(step.fight, who),
        working=working,
        secret=True,
    )


def _roll_in_secret(step: Step, who: Combatant, boons: int, about: str) -> Thrown:
    """Rolls the defence for a player's attack on someone else's combatant. The player may not type that die in."""
    advice = f"Ask the GM for: defend {quote(who.name)}"
    rule = DICE.of(step.fight)
    if rule == "table" or (rule == "players" and who.side == "pc"):
        raise Impossible(f"{who.name}'s defence needs a real die first. {advice}")
    if step.has_unused_dice:
        raise Forbidden(f"{who.name}'s defence die is not yours to enter. Give only your own faces")
    return roll_dice(step, who, boons, f"{about}, and {who.name}'s defence is rolled in secret")


def defend_against_attack(step: Step, who: Combatant, about: str, odds: str = "") -> None:
    """Rolls the round's defence if it has not been rolled. `about` and `odds` describe the attack in a preview."""
    # A player's view has no sheet for a closed foe. The command is run again on the real one.
    if sheet_of(step.fight, who).round_defence or who.is_closed:
        return
    attempt = _attempt(step.fight, who, "defense")
    if step.is_own(who):
        thrown = roll_dice(step, who, attempt.boons, f"{about}, after {who.name}'s defence roll", odds)
    else:
        thrown = _roll_in_secret(step, who, attempt.boons, about)
    working = clauses(attempt.working, DEFENCE_ROLL.marked("rolled at the round's first attack"))
    _record(step, who, RoundDefence(thrown.throw.value), f"{who.name}'s defence for the round", working, thrown)


def _judge_reactions(step: Step, who: Combatant, *, dodge: bool, resist: bool, parry: int | None) -> None:
    so_far = sheet_of(step.fight, who).round_defence or RoundDefence()
    require_able(step, who)
    if (dodge or parry) and (so_far.dodge or so_far.parry):
        done = "dodged" if so_far.dodge else "parried"
        step.ruling(ONE_REACTION.marked(f"{who.name} has {done} this round, and may Dodge or Parry only once"), who)
    if resist and so_far.resist:
        step.ruling(ONE_REACTION.marked(f"{who.name} has already resisted this round"), who)


def _defend(step: Step, who: Combatant, *, dodge: bool, resist: bool, parry: int | None) -> None:
    def roll(score: str, text: str) -> tuple[Thrown, str]:
        attempt = _attempt(step.fight, who, score)
        return roll_test(step, who, attempt, text), attempt.working

    defence, lasts = sheet_of(step.fight, who).round_defence, ONE_REACTION.marked("lasts for the round")
    if defence is None:
        text = f"{who.name}'s defence for the round"
        thrown, working = roll("defense", text)
        defence = RoundDefence(thrown.throw.value)
        _record(step, who, defence, text, working, thrown)
    elif not (dodge or resist or parry):
        step.answer(f"{who.name}'s defence for the round: {_numbers(step.fight, who)}")
    if dodge:
        thrown, working = roll("defense", f"{who.name} dodges")
        defence = replace(defence, dodge=max(defence.dodge, thrown.throw.value), parry=0)
        _record(step, who, defence, f"{who.name} dodges", clauses(working, "the higher die stands", lasts), thrown)
    if resist:
        thrown, working = roll("willpower", f"{who.name} resists")
        defence = replace(defence, resist=max(defence.resist, thrown.throw.value))
        _record(step, who, defence, f"{who.name} resists", clauses(working, "the higher die stands", lasts), thrown)
    if parry:
        defence = replace(defence, dodge=0, parry=parry)
        _record(step, who, defence, f"{who.name} parries", clauses(f"Defense +{parry}", lasts))


@command(
    "Roll the round's defence, or improve it", "defend Mira", "defend Mira dodge", "defend Mira parry=2", rights="own"
)
def defend(step: Step, who: Many, *, dodge: bool = False, resist: bool = False, parry: Count | None = None) -> None:
    """One d10 a round is added to both Defense and Willpower. The first attack rolls it if you have not. `dodge`
    rolls again for Defense and `resist` for Willpower, keeping the higher die, and `parry` adds to Defense. They
    last for the round, and Dodge and Parry exclude each other."""
    if dodge and parry:
        raise Invalid(ONE_REACTION.marked("Dodge and Parry exclude each other") + ". Give one of them")
    for each in who.members:
        require_creature(each, "defend")
        if dodge or resist or parry:
            _judge_reactions(step, each, dodge=dodge, resist=resist, parry=parry)
    for each in who.members:
        _defend(step, each, dodge=dodge, resist=resist, parry=parry)
    if not who.plural:
        sheet = sheet_of(step.fight, who.members[0])
        step.report(TargetNumbers(sheet.target_number("defense"), sheet.target_number("willpower")))
