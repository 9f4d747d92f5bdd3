"""Our house rules for Saga Machine."""

from tracker.core.house_rules import FixedRule, number_rule

AP = number_rule("ap", "the Action Points that come back each turn", 2)
MOVE_COST = FixedRule("a move action costs 1 AP")
ONE_ZONE = FixedRule("in zones a move crosses one link")
FAILED_TEST = FixedRule("a failed test stops the mover just before the obstacle")
CONCEALMENT = FixedRule("a cover cell and certain effects are what count as cover or concealment")
GUARDS = FixedRule("every standing foe who is not Surprised is an active guard")
MOVE_AP = 1
