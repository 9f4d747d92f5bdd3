"""House rules for what the Narateer pages leave open."""

from tracker.core.house_rules import choice_rule, factor_rule, number_rule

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
