"""Our house rules for moving in Lur-Asko."""

from tracker.core.house_rules import FixedRule

ONE_LINK = FixedRule("a move crosses one link, and a feature is entered from its own zone")
SPD_ROLL = FixedRule("a move rolls the larger of the zones' dice, and succeeds if that plus Hindrance is at most SPD")
NO_ROLL = FixedRule("Simple access, and the way into a Fall, need no roll")
