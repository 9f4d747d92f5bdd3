"""What a picker lists for `add`: whoever needs no stats, and then how many of them."""

from collections.abc import Iterator

from tracker.core.commands.candidates import Candidate
from tracker.core.commands.kinds import CandidateSource, Context
from tracker.core.copies import latest_copy, stem
from tracker.core.spelling import fold
from tracker.games.common.roster.kept_names import kept_candidates

USUAL_NUMBERS = (2, 3, 4, 6)


def _known_creatures(context: Context, typed: str) -> Iterator[Candidate]:
    foes = (who for who in reversed(context.fight.combatants.values()) if who.side == "foe" and not who.kind)
    present = {fold(stem(who.name)): stem(who.name) for who in foes}
    for name in present.values():
        yield Candidate.named(name, "another copy")
    yield from (each for each in kept_candidates(context, typed) if fold(each.label) not in present)


def _numbers(context: Context, typed: str) -> Iterator[Candidate]:
    name = context.words.get("name", "")
    is_known = fold(name) in context.game.bestiary or latest_copy(context.fight, name)
    if is_known and "copies" not in context.words:
        numbers = [int(typed)] if typed.isdecimal() and len(typed) < 5 else USUAL_NUMBERS
        yield from (Candidate(f"{each} of them", (f"x{each}",)) for each in numbers)
        yield from (Candidate(f"{each} as a squad", (f"x{each} squad",), "they share one turn") for each in numbers)


KNOWN_CREATURES = CandidateSource(
    "whom? Or type a new name", _known_creatures, top_row="preferred", takes_new_names=True
)
NUMBERS = CandidateSource("how many, if not one?", _numbers)
