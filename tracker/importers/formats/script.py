"""A script of commands. The table runs it, as reinforcements for the fight."""

import re

from tracker.core.game import Games
from tracker.importers.job import Job, Summary

SAMPLE = 20_000
"""How many characters are looked at to recognise a script."""


def is_mostly_commands(text: str, games: Games) -> bool:
    """Whether more than half of the lines, comments aside, start with a verb of some game."""
    lines = (line.split() for line in re.split(r"[\r\n]\ufeff?", text[:SAMPLE]))
    first_words = [words[0] for words in lines if words and not words[0].startswith("#")]
    verbs = [word for word in first_words if any(game.command(word) for game in games.values())]
    return 2 * len(verbs) > len(first_words)


def recognises(job: Job) -> bool:
    return is_mostly_commands(job.source.decoded.text, job.step.games) or job.source.path.suffix == ".fight"


def read(job: Job) -> Summary:
    return job.run_script(job.source.decoded.text, job.source.path.parent)
