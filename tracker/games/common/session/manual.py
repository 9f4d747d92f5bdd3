"""The `help` verb."""

from typing import Annotated

from tracker.core.commands.command import command
from tracker.core.commands.kinds import Kind
from tracker.core.commands.refusal import Invalid
from tracker.core.commands.step import Step
from tracker.core.commands.usage import explain
from tracker.core.words import did_you_mean, excerpt

Verb = Annotated[str, Kind("VERB", lambda text, _: text, lambda at: at.game.commands)]


@command("List the verbs, or explain one", "help", "help move", rights="anyone")
def help_(step: Step, verb: Verb | None = None) -> None:
    commands = {verb: row for verb, row in step.game.commands.items() if row.is_for(step.seat, step.fight)}
    if verb is None:
        for heading in dict.fromkeys(each.section for each in commands.values()):
            step.answer(f"{heading}: {' '.join(each.verb for each in commands.values() if each.section == heading)}")
        overrule = ", and force to overrule a ruling" if step.is_gm else ""
        step.answer(f"help VERB explains one. Add faces= to type in real dice{overrule}")
    elif row := step.game.command(verb):
        for line in explain(row):
            step.answer(line)
    else:
        raise Invalid(f"There is no verb {excerpt(verb)}{did_you_mean(verb, commands, 'help lists them')}")
