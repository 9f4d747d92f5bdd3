"""The `do` verb: several lines that are judged together, and saved as one change."""

from contextlib import suppress

from tracker.core.commands.refusal import Forbidden, Impossible, Incomplete, Invalid, Refusal, Ruling
from tracker.core.commands.side_effects import RunSeveral
from tracker.core.dice.rolls import Chance, lowest_faces
from tracker.core.fight import Fight
from tracker.core.words import excerpt
from tracker.language.parse import Phrase, parse_line, with_verb
from tracker.language.tokens import commands_in
from tracker.table.command_records import CommandRecords
from tracker.table.decide import Decision, decide
from tracker.table.reply import Reply
from tracker.table.state import Call


class Series:
    def __init__(self, call: Call, request: RunSeveral) -> None:
        self._table, self._seat, self.lines = call.table, call.seat, commands_in(request.text)
        if not self.lines:
            raise Incomplete("do needs commands, separated by semicolons")
        self._is_forced = False
        with suppress(Refusal):
            last = parse_line(with_verb(self.lines[-1]), call.table.fight, call.table.games)
            self._is_forced = any(isinstance(phrase, Phrase) and phrase.forced for phrase in last)

    def decide(self, line: str, fight: Fight, chance: Chance | None, records: CommandRecords | None = None) -> Decision:
        return decide(line, fight, self._table.games, chance, self._seat, allowed=self._is_forced, records=records)

    def judge(self) -> list[Fight]:
        """Refuses unless every line could be run. Returns the fight that each would start from."""
        fights = [self._table.fight]
        for line in self.lines:
            decision = self.decide(line, fights[-1], lowest_faces if self._table.chance else None)
            if decision.refusal:
                raise _naming(line, decision.refusal)
            if decision.side_effect:
                raise Invalid(f"{excerpt(line)} cannot be part of one change. Run it on its own")
            fights.append(decision.step.fight)
        return fights[:-1]


def _naming(line: str, refusal: Refusal) -> Refusal:
    """Says which line was refused. Its offer and its remedy are dropped, since they would be for the last line."""
    where = f"In {excerpt(line)}: "
    if isinstance(refusal, Ruling):
        return Ruling(where + refusal.reason)
    kind = next(each for each in (Incomplete, Invalid, Forbidden, Impossible) if isinstance(refusal, each))
    return kind(where + str(refusal))


def run_several(call: Call, request: RunSeveral) -> Reply:
    series, step = Series(call, request), call.decision.step
    series.judge()
    for line in series.lines:
        decision = series.decide(line, step.fight, call.table.chance, call.decision.records)
        if decision.refusal:
            reason = decision.refusal.reason if isinstance(decision.refusal, Ruling) else str(decision.refusal)
            step.log("note", f"Left out: {line}", working=reason)
        else:
            step.absorb(decision.step)
            step.report(*decision.step.results)
    return call.decision.reply() if step.is_query else call.commit()


def preview(call: Call, request: RunSeveral) -> Reply:
    """Shows the last thing that each line would say before its first roll."""
    series = Series(call, request)
    previews = [series.decide(*each, None).preview() for each in zip(series.lines, series.judge(), strict=True)]
    return Reply(tuple(each.events[-1] for each in previews if each.events), highlight=previews[-1].highlight)
