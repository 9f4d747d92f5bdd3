"""A fight in progress."""

from itertools import islice
from random import Random
from typing import Any

from tracker.core.dice import Unrolled
from tracker.core.event import Event
from tracker.core.fight import Combatant, Fight
from tracker.core.game import Game
from tracker.core.house_rules import DICE
from tracker.core.names import find_several
from tracker.core.refusal import Impossible, Refusal
from tracker.language.compose import again
from tracker.language.tokens import cleaned
from tracker.store.format import Entry, FileError
from tracker.store.writer import Writer
from tracker.table import history
from tracker.table.decide import Decision, decide
from tracker.table.reply import Reply

RECALL = 2000
"""How many entries back a combatant's last action is looked for."""


class Table:
    def __init__(self, journal: Writer, seed: int | None = None) -> None:
        self.journal = journal
        self.games = journal.games
        self.fight = journal.fight_at(len(journal))
        self.warning = ""
        """Why the latest change could not be saved. It stays until one is."""
        self._random = Random(seed)

    @property
    def game(self) -> Game:
        return self.games[self.fight.setup.game]

    def run(self, line: str) -> Reply:
        return self._answer(line, keep=True)

    def preview(self, line: str) -> Reply:
        """What `run` would say, up to the first roll. Nothing changes."""
        return self._answer(line, keep=False)

    def _answer(self, line: str, *, keep: bool) -> Reply:
        try:
            line = cleaned(line)
            rolls = keep and DICE.of(self.fight) == "app"
            decision = decide(line, self.fight, self.games, self._random.randrange if rolls else None)
            step = decision.step
            if not keep and isinstance(decision.refusal, Unrolled) and step.coming:
                return Reply((*step.events, step.coming), highlight=step.highlight)
            if decision.refusal:
                return Reply(refusal=decision.refusal, highlight=step.highlight)
            if step.history_move:
                return self._reverse(step.history_move, keep=keep)
            entry = self._keep(line, decision).n if keep and not step.is_query else None
            return Reply(tuple(step.events), step.data, None, entry, tuple(step.offers), step.highlight)
        except Refusal as refusal:
            return Reply(refusal=refusal)
        except FileError as error:
            return Reply(refusal=Impossible(str(error)))

    def _keep(self, line: str, decision: Decision) -> Entry:
        step, actor = decision.step, None
        if decision.command and decision.command.is_action:
            who = find_several(step.words["who"], self.fight)
            actor = None if who.plural else who.members[0].id
        return self._save(step.fight, line, tuple(step.events), undo=len(self.journal) + 1, actor=actor)

    def _reverse(self, move: str, *, keep: bool) -> Reply:
        reversal = history.undo(self.journal) if move == "undo" else history.redo(self.journal)
        events = (reversal.event,)
        if not keep:
            return Reply(events)
        return Reply(events, entry=self._save(reversal.fight, move, events, undo=reversal.undo, redo=reversal.redo).n)

    def _save(self, fight: Fight, line: str, events: tuple[Event, ...], **fields: Any) -> Entry:
        try:
            entry = self.journal.append(self.fight, fight, line=line, events=events, **fields)
        except FileError as error:
            self.warning = f"Not saved, so nothing changed. {error}"
            raise Impossible(self.warning) from None
        self.fight, self.warning = fight, ""
        return entry

    def last_action(self, who: Combatant) -> str | None:
        entries = islice(self.journal.backwards(), RECALL)
        return next((again(entry.line, who) for entry in entries if entry.actor == who.id), None)
