"""Several whole commands that make one change. Each has a step of its own, so it does what it would do if typed."""

from tracker.core.commands.step import Step
from tracker.core.commands.suggestions import Suggestion
from tracker.core.reminders import remind_holders


def run_next(step: Step, suggestion: Suggestion) -> None:
    """Runs the command and adds its outcome to `step`. If it is refused, `step` is as it was.

    The suggestion's `words` must all be arguments, with any flags among its options.
    """
    command, own = step.game.commands[suggestion.verb], step.following()
    who = suggestion.latest or ",".join(suggestion.who)
    arguments = (who, *suggestion.words) if who else suggestion.words
    words = dict(zip(command.argument_keys, arguments, strict=False))
    words.update(suggestion.options)
    own.perform(command, words)
    if own.events:
        remind_holders(own, own.fight.effects.values())
    own.raise_objections()
    step.absorb(own)
