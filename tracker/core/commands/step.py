"""One command at work: the fight as the command has changed it so far, and all that it has to report."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import partial
from typing import ClassVar, Unpack

from tracker.core.combatant import Combatant
from tracker.core.commands.blows import HeldHarm, RolledAttack
from tracker.core.commands.command import Command
from tracker.core.commands.double_meanings import double_meaning, whose_caught
from tracker.core.commands.draft import Draft
from tracker.core.commands.highlight import Highlight, HighlightChanges
from tracker.core.commands.kinds import Context
from tracker.core.commands.outlook import Outlook, OutlookChanges
from tracker.core.commands.real_map import RealMap
from tracker.core.commands.refusal import Forbidden, Ruling
from tracker.core.commands.results import Moved, Result, Results
from tracker.core.commands.side_effects import SideEffect
from tracker.core.commands.suggestions import Suggestion
from tracker.core.dice.expression import UNTYPED, with_scores
from tracker.core.dice.notation import Notation
from tracker.core.dice.rolls import Dice, Die, Rolled
from tracker.core.dice.totals import Total, entered_total, rolled_total
from tracker.core.event import Event, EventChanges, EventDetails, ListSentence, Sentence, Topic
from tracker.core.fight import Fight, Seat
from tracker.core.game import Game
from tracker.core.hooks import Hooks
from tracker.core.house_rules import DICE, FOE_DICE, PLAYER_FACES
from tracker.core.measuring.modes import Mode, mode_of
from tracker.core.names import Thing
from tracker.core.structs import replace
from tracker.core.words import clauses, percent


class Step(Draft):
    """A rule reads `fight` and replaces it. If the rule raises a `Refusal`, the step is thrown away."""

    is_silent: ClassVar[bool] = False
    """Nobody will read its log or its odds, so a rule may skip any slow work that only they need."""

    def __init__(
        self,
        fight: Fight,
        games: Mapping[str, Game],
        dice: Dice,
        seat: Seat | None = None,
        *,
        forced: bool = False,
        is_preview: bool = False,
    ) -> None:
        super().__init__(fight)
        self.games = games
        self.seat = seat
        self.forced = forced
        self.is_preview = is_preview
        """The line is still being typed, so a rule may skip slow work that does not change its answer."""
        self.events: list[Event] = []
        self.results = Results()
        self.offers: list[Suggestion] = []
        """Commands that the screen puts in the prompt next, ready to edit."""
        self.highlight = Highlight()
        self.outlook = Outlook()
        self.words: Mapping[str, str] = {}
        """The words that were typed, keyed by parameter."""
        self.action = ""
        """The name of the stored weapon or spell that is being used."""
        self.attacks_made = 0
        """How many attacks, castings and areas the command has come to so far."""
        self.held_harm: HeldHarm | None = None
        """While several attack, their harm waits here."""
        self.rolled_attacks: list[RolledAttack] | None = None
        """While an attack or a stored action is carried out, each roll to hit is kept here for the summary."""
        self.is_approaching = False
        """The move is toward a combatant, so part of the way is worth offering if it is too far."""
        self.is_rehearsed = False
        """The command has already been judged as a whole, so its parts need not be judged ahead again."""
        self.is_reach_checked = False
        """The distance and the sight of the attack have already been judged, by these same rules."""
        self.is_from_bestiary = False
        """`add` is being run again, with the stats of an entry in the bestiary."""
        self.next_roll: Event | None = None
        """Describes the roll that is about to be made. A preview stops at the first roll and shows this."""
        self.side_effect: SideEffect | None = None
        self.real_map: RealMap | None = None
        """It is set for a player under fog, whose move is planned on a map that they know only in part."""
        self.commands = 0
        """How many whole commands it has absorbed."""
        self.record_part: Callable[[Step, Step], None] | None = None
        """The table sets it, to learn of each of those before it is absorbed."""
        self._dice = dice
        self._objections: list[str] = []
        self._remedy = ""
        self._part_ways: list[Suggestion] = []
        self._overruled: set[str] = set()
        self._notes: set[str] = set()
        self._typed: Mapping[str, str] | None = None

    @property
    def game(self) -> Game:
        return self.games[self.fight.setup.game]

    @property
    def hooks(self) -> "Hooks[Step]":
        return self.game.hooks

    @property
    def mode(self) -> Mode:
        return mode_of(self.fight)

    @property
    def is_query(self) -> bool:
        return all(event.topic == "answer" for event in self.events)

    def perform(self, command: Command, words: Mapping[str, str], rest: Sequence[str] = ()) -> None:
        """Reads the words, which are keyed by parameter, and runs the command's rule.

        A rule may perform another command, and has its own `words` again afterwards. Those of the first command stay
        once it is over, for the table to read.
        """
        if self._typed is None:
            self.words = self._typed = words
        with self.using_words(words):
            arguments, options = command.read(Context(self.fight, self.games, words), rest)
            # The first argument is whoever acts, which nobody takes for a cell.
            read = zip(command.arguments[1:], arguments[1:], strict=False)
            typed = [(words[param.key], value) for param, value in read if words.get(param.key) in self._typed.values()]
            note = clauses(*(double_meaning(word, value, self.fight) for word, value in typed))
            note = clauses(note, whose_caught(words.values(), self.fight))
            first_event = len(self.events)
            try:
                command.function(self, *arguments, **options)
            finally:
                self._add_working(note, first_event)

    @contextmanager
    def using_words(self, words: Mapping[str, str]) -> Iterator[None]:
        outer, self.words = self.words, words
        try:
            yield
        finally:
            self.words = outer

    def _add_working(self, note: str, at: int) -> None:
        """Adds a note, once in a step, to that event or else to the roll that a preview stopped at."""
        if not note or note in self._notes:
            return
        self._notes.add(note)
        if at < len(self.events):
            self.events[at] = replace(self.events[at], working=clauses(self.events[at].working, note))
        elif self.next_roll:
            self.next_roll = replace(self.next_roll, working=clauses(self.next_roll.working, note))

    def follow_with(self, command: Command, words: Mapping[str, str]) -> None:
        """Runs another command as part of this one. Its events are kept, and its results are not."""
        own_results, self.results = self.results, Results()
        try:
            self.perform(command, words)
        finally:
            self.results = own_results

    def following(self) -> "Step":
        """Makes the step for the next whole command of the same change. See `series.py`."""
        later = Step(self.fight, self.games, self._dice, self.seat)
        later.held_harm = self.held_harm
        return later

    def absorb(self, later: "Step") -> None:
        """Takes over the outcome of a step that followed this one."""
        if self.record_part:
            self.record_part(self, later)
        self.commands += later.commands or 1
        self.fight, self.outlook = later.fight, later.outlook
        self.events += later.events
        self.offers += later.offers
        if later.results.get(Moved):
            self.highlight = later.highlight
        elif later.highlight.is_on_map:
            # The way that was walked matters more than the line of the attack that followed it.
            path, route = self.highlight.path, self.highlight.route or later.highlight.route
            self.highlight = replace(later.highlight, path=path, route=route)

    def highlight_map(self, **parts: Unpack[HighlightChanges]) -> None:
        """Highlights part of the map while the command is being typed."""
        self.highlight = replace(self.highlight, **parts)

    def expect(self, **parts: Unpack[OutlookChanges]) -> None:
        """Records the distance or the odds, for a picker to show."""
        self.outlook = replace(self.outlook, **parts)

    def expect_distance(self, distance: float) -> None:
        """Records a distance, which is in links in zones mode and otherwise in cells."""
        self.expect(distance=distance, away=self.mode.told(distance, self.game.measures.scale))

    def expect_chance(self, chance: Fraction | float, outcome: str) -> None:
        """Records the odds. `outcome` follows the percentage, as "to hit" does."""
        self.expect(chance=float(chance), odds=f"{percent(chance)} {outcome}")

    def report(self, *results: Result) -> None:
        self.results.add(*results)

    def log(self, topic: Topic, text: Sentence, *about: Thing, **details: Unpack[EventDetails]) -> None:
        """Everything that the text names must be in `about` or in its list of names, or a secret could be told."""
        event = Event(topic, str(text), tuple(thing.id for thing in about), **details)
        if isinstance(text, ListSentence):
            event = replace(
                event,
                about=(*event.about, *(who.id for who in text.people)),
                listed=tuple((who.id, who.name) for who in text.people),
                around=(text.before, text.after),
                if_nobody=text.if_nobody,
                if_unseen=text.if_unseen,
                if_alone=text.if_alone,
            )
        self.events.append(event)

    def amend(self, event: int = -1, **changes: Unpack[EventChanges]) -> None:
        """Changes an event that is already logged."""
        self.events[event] = replace(self.events[event], **changes)

    def involve(self, *about: Thing, event: int = -1) -> None:
        """Adds participants to an event that is already logged."""
        old = self.events[event]
        keys = (*old.essential, *(thing.id for thing in about), *(key for key, _ in old.listed))
        self.events[event] = replace(old, about=keys)

    @property
    def speaker(self) -> str:
        return self.seat.name if self.seat and not self.seat.gm else "GM"

    @property
    def is_gm(self) -> bool:
        return self.seat is None or self.seat.gm

    def is_own(self, who: Combatant | None) -> bool:
        return self.is_gm or bool(self.seat and who and who.id in self.seat.plays)

    def knows(self, who: Combatant) -> bool:
        """Whether the one who typed the command may know this combatant's sheet."""
        return self.is_own(who) or who.side != "foe" or FOE_DICE.of(self.fight) == "open"

    def require_gm(self) -> None:
        self.require_own(None)

    def require_own(self, *people: Combatant | None) -> None:
        """Refuses unless the seat plays them all. None stands for something that only the GM controls."""
        for who in people:
            if not self.is_own(who):
                raise Forbidden(f"{who.name} is not yours to play" if who else "Only the GM can do that")

    def require_host(self, to: str) -> None:
        if self.seat:
            raise Forbidden(f"Only the GM at the host's own terminal can {to}")

    def answer(self, text: str, working: str = "") -> None:
        """Replies to a query. A step that has nothing but answers is not saved."""
        self.log("answer", text, working=working)

    def ruling(self, reason: str, *about: Thing, remedy: str = "", offer: Suggestion | None = None) -> None:
        """Objects to something irregular, unless it is forced. The rule carries on, as it may yet prove impossible.

        `remedy` is a word, such as `run`, that may meet the objection if it is added to the line. `offer` is a
        command that does part of what was asked.
        """
        if not self.forced:
            self._objections.append(reason)
            self._remedy = self._remedy or remedy
            if offer:
                self._part_ways.append(offer)
        elif reason not in self._overruled:
            self._overruled.add(reason)
            self.log("ruling", f"GM's call: {reason}", *about)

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
        """Rolls dice. `about` and `details` describe the roll in a preview, and when real dice are asked for."""
        self.raise_objections()
        self.next_roll = Event("roll", about, **details)
        is_real = self._rolls_real_dice(by)
        # A player types no faces for someone else's combatant, unless the tracker may not roll them.
        may_type = by is None or self.is_own(by) or is_real or DICE.of(self.fight) == "table"
        dice = self._dice if may_type else self._dice.untyped()
        return dice.roll(die, amount, about, follow_up=follow_up, is_real=is_real)

    def take_result(self, by: Combatant | None) -> int | None:
        """Takes the next of the results that were typed with `total=` or `dots=`, in place of a roll's faces."""
        self.raise_objections()
        if by and not self.knows(by):
            # A result that was refused as out of range would give a closed foe's score away.
            return None
        return self._dice.take_result(is_real=self._rolls_real_dice(by))

    def total(
        self,
        dice: Notation,
        about: str,
        *,
        by: Combatant | None = None,
        follow_up: bool = False,
        **details: Unpack[EventDetails],
    ) -> Total:
        """Rolls a notation, whose scores are those of `by`."""
        if isinstance(dice.expression, int):
            return Total(dice.expression, {UNTYPED: dice.expression}, natural=None)
        dice = self.with_scores(dice, by)
        if dice.has_dice and (result := self.take_result(by)) is not None:
            return entered_total(dice, result)
        return rolled_total(dice, partial(self.roll, about=about, by=by, follow_up=follow_up, **details))

    def with_scores(self, dice: Notation, who: Combatant | None) -> Notation:
        sheet = self.fight.sheets.get(who.id) if who else None
        scores = sheet.all_scores() if sheet else {}
        return dice.changed(lambda tree: with_scores(tree, scores, who.name if who else None))

    def _rolls_real_dice(self, by: Combatant | None) -> bool:
        if not self.is_gm and PLAYER_FACES.of(self.fight) == "forbidden":
            return False
        return DICE.of(self.fight) == "players" and (by.side == "pc" if by else not self.is_gm)

    def rolls_for(self, who: Combatant) -> bool:
        """Whether the tracker makes their next roll, so that no faces were typed and none will be asked for."""
        return not (self.has_unused_dice or self._rolls_real_dice(who) or DICE.of(self.fight) == "table")

    @property
    def has_unused_dice(self) -> bool:
        return self._dice.has_more

    def allow_spare_faces(self) -> None:
        """A player cannot know if a roll against a closed foe needs more dice, and a refusal would tell them."""
        self._dice.may_be_left_over = True

    def finish(self) -> None:
        """Refuses if any objection stands, or if typed faces were left over."""
        self.raise_objections()
        self._dice.finish()

    def raise_objections(self) -> None:
        """Refuses if any objection stands."""
        if self._objections:
            raise Ruling.offering(". ".join([*dict.fromkeys(self._objections)][:4]), self._remedy, self._part_ways)
