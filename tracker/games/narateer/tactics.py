"""Narateer's part of an automatic turn: Boost, Trance, defending, and choosing Wounds."""

from collections.abc import Callable, Mapping

from tracker.core.combatant import Combatant
from tracker.core.commands.step import Step
from tracker.core.commands.suggestions import Suggestion
from tracker.core.fight import Fight
from tracker.core.names import select
from tracker.core.tactics import Play
from tracker.core.words import count, dice_count, listing
from tracker.games.common.combat.area_options import Area
from tracker.games.common.combat.effects import Lasting
from tracker.games.common.tactics.game_tactics import Extras, GameTactics, SoFar, option_of
from tracker.games.common.tactics.rated_action import RatedAction
from tracker.games.narateer.body import LARGEST
from tracker.games.narateer.boosting import Defences, attack_boost, defence_boost, mean_wounds
from tracker.games.narateer.house_rules import MOVE_COST
from tracker.games.narateer.latest_roll import Casting
from tracker.games.narateer.options import Attempt
from tracker.games.narateer.payment import surcharges
from tracker.games.narateer.sheet import rerollable_roll, sheet_of
from tracker.games.narateer.waiting import waiting_on
from tracker.games.narateer.wound_options import loss_word

DEFENCE_SKILLS = ("dodge", "defence", "defense", "parry", "block", "shield", "evade", "evasion", "acrobatics")
MOST_ATTACKS_TO_COME = 3


class NarateerTactics(GameTactics):
    assumptions = (
        "A turn is a walk or a run, and one attack. Out means every die Wounded",
        "Boost is weighed against the dice held back for defence. Every attack is defended, and nothing is rerolled",
    )
    may_attack_after_run = True

    def toughness(self, fight: Fight, who: Combatant) -> int | None:
        body = sheet_of(fight, who).body
        return body.size - body.wounded if body.size else super().toughness(fight, who)

    def is_out(self, fight: Fight, who: Combatant) -> bool:
        return fight.sheets[who.id].is_down() or super().is_out(fight, who)

    def may_move(self, fight: Fight, who: Combatant, so_far: SoFar) -> bool:
        return not so_far.moves and sheet_of(fight, who).body.ad >= MOVE_COST.of(fight)

    def harm(self, step: Step, who: Combatant, target: Combatant, options: Mapping[str, object]) -> float:
        attempt = _attempt(options)
        if attempt is None:
            return super().harm(step, who, target, options)
        dice = (_magic_dice(options) or 1) + attempt.bonus + _skill_level(step.fight, who, options)
        if not _magic_dice(options):
            return mean_wounds(dice, 1, LARGEST)
        area, lasting = option_of(options, Area), option_of(options, Lasting)
        if area is None or options.get("ongoing") or (lasting and (lasting.is_timed or lasting.impairs)):
            return 0
        if area.diameter is not None:
            # Whoever fails a check against its dots takes one Wound.
            return mean_wounds(dice, 1, 1)
        # A spell with neither an area nor a range may well be a help.
        return mean_wounds(dice, 1, LARGEST) if area.range else 0

    def can_pay(self, fight: Fight, who: Combatant, rated: RatedAction) -> bool:
        return _attempt(rated.options) is None or _spare_dice(fight, who, rated) >= 0

    def extras(self, fight: Fight, who: Combatant, target: Combatant, rated: RatedAction, enemy_count: int) -> Extras:
        attempt, md = _attempt(rated.options), _magic_dice(rated.options)
        if attempt is None:
            return Extras()
        spare, theirs = _spare_dice(fight, who, rated), sheet_of(fight, target).body
        is_improvised = not rated.name and bool(fight.actions.get(who.id))
        most_in_answer = 1 if rated.area else 1 + _defence_skill(fight, target)[1]
        boost = attack_boost(
            dice=(md or 1) + attempt.bonus,
            spare=spare,
            cap=0 if is_improvised else _skill_level(fight, who, rated.options),
            own=Defences(self.toughness(fight, who) or LARGEST, 1 + _defence_skill(fight, who)[1]),
            theirs=Defences(self.toughness(fight, target) or LARGEST, min(theirs.ad, most_in_answer)),
            attacks_to_come=_attacks_to_come(fight, who, enemy_count),
        )
        short = md - sheet_of(fight, who).body.md
        trance = Play(who, Suggestion("trance", (who.name,), (str(short),)), f"{rated.name} needs {md} MD")
        return Extras(
            (trance,) if short > 0 else (),
            (("boost", str(boost)),) if boost or attempt.boost else (),
            f"keeps {dice_count(spare - boost)} for defence" if spare > boost else "",
        )

    def reaction(self, fight: Fight, who: Combatant, count_enemies: Callable[[], int]) -> Play | None:
        sheet = sheet_of(fight, who)
        if sheet.pending:
            return _choice_of_wounds(fight, who)
        waiting = waiting_on(fight, who, is_gm=True) if sheet.threat else []
        return _defence(fight, who, tuple(threat.dots for threat in waiting), count_enemies()) if waiting else None

    def answer_to_area(self, fight: Fight) -> Suggestion | None:
        latest = fight.latest
        if not (
            latest.is_area
            and not fight.combatants.keys().isdisjoint(latest.targets)
            and latest.roller in fight.combatants
        ):
            return None
        roll = rerollable_roll(fight, fight.combatants[latest.roller])
        if not (roll and isinstance(roll.purpose, Casting) and roll.purpose.is_area and roll.success and roll.dots):
            return None
        return Suggestion("check", latest="caught", options=(("dr", str(roll.dots)),))

    def caveats(self, fight: Fight) -> list[str]:
        fighters = [who for who in fight.roster() if who.is_standing]
        spells = {
            action.name
            for who in fighters
            for action in fight.actions.get(who.id, ())
            if {"md", "range"} <= action.options.keys() and "ongoing" not in action.options
        }
        found = {
            "With no weapon stored, these make plain attacks": [
                who.name for who in fighters if not fight.actions.get(who.id)
            ],
            "With no skills, these never Boost": [who.name for who in fighters if not sheet_of(fight, who).skills],
            "These spells are taken for attacks, and an area deals 1 Wound on a failed check": sorted(spells),
        }
        return [f"{text}: {listing(names)}" for text, names in found.items() if names]


def _attempt(options: Mapping[str, object]) -> Attempt | None:
    """An attack and a casting have one. An area that is no spell does not."""
    attempt = options.get("attempt")
    return attempt if isinstance(attempt, Attempt) else None


def _magic_dice(options: Mapping[str, object]) -> int:
    md = options.get("md")
    return md if isinstance(md, int) else 0


def _skill_level(fight: Fight, who: Combatant, options: Mapping[str, object]) -> int:
    """Gives the most Boost that the action allows."""
    skills, skill = sheet_of(fight, who).skills, options.get("skill")
    if not isinstance(skill, str):
        return max(skills.values(), default=0)
    return skills[skill] if skill in skills else skills.get(select(skill, skills) or "", 0)


def _spare_dice(fight: Fight, who: Combatant, rated: RatedAction) -> int:
    """Counts the Ready AD that are left after paying for the action with no Boost, and for any Trance that it needs."""
    body, md, attempt = sheet_of(fight, who).body, _magic_dice(rated.options), _attempt(rated.options)
    price = max(md - body.md, 0) if md else 1
    return body.ad - price - (attempt.extra if attempt else 0) - surcharges(fight)[who.id]


def _defence_skill(fight: Fight, who: Combatant) -> tuple[str, int]:
    """Gives a skill whose name says that it defends, or else that of a melee weapon to parry with, and its level."""
    skills = sheet_of(fight, who).skills
    names = [name for name in skills if name.lower() in DEFENCE_SKILLS]
    if not names:
        melee = (each.options for each in fight.actions.get(who.id, ()) if not {"ranged", "md"} & each.options.keys())
        names = [options["skill"] for options in melee if options.get("skill") in skills]
    best = max(names, key=skills.__getitem__, default="")
    return best, skills.get(best, 0)


def _attacks_to_come(fight: Fight, who: Combatant, enemy_count: int) -> int:
    """Expects the enemies to share their attacks evenly."""
    friends = sum(each.is_standing and not each.opposes(who) for each in fight.combatants.values())
    return min(-(-enemy_count // max(friends, 1)), MOST_ATTACKS_TO_COME)


def _defence(fight: Fight, who: Combatant, dots: tuple[int, ...], enemy_count: int) -> Play:
    (skill, level), ready = _defence_skill(fight, who), sheet_of(fight, who).body.ad
    scoring, surcharge = tuple(filter(None, dots)), surcharges(fight)[who.id]
    answered = len(sheet_of(fight, who).threats)
    # On their own turn they have Refreshed already, and will want dice to attack with.
    to_come = 1 if who.id in fight.turns.takers else max(_attacks_to_come(fight, who, enemy_count) - answered, 0)
    boost = defence_boost(scoring, ready=ready - surcharge * len(scoring), cap=level, attacks_to_come=to_come)
    options = [("boost", str(boost))] if boost else []
    # With `each`, no die is spent against no dots, and one who cannot pay is not refused.
    if len(dots) > 1 or not scoring or ready <= surcharge:
        options.append(("each", "yes"))
    command = Suggestion("defend", (who.name,), (skill,) if skill else (), options=tuple(options))
    return Play(who, command, f"against {listing(count(each, 'dot') for each in dots)}")


def _choice_of_wounds(fight: Fight, who: Combatant) -> Play:
    """An AD can become an MD but not the other way, so MD go first. A held spell goes last."""
    sheet = sheet_of(fight, who)
    body, kinds = sheet.body, []
    for _ in range(min(sheet.pending, body.size - body.wounded)):
        exposed = body.exposed()
        loss = "md" if "md" in exposed else exposed[0]
        kinds.append(loss_word(fight, loss))
        body = body.wound(loss)
    return Play(who, Suggestion("take", (who.name,), (",".join(kinds),)), "keeps AD and spells longest")
