"""Finding the skill that a check names, and holding its Boost to that skill's level."""

from tracker.core.combatant import Combatant
from tracker.core.commands.levels import matching_skill
from tracker.core.commands.step import Step
from tracker.core.words import listing
from tracker.games.narateer.house_rules import BEST_SKILL_CAP, MISSING_SKILL
from tracker.games.narateer.rolling import best_skill, skill_level
from tracker.games.narateer.sheet import sheet_of


def find_skill(step: Step, who: Combatant, typed: str) -> str:
    """Returns the skill's name as the sheet has it. One that is not there is taken as typed, unless it is a typo."""
    return matching_skill(typed, sheet_of(step.fight, who).skills, who.name, is_forced=step.forced)


def judge_boost(step: Step, who: Combatant, skill: str | None, boost: int) -> str:
    """Objects to more Boost than the skill allows. Returns the working."""
    if skill is None:
        return _judge_by_best_skill(step, who, boost) if boost else ""
    skills = sheet_of(step.fight, who).skills
    level = skill_level(skills, skill)
    if boost > level:
        objection = f"Boost {boost} is more than {who.name}'s {skill} level of {level}"
        if skill not in skills:
            objection = f"{MISSING_SKILL.marked(objection)} (the sheet has {listing(skills) or 'no skills'})"
        step.ruling(objection, who)
    return "" if skill in skills else MISSING_SKILL.marked(f"{skill} is not on the sheet: level 0")


def _judge_by_best_skill(step: Step, who: Combatant, boost: int) -> str:
    skills = sheet_of(step.fight, who).skills
    best = best_skill(skills)
    if best is None:
        return BEST_SKILL_CAP.marked("no skills on the sheet, so the Boost cap was not checked")
    cap = BEST_SKILL_CAP.marked(f"best skill, {best} {skills[best]}")
    if boost > skills[best]:
        step.ruling(f"Boost {boost} is more than {who.name}'s {cap}", who)
    return f"Boost is capped by the {cap}"
