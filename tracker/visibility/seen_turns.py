"""Under fog, records the latest turn that each viewer has seen. It is what they are shown during an unseen one."""

from tracker.core.commands.step import Step
from tracker.core.fight import Fight, SeenTurn
from tracker.core.structs import replace
from tracker.visibility.secrets import hidden, viewer_of


def record_seen_turns(step: Step, before: Fight) -> None:
    fight, turns = step.fight, step.fight.turns
    earlier = {each.viewer: each for each in turns.seen} if before.turns.running else {}
    first_round = before.turns.seen_round if before.turns.running else 0
    found = {}
    for seat in (None, *fight.seats.values()) if turns.running else ():
        viewer = viewer_of(fight, seat)
        if viewer is None or viewer in found:
            continue
        unseen = hidden(fight, seat)
        if takers := tuple(key for key in turns.takers if key not in unseen):
            found[viewer] = SeenTurn(viewer, turns.round, takers)
        else:
            found[viewer] = earlier.get(viewer, SeenTurn(viewer, first_round))
    if (seen := tuple(found.values())) != turns.seen:
        step.update(turns=replace(turns, seen=seen))
