"""Walking through initiative before a fight: whom this screen asks next, and when the fight can start."""

from tracker.clients.client import Client
from tracker.clients.view_as import ViewAsClient
from tracker.core import initiative
from tracker.core.combatant import Combatant
from tracker.core.commands.refusal import Refusal
from tracker.core.commands.results import InitiativeAsked
from tracker.core.commands.suggestions import Suggestion
from tracker.core.state import Id
from tracker.language.parse import Phrase, parse_line
from tracker.language.tokens import cleaned
from tracker.table.reply import Reply

ASK = Suggestion("start", words=("ask",))
START = Suggestion("start")


def prompt_for(who: Combatant) -> str:
    return Suggestion("init", (who.name,)).line + " "


class InitiativeWalk:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._has_asked = False
        """This screen asked for initiative, so it is the one that starts the fight."""
        self.asking: Combatant | None = None
        """The pc whose score the prompt was opened for."""
        self.skipped: set[Id] = set()
        """The pcs who were skipped, and so left without a score."""

    @property
    def will_start_fight(self) -> bool:
        turns = self._client.fight.turns
        return self._has_asked and turns.asks_initiative and not turns.round

    @property
    def missing(self) -> list[Combatant]:
        """The pcs that this screen waits for: a player's own, or for the GM all of them."""
        asked, player = initiative.asked_for(self._client.fight), self._client.player
        if player:
            return [who for who in asked if who.id in player.plays]
        return asked if self.will_start_fight else []

    def online_player(self, who: Combatant) -> str | None:
        """Names the seat that is asked for this pc in the GM's place, if one is."""
        client = self._client
        seats = (seat.name for seat in client.fight.seats.values() if who.id in seat.plays and not seat.gm)
        return None if client.player else next((name for name in seats if name in (client.online or ())), None)

    @property
    def still_to_ask(self) -> list[Combatant]:
        """The pcs that this screen has yet to ask for. A GM who is only looking as a seat cannot answer."""
        if isinstance(self._client, ViewAsClient):
            return []
        return [who for who in self.missing if who.id not in self.skipped and not self.online_player(who)]

    def line_to_send(self, line: str) -> str:
        """A line that would start the fight asks for initiative first. The second time, it goes on without waiting."""
        client = self._client
        phrase = None if client.player else self._parsed(line)
        if phrase is None:
            return line
        if phrase.command.verb == "fight" and "from" in phrase.words and "ask" not in phrase.words:
            return f"{cleaned(line)} ask"
        is_bare_start = phrase.command.verb in ("next", "start") and phrase == Phrase(phrase.command, {}, [])
        if not is_bare_start or client.fight.turns.round or self.will_start_fight:
            return line
        return ASK.line if initiative.is_awaited(client.fight, client.game) else line

    def _parsed(self, line: str) -> Phrase | None:
        try:
            phrases = parse_line(cleaned(line), self._client.fight, self._client.games) if cleaned(line) else ()
        except Refusal:
            return None
        return next((each for each in phrases if isinstance(each, Phrase)), None)

    def note_success(self, reply: Reply) -> None:
        """Takes note of a line of this screen's that has succeeded."""
        self.asking = None
        if reply.results.get(InitiativeAsked):
            self._has_asked, self.skipped = True, set()

    def skip_current(self) -> None:
        if self.asking:
            self.skipped.add(self.asking.id)
        self.asking = None

    def forget_if_over(self) -> None:
        """Forgets a walk that is over, so that undoing the start does not start the fight again."""
        self._has_asked = self.will_start_fight
        if not self._client.fight.turns.asks_initiative:
            self.skipped = set()

    def finish(self) -> bool:
        """Ends the walk if it has nobody left to wait for, and returns whether it did."""
        is_done = self.will_start_fight and all(who.id in self.skipped for who in self.missing)
        if is_done:
            self._has_asked = False
        return is_done
