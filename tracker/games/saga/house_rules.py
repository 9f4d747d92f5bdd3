"""Our house rules for Saga Machine."""

from tracker.core.house_rules import FixedRule, number_rule

AP = number_rule("ap", "the Action Points that come back each turn", 2)
MOVE_COST = FixedRule("a move action costs 1 AP")
ONE_ZONE = FixedRule("in zones a move crosses one link")
FAILED_TEST = FixedRule("a failed test stops the mover just before the obstacle")
CONCEALMENT = FixedRule("a cover cell and certain effects are what count as cover or concealment")
GUARDS = FixedRule("every standing foe who is not Surprised is an active guard")
MOVE_AP = 1
ATTACK_COST = FixedRule("an attack that is rolled costs 1 AP")
ATTACK_AP = 1
USUAL_STATS = FixedRule("someone without the full sheet counts each stat that was not given as 5")
DEFENCE_ROLL = FixedRule("the round's defence is rolled at the first attack on the character, or earlier with defend")
ONE_REACTION = FixedRule("Dodge and Parry exclude each other, and each reaction is taken once and lasts for the round")
NO_DEFENCE = FixedRule("an object rolls no defence, so the GM gives dr= or says whether it is hit")
DEATH_OFFERS_DEFEAT = FixedRule("the dead stay in the fight until the GM marks them as defeated")
HEALING = FixedRule("healing lowers Fatigue, then Wounds, then Grave Wounds, and leaves Dying as it is")
