"""Our house rules for Saga Machine."""

from tracker.core.house_rules import number_rule

AP = number_rule("ap", "the Action Points that come back each turn", 2)
