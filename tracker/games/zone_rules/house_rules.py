"""Our house rules for zone traits and features that have no setting."""

from tracker.core.house_rules import FixedRule

EITHER_END = FixedRule("firing lanes and wide-open ground help sight at either end of it")
END_OF_SIGHT = FixedRule("in Lur-Asko nothing is seen beyond long range")
ONE_STEP_TIGHTER = FixedRule("Defensible moves group defence to the next tighter confinement")
LAST_LISTED = FixedRule("where a group must protect members and none are named, it protects the last listed")
TWO_FIGHT = FixedRule("in a narrow zone the first two of a side to attack in a round fight, and the protected never do")
ROUGH_IS_DIFFICULT = FixedRule("in a game with difficult terrain of its own, a rough zone is difficult terrain")
