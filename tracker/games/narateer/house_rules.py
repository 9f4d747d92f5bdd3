"""House rules for what the Narateer pages leave open."""

from tracker.core.house_rules import FixedRule, choice_rule, factor_rule, number_rule

MOVE_COST = number_rule("move-cost", "the AD that each declared move costs", 1)
SLOWED = number_rule("slowed", "the extra AD that Slowed adds to each payment", 1)
SPRINT = factor_rule("sprint", "a sprint's multiple of Base Movement", 3)
ADVANTAGE = choice_rule(
    "advantage",
    "manual: you apply it with reroll; one, all: the tracker rerolls that many dice",
    "manual",
    "one",
    "all",
)

MEETING_SUCCEEDS = FixedRule("a roll that meets its Difficulty Rating succeeds")
UNRATED_SUCCEEDS = FixedRule("a casting or a sprint with no Difficulty Rating succeeds")
MISSING_SKILL = FixedRule("a skill that is not on the sheet is level 0")
BEST_SKILL_CAP = FixedRule("with no skill named, the best one on the sheet caps the Boost")
UNPAID_FAILS = FixedRule("when several roll at once, one who cannot pay fails without rolling")
ATTACK_MARGIN = FixedRule("an attack offers as many Wounds as its dots exceed the defence's")
WAITING_ATTACKS = FixedRule("an attack waits for a defence until its attacker's next turn starts")
FAILED_SPRINT = FixedRule("a failed sprint goes as far as a run")
WHOLE_SPACES = FixedRule("a distance is rounded down to whole Spaces")
WAITING_WOUNDS = FixedRule("Wounds that wait for a choice hold up the victim's dice and the turn")
FORCED_WOUNDS = FixedRule("with no choice made, Wounds take Ready AD, Ready MD, Used and committed dice in that order")
REROLL_LIMITS = FixedRule("a player rerolls once, before their dice change or the turn passes")
