"""Verbs about the table itself: the game, house rules, notes, loose dice, undo and help."""

from functools import partial
from typing import Annotated

from tracker.core import limits
from tracker.core.commands.arguments import Roll, Text
from tracker.core.commands.command import Context, Kind, command
from tracker.core.commands.reading import read_choice
from tracker.core.commands.refusal import Impossible, Invalid
from tracker.core.commands.side_effects import Reverse
from tracker.core.commands.step import Step
from tracker.core.commands.usage import explain
from tracker.core.dice.notation import Notation, total
from tracker.core.names import find, matches
from tracker.core.structs import replace
from tracker.core.words import did_you_mean, excerpt


def _rule_values(context: Context) -> list[str]:
    rules = matches(context.words.get("name", ""), context.game.rules)
    return [value for rule in rules for value in rule.choices]


GameName = Annotated[str, Kind("GAME", lambda text, at: read_choice(text, at.games), lambda at: at.games)]
RuleName = Annotated[str, Kind("NAME", lambda text, _: text, lambda at: (each.name for each in at.game.rules))]
RuleValue = Annotated[str, Kind("VALUE", lambda text, _: text.lower(), _rule_values)]
Verb = Annotated[str, Kind("VERB", lambda text, _: text, lambda at: at.game.commands)]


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


@command("List the house rules, or set one", "rule", "rule dice table", rights="anyone")
def rule(step: Step, name: RuleName | None = None, value: RuleValue | None = None) -> None:
    """House rules are this tracker's rulings, not the publishers'. They are saved with the fight."""
    setup = step.fight.setup
    rules = step.game.rules if name is None else (find(name, step.game.rules, "house rule"),)
    if value is None:
        for each in rules:
            step.answer(f"{each.name} {each.written(step.fight)}", each.summary)
    else:
        step.require_own(None)
        (chosen,) = rules
        read = chosen.read(value)
        written = read if isinstance(read, str) else value
        step.update(setup=replace(setup, rules={**setup.rules, chosen.name: written}))
        step.log("setup", f"House rule: {chosen.name} {written}", working=chosen.summary)
    step.data["rules"] = {each.name: each.written(step.fight) for each in step.game.rules}


@command("Write a note that only the GM sees", "note the idol is cursed", key="N")
def note(step: Step, text: Text) -> None:
    step.log("note", f"Note: {text}", secret=True)


@command("Put words in the log for everyone", "say the bridge groans", key="'", rights="anyone")
def say(step: Step, text: Text) -> None:
    step.log("say", f"{step.speaker}: {text}")


@command("Roll any dice", "roll 2d6+1", "roll 4d6kh3 secret", "roll 1d6! faces=6,2", key="r", rights="player")
def roll(step: Step, dice: Roll, *, secret: bool = False) -> None:
    """Takes sums of numbers and dice. `d%` is a d100, `kh` and `kl` keep the highest or lowest, and `!`
    rolls again on the top face."""
    step.data["total"], step.data["faces"] = roll_notation(
        step, dice, f"{step.speaker} rolls {dice.text}", secret=secret
    )


def roll_notation(step: Step, dice: Notation, text: str, *, secret: bool) -> tuple[int, tuple[int, ...]]:
    rolled = total(dice, partial(step.roll, about=text))
    step.log(
        "roll",
        text,
        faces=rolled.marks,
        entered=rolled.entered,
        result=f"= {rolled.value}",
        working=rolled.working,
        secret=secret,
    )
    return rolled.value, rolled.faces


@command("Take back the latest change", "undo", key="u", instant=True, rights="player")
def undo(step: Step) -> None:
    """It reaches back to the start of the fight, even after a restart."""
    step.side_effect = Reverse("undo")


@command("Put back what undo took", "redo", key="U", instant=True)
def redo(step: Step) -> None:
    step.side_effect = Reverse("redo")


@command("List the verbs, or explain one", "help", "help move", rights="anyone")
def help_(step: Step, verb: Verb | None = None) -> None:
    commands = {verb: row for verb, row in step.game.commands.items() if row.is_for(step.seat)}
    if verb is None:
        for heading in dict.fromkeys(each.section for each in commands.values()):
            step.answer(f"{heading}: {' '.join(each.verb for each in commands.values() if each.section == heading)}")
        overrule = ", and force to overrule a ruling" if step.is_own(None) else ""
        step.answer(f"help VERB explains one. Add faces= to type in real dice{overrule}")
    elif row := step.game.command(verb):
        for line in explain(row):
            step.answer(line)
    else:
        raise Invalid(f"There is no verb {excerpt(verb)}{did_you_mean(verb, commands, 'help lists them')}")
