"""What a seat is called to the screen for. It is worked out from the seat's own view, so it tells no secret."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from tracker.clients.client import Client
from tracker.core import initiative
from tracker.core.commands.suggestions import Hint
from tracker.core.fight import Fight, Seat
from tracker.core.game import Game


class Call(Struct, frozen=True):
    kind: Literal["choice", "hint", "initiative", "turn", "request"]
    subject: object
    """Tells it from others of its kind, and stays the same for as long as it waits."""
    headline: str
    hint: Hint | None = None
    """How to answer it."""


def waiting_for(fight: Fight, game: Game, player: Seat) -> Iterator[Call]:
    """Yields what the fight waits for a player to do besides taking their turn, the most pressing first."""
    for who in fight.roster():
        if who.id in player.plays and (choice := game.choice(fight, who)):
            hint = Hint(choice.verb, f"to choose for {who.name}")
            yield Call("choice", (who.id, choice.verb), "Your choice", hint)
    if wanted := game.hint(fight, player):
        yield Call("hint", wanted.verb, wanted.verb.capitalize(), wanted)
    for who in initiative.asked_for(fight):
        if who.id in player.plays:
            yield Call("initiative", who.id, "Roll initiative", Hint("init", f"to give {who.name} a score"))


def calls_to(client: Client) -> list[Call]:
    fight, player = client.fight, client.player
    if player is None:
        return [Call("request", (each.seat, each.line), f"{each.seat} asks") for each in client.requests]
    calls = list(waiting_for(fight, client.game, player))
    # A turn is known by its round, since the serial also goes up when a hidden combatant's turn begins.
    when = (fight.setup.earlier_fights, fight.turns.round)
    own = (who for who in (fight.active, *fight.acting) if who and who.id in player.plays)
    return calls + [Call("turn", (who.id, when), f"Your turn: {who.name}") for who in own]
