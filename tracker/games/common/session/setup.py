"""Verbs that choose the game, the title and the house rules."""

from collections.abc import Sequence
from typing import Annotated, Any

from tracker.core import limits, turns
from tracker.core.commands.arguments import Text
from tracker.core.commands.command import command
from tracker.core.commands.kinds import Context, Kind
from tracker.core.commands.reading import read_choice
from tracker.core.commands.refusal import Impossible
from tracker.core.commands.results import Result
from tracker.core.commands.step import Step
from tracker.core.house_rules import ORDER, TIES, HouseRule
from tracker.core.names import find, matches
from tracker.core.structs import replace


def _rule_values(context: Context) -> list[str]:
    rules = matches(context.words.get("name", ""), context.game.rules)
    return [value for rule in rules for value in rule.choices]


GameName = Annotated[str, Kind("GAME", lambda text, at: read_choice(text, at.games), lambda at: at.games)]
RuleName = Annotated[str, Kind("NAME", lambda text, _: text, lambda at: (each.name for each in at.game.rules))]
RuleValue = Annotated[str, Kind("VALUE", lambda text, _: text.lower(), _rule_values)]


@command("Choose the game", "game lur-asko")
def game(step: Step, name: GameName) -> None:
    """Only before anyone is added."""
    setup, chosen = step.fight.setup, step.games[name]
    if step.fight.combatants and name != setup.game:
        raise Impossible(f"Everyone here has a {step.game.title} sheet. Choose the game before adding anyone")
    rules = {each.name: setup.rules[each.name] for each in chosen.rules if each.name in setup.rules}
    step.update(setup=replace(setup, game=name, rules=rules))
    step.log("setup", f"Game: {chosen.title}")


@command("Name the fight", "title Ambush at the ford")
def title(step: Step, text: Text) -> None:
    limits.at_most(len(text), 2 * limits.NAME, "characters in a title")
    step.update(setup=replace(step.fight.setup, title=text))
    step.log("setup", f"Title: {text}")


class HouseRules(Result, frozen=True):
    rules: dict[str, str]


def _rules_meant(rules: Sequence[HouseRule[Any]], name: str, value: str | None) -> Sequence[HouseRule[Any]]:
    """The start of a name may fit several rules. The value then says which is meant, as in `rule f open`."""
    fitting = matches(name, rules)
    if value is None and fitting:
        return fitting
    accepting = [each for each in fitting if value is not None and each.accepts(value)]
    return accepting if len(accepting) == 1 else [find(name, rules, "house rule")]


@command("List the house rules, or set one", "rule", "rule dice table", rights="anyone")
def rule(step: Step, name: RuleName | None = None, value: RuleValue | None = None) -> None:
    """House rules are this tracker's rulings, not the publishers'. They are saved with the fight."""
    setup = step.fight.setup
    rules = step.game.rules if name is None else _rules_meant(step.game.rules, name, value)
    if value is None:
        for each in rules:
            step.answer(f"{each.name} {each.written(step.fight)}", each.summary)
    else:
        step.require_gm()
        (chosen,) = rules
        read = chosen.read(value)
        written = read if isinstance(read, str) else value
        is_changed = written != chosen.written(step.fight)
        step.update(setup=replace(setup, rules={**setup.rules, chosen.name: written}))
        if is_changed and chosen in (ORDER, TIES):
            turns.sort(step)
        step.log("setup", f"House rule: {chosen.name} {written}", working=chosen.summary)
    step.report(HouseRules({each.name: each.written(step.fight) for each in step.game.rules}))
