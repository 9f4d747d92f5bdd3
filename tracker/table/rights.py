"""What a seat may do. Each command's row says who it is for, and this holds a line to it."""

from tracker.core.commands.refusal import Forbidden
from tracker.core.commands.step import Step
from tracker.core.fight import Fight, Seat
from tracker.core.game import Game
from tracker.core.house_rules import PLAYER_FACES
from tracker.core.names import find_several
from tracker.core.words import excerpt, nearest
from tracker.language.parse import Phrase


def require_verb(word: str, game: Game, seat: Seat) -> None:
    """A word that is like no verb at all is not theirs either; a mere slip is left for the parser to name."""
    command = game.command(word)
    if not command.is_for(seat) if command else not nearest(word, game.commands):
        whose = "a player's" if seat.plays else "a spectator's"
        raise Forbidden(f"{excerpt(word)} is not {whose} to use. help lists what is")


def require_phrase(phrase: Phrase, step: Step, fight: Fight) -> None:
    command = phrase.command
    if phrase.forced:
        raise Forbidden("Only the GM can use force. Send it without, and the GM is asked")
    if phrase.faces and command.rights == "turn":
        raise Forbidden("The faces for the next turn's rolls are the GM's to enter")
    if phrase.faces and PLAYER_FACES.of(fight) == "forbidden":
        raise Forbidden("At this table players do not type in faces: leave out faces=")
    if command.rights in ("own", "turn") and "who" in phrase.words:
        step.require_own(*find_several(phrase.words["who"], fight).members)
    elif command.rights == "turn" and not command.arguments and not step.is_own(fight.active):
        raise Forbidden(f"It is {fight.active.name}'s turn, not yours" if fight.active else "The GM starts the fight")
