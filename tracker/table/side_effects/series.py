"""The `do` verb: several lines that are judged together, and saved as one change."""

from tracker.core.commands.refusal import Forbidden, Impossible, Incomplete, Invalid, Refusal, Ruling
from tracker.core.commands.side_effects import RunSeveral
from tracker.core.dice.rolls import Chance
from tracker.core.fight import Fight
from tracker.core.words import excerpt
from tracker.language.tokens import commands_in
from tracker.table.decide import Decision, decide
from tracker.table.reply import Reply
from tracker.table.state import Call


def _lowest(sides: int) -> int:
    """With the lowest faces an attack does little, and a roll to move succeeds."""
    return 0


def _judge(call: Call, request: RunSeveral) -> list[tuple[str, Fight]]:
    """Refuses unless every line could be run. Returns each with the fight that it would start from."""
    table, fight, judged = call.table, call.table.fight, []
    for line in commands_in(request.text):
        decision = _decide(call, request, line, fight, _lowest if table.chance else None)
        if decision.refusal:
            raise _naming(line, decision.refusal)
        if decision.side_effect:
            raise Invalid(f"{excerpt(line)} cannot be part of one change. Run it on its own")
        judged.append((line, fight))
        fight = decision.step.fight
    if not judged:
        raise Incomplete("do needs commands, parted by semicolons")
    return judged


def _decide(call: Call, request: RunSeveral, line: str, fight: Fight, chance: Chance | None) -> Decision:
    return decide(line, fight, call.table.games, chance, call.seat, allowed=request.is_forced)


def _naming(line: str, refusal: Refusal) -> Refusal:
    """Says which line was refused. Its offer is dropped, since taking it up would lose the other lines."""
    where = f"In {excerpt(line)}: "
    if isinstance(refusal, Ruling):
        return Ruling(where + refusal.reason)
    kind = next(each for each in (Incomplete, Invalid, Forbidden, Impossible) if isinstance(refusal, each))
    return kind(where + str(refusal))


def run_several(call: Call, request: RunSeveral) -> Reply:
    step = call.decision.step
    for line, _ in _judge(call, request):
        decision = _decide(call, request, line, step.fight, call.table.chance)
        if decision.refusal:
            reason = decision.refusal.reason if isinstance(decision.refusal, Ruling) else str(decision.refusal)
            step.log("note", f"Left out: {line}", working=reason)
        else:
            step.absorb(decision.step)
            step.report(*decision.step.results)
    return call.decision.reply() if step.is_query else call.commit()


def preview(call: Call, request: RunSeveral) -> Reply:
    """Shows the last thing that each line would say before its first roll."""
    previews = [_decide(call, request, line, fight, None).preview() for line, fight in _judge(call, request)]
    events = tuple(each.events[-1] for each in previews if each.events)
    return Reply(events, highlight=previews[-1].highlight)
