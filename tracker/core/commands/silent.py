"""A step for a fight that nobody watches."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Unpack

from msgspec.structs import astuple

from tracker.core.caching import Memo
from tracker.core.combatant import Combatant
from tracker.core.commands.command import Command, Options
from tracker.core.commands.highlight import HighlightChanges
from tracker.core.commands.kinds import Context
from tracker.core.commands.outlook import OutlookChanges
from tracker.core.commands.step import Step
from tracker.core.dice.rolls import Dice, Die, Rolled
from tracker.core.event import EventChanges, EventDetails, Sentence, Topic
from tracker.core.fight import Fight
from tracker.core.game import Games
from tracker.core.names import Several, Thing


class SilentStep(Step):
    """It follows the same rules and rolls the same dice as any step, but keeps no log, odds or highlights."""

    is_silent = True

    def __init__(self, fight: Fight, games: Games, dice: Dice, options: Memo[dict[str, object]] | None = None) -> None:
        """`options` keeps what has been read of each line. The steps of one forecast share it."""
        super().__init__(fight, games, dice)
        self._options = Memo[dict[str, object]]() if options is None else options

    def following(self) -> Step:
        later = SilentStep(self.fight, self.games, self._dice, self._options)
        # The tactics choose only attacks that reach, and a refusal after a roll wastes no dice that anyone saw.
        later.is_reach_checked = later.is_rehearsed = True
        return later

    def absorb(self, later: Step) -> None:
        self.fight = later.fight
        self.offers += later.offers
        self.commands += later.commands or 1

    def perform(self, command: Command, words: Mapping[str, str], rest: Sequence[str] = ()) -> None:
        outer, self.words = self.words, words
        try:
            context = Context(self.fight, self.games, words)
            command.function(self, *command.read_arguments(context, rest), **self._read_options(command, context))
        finally:
            self.words = outer

    def _read_options(self, command: Command, context: Context) -> dict[str, object]:
        """An option that names someone is read afresh each time, since they may have moved or been hurt.

        The rest of what an option can depend on, such as scores and units, does not change in a forecast.
        """
        key = (command.verb, *context.words.items())
        if (known := self._options.get(key)) is not None:
            return known
        options = command.read_options(context)
        values = chain(options.values(), *(astuple(each) for each in options.values() if isinstance(each, Options)))
        if any(isinstance(value, Combatant | Several) for value in values):
            return options
        return self._options.keep(key, options)

    def log(self, topic: Topic, text: Sentence, *about: Thing, **details: Unpack[EventDetails]) -> None:
        pass

    def roll(
        self,
        die: Die,
        amount: int,
        about: str,
        *,
        by: Combatant | None = None,
        follow_up: bool = False,
        **details: Unpack[EventDetails],
    ) -> Rolled:
        self.raise_objections()
        return self._dice.roll(die, amount, about)

    def take_result(self, by: Combatant | None) -> int | None:
        return None

    def amend(self, event: int = -1, **changes: Unpack[EventChanges]) -> None:
        pass

    def involve(self, *about: Thing, event: int = -1) -> None:
        pass

    def expect(self, **parts: Unpack[OutlookChanges]) -> None:
        pass

    def expect_distance(self, distance: float) -> None:
        pass

    def highlight_map(self, **parts: Unpack[HighlightChanges]) -> None:
        pass
