"""What a picker lists for an effect: its name, and then how long it lasts."""

from collections.abc import Iterator

from tracker.core.commands.arguments import subjects
from tracker.core.commands.candidates import Candidate
from tracker.core.commands.kinds import CandidateSource, Context
from tracker.core.spelling import fold
from tracker.core.words import count, quote

USUAL_NAMES = (
    "Blessed", "Blinded", "Burning", "Charmed", "Frightened", "Grappled", "Hasted", "Invisible", "Paralyzed",
    "Poisoned", "Prone", "Restrained", "Slowed", "Stunned", "Unconscious",
)  # fmt: skip
"""They only save typing. Unless the game has a rule for one, it is a reminder and no more."""
USUAL_TURNS = (1, 2, 3, 10)


def _names(context: Context, typed: str) -> list[Candidate]:
    game = context.game
    groups = (
        ((*game.conditions, *game.more_conditions), "has a rule in this game"),
        ([each.name for each in context.fight.effects.values() if not each.holder or each.is_held], "in this fight"),
        (USUAL_NAMES, ""),
    )
    found: dict[str, Candidate] = {}
    for names, note in groups:
        for name in names:
            found.setdefault(fold(name), Candidate.named(name, note))
    return list(found.values())


def _durations(context: Context, typed: str) -> Iterator[Candidate]:
    if context.words.keys() & {"turns", "until", "of"}:
        return
    for turns in [int(typed)] if typed.isdecimal() and len(typed) < 5 else USUAL_TURNS:
        yield _duration(count(turns, "turn"), f"turns={turns}")
    yield _duration("until their turn starts", "until=start")
    if active := context.fight.active:
        yield _duration("until this turn ends", "turns=0")
        if active not in subjects(context):
            yield _duration(f"until {active.name}'s next turn starts", f"until=start of={quote(active.name)}")
            yield _duration(f"until {active.name}'s next turn ends", f"until=end of={quote(active.name)}")


def _duration(label: str, options: str) -> Candidate:
    return Candidate(label, (options,), note=options)


EFFECT_NAMES = CandidateSource("which? Or type any name", _names, top_row="preferred", takes_new_names=True)
DURATIONS = CandidateSource("how long, if not until cleared?", _durations)
