"""A step for a fight that nobody watches."""

from collections.abc import Mapping, Sequence
from typing import Unpack

from tracker.core.commands.command import Command
from tracker.core.commands.highlight import HighlightChanges
from tracker.core.commands.kinds import Context
from tracker.core.commands.outlook import OutlookChanges
from tracker.core.commands.step import Step
from tracker.core.event import EventChanges, EventDetails, Sentence, Topic
from tracker.core.names import Thing


class SilentStep(Step):
    """It follows the same rules and rolls the same dice as any step, but keeps no log, odds or highlights."""

    is_silent = True
    commands = 0
    """How many commands it has absorbed."""

    def following(self) -> Step:
        return SilentStep(self.fight, self.games, self._dice)

    def absorb(self, later: Step) -> None:
        self.fight = later.fight
        self.offers += later.offers
        self.commands += 1

    def perform(self, command: Command, words: Mapping[str, str], rest: Sequence[str] = ()) -> None:
        outer, self.words = self.words, words
        try:
            arguments, options = command.read(Context(self.fight, self.games, words), rest)
            command.function(self, *arguments, **options)
        finally:
            self.words = outer

    def log(self, topic: Topic, text: Sentence, *about: Thing, **details: Unpack[EventDetails]) -> None:
        pass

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
