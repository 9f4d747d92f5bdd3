"""Works out what follows from a fight, a line and some dice. Nothing is saved here."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from msgspec import Struct

from tracker.core.commands.command import Command
from tracker.core.commands.real_map import RealMap
from tracker.core.commands.refusal import Incomplete, Invalid, Refusal
from tracker.core.commands.side_effects import SideEffect
from tracker.core.commands.step import Step
from tracker.core.dice.rolls import Chance, Dice, Unrolled
from tracker.core.event import Event
from tracker.core.fight import Fight, Seat
from tracker.core.game import Games
from tracker.core.house_rules import DICE
from tracker.core.names import Several, find_several
from tracker.core.reminders import remind_holders
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.core.zones.exits import with_exits
from tracker.language.parse import Phrase, parse_line, with_verb
from tracker.language.tokens import cleaned
from tracker.table import rights
from tracker.table.reply import Reply

if TYPE_CHECKING:
    from tracker.table.command_records import CommandRecords


class Decision(Struct, frozen=True):
    """A line's outcome. If it was refused, `step` shows how far it got."""

    step: Step
    command: Command | None = None
    refusal: Refusal | None = None
    records: "CommandRecords | None" = None

    @property
    def awaits_dice(self) -> bool:
        return isinstance(self.refusal, Unrolled)

    @property
    def side_effect(self) -> SideEffect | None:
        return None if self.refusal else self.step.side_effect

    @property
    def subjects(self) -> Several:
        """The combatants that the command's `who` names. There are none if it names a zone, as `effect` can."""
        if who := self.step.words.get("who"):
            with suppress(Invalid):
                return find_several(who, self.step.before)
        return Several((), plural=False)

    @property
    def actor(self) -> Id | None:
        """The combatant whose action this is, if it is one that can be repeated. For several, it is the first."""
        if not (self.command and self.command.is_action):
            return None
        named = self.subjects
        if named.latest:
            return None
        people = [who for who in named.members if not who.defeated] or named.members
        return people[0].id if people else None

    @property
    def characters(self) -> tuple[str, ...]:
        """The names of those whom the command has act: its subjects, its `by`, or whoever it leaves unsaid."""
        command, fight = self.command, self.step.before
        people = list(self.subjects.members)
        if by := self.step.words.get("by"):
            with suppress(Invalid):
                people += find_several(by, fight).members
        if command and command.ends_turn:
            people += fight.acting
        elif command and command.rights == "own" and not people and fight.latest.roller in fight.combatants:
            people.append(fight.combatants[fight.latest.roller])
        return tuple(who.name for who in people)

    def reply(self, entry: int | None = None) -> Reply:
        step = self.step
        if self.refusal:
            return Reply(refusal=self.refusal, highlight=step.highlight, outlook=step.outlook)
        return Reply(tuple(step.events), step.results, None, entry, tuple(step.offers), step.highlight, step.outlook)

    def _others_to_come(self) -> list[Event]:
        """A preview stops at the first roll, so it would not otherwise show that several are going to act."""
        standing = [who.name for who in self.subjects.members if not who.defeated]
        if not (self.command and self.command.is_action and self.step.is_rehearsed and standing[1:]):
            return []
        return [Event("answer", f"{len(standing)} of them in turn, starting with {standing[0]}")]

    def preview(self) -> Reply:
        """Like `reply`, except that a roll which has not been made yet is described rather than refused."""
        if self.awaits_dice and self.step.next_roll:
            events = (*self._others_to_come(), *self.step.events, self.step.next_roll)
            return Reply(events, highlight=self.step.highlight, outlook=self.step.outlook)
        return self.reply()


def decide(
    line: str,
    fight: Fight,
    games: Games,
    chance: Chance | None,
    seat: Seat | None = None,
    *,
    allowed: bool = False,
    is_preview: bool = False,
    real_map: RealMap | None = None,
    records: "CommandRecords | None" = None,
) -> Decision:
    """Without `chance`, it stops at the first roll that has no faces. `allowed` means that the GM has approved it.

    If the line turns out to be several commands, each is recorded in `records`.
    """
    idle = Step(fight, games, Dice(None))
    try:
        if not (line := with_verb(cleaned(line))):
            raise Incomplete("Type a command. help lists them")
        if seat and not seat.gm:
            rights.require_verb(line.split()[0], idle.game, seat, fight)
        phrases = parse_line(line, fight, games)
    except Refusal as refusal:
        return Decision(idle, refusal=refusal)
    new_step = partial(Step, games=games, seat=seat, is_preview=is_preview)
    decision = Decision(idle)
    for phrase in phrases:
        if isinstance(phrase, Invalid):
            decision = Decision(idle, refusal=phrase)
            continue
        for dice in _readings_of_real_dice(phrase, fight, chance):
            # Only a move or a door may name what lies beyond an exit.
            names_exits = phrase.command.shows_reach or phrase.command.rights == "doors"
            step = new_step(with_exits(fight) if names_exits else fight, dice=dice, forced=phrase.forced or allowed)
            step.real_map = real_map
            step.record_part = None if records is None else records.record
            decision = replace(_try(phrase, step), records=records)
            if not isinstance(decision.refusal, Invalid) or decision.awaits_dice:
                return decision
    return decision


def _readings_of_real_dice(phrase: Phrase, fight: Fight, chance: Chance | None) -> Iterator[Dice]:
    """Under `rule dice players`, what was typed is first taken to be for the players' rolls alone."""
    if phrase.has_real_dice and chance and DICE.of(fight) == "players":
        yield Dice(chance, phrase.faces, phrase.results, only_for_players=True)
    yield Dice(chance, phrase.faces, phrase.results)


def _try(phrase: Phrase, step: Step) -> Decision:
    try:
        if step.seat and not step.seat.gm:
            rights.require_phrase(phrase, step, step.fight)
        step.perform(phrase.command, phrase.words, phrase.rest)
        remind_holders(step, step.fight.effects.values())
        step.finish()
    except Refusal as refusal:
        return Decision(step, phrase.command, refusal)
    return Decision(step, phrase.command)
