"""What a seat may do. Each command declares who may use it, and these checks refuse anyone else."""

from contextlib import suppress

from tracker.core.commands.refusal import Forbidden, Invalid
from tracker.core.commands.step import Step
from tracker.core.commands.suggestions import Suggestion
from tracker.core.fight import Fight, Seat
from tracker.core.game import Game
from tracker.core.house_rules import PLAYER_FACES
from tracker.core.names import find, find_several
from tracker.core.words import excerpt, nearest
from tracker.language.parse import Phrase, with_verb


def require_verb(word: str, game: Game, seat: Seat, fight: Fight) -> None:
    """Refuses a verb that is not for this seat, or a word that is like no verb. A typo is left for the parser."""
    command = game.command(word)
    is_allowed = command.is_for(seat, fight) if command else bool(nearest(word, game.commands))
    if not is_allowed:
        whose = "a player's" if seat.plays else "a spectator's"
        raise Forbidden(f"{excerpt(word)} is not {whose} to use. help lists what is")


def require_phrase(phrase: Phrase, step: Step, fight: Fight) -> None:
    """Refuses a player's use of `force`, of faces that are not theirs to enter, or of another's combatant or turn."""
    command = phrase.command
    if phrase.forced:
        raise Forbidden("Only the GM can use force. Send it without, and the GM is asked")
    if phrase.has_real_dice and command.rights == "turn":
        raise Forbidden("The faces for the next turn's rolls are the GM's to enter")
    if phrase.has_real_dice and PLAYER_FACES.of(fight) == "forbidden":
        raise Forbidden("At this table players do not type in faces: leave out faces=, total= and dots=")
    if command.rights in ("own", "turn") and "who" in phrase.words:
        step.require_own(*find_several(phrase.words["who"], fight).members)
    elif command.rights == "trusted":
        # A word that names no combatant is left for the verb to read, since `effect` also takes a zone.
        with suppress(Invalid):
            step.require_own(*find_several(phrase.words.get("who", ""), fight).members)
    elif command.ends_turn and not any(map(step.is_own, fight.acting)):
        raise Forbidden(f"It is {fight.active.name}'s turn, not yours" if fight.active else "The GM starts the fight")


def offer_to_ask(line: str, game: Game, seat: Seat | None) -> Suggestion | None:
    """Gives the command that asks the GM for a line that is forbidden to a player."""
    words = with_verb(line).split()
    if seat and seat.plays and not seat.gm and words and game.command(words[0]):
        return Suggestion("ask", text=line)
    return None


def speaker(fight: Fight, line: str, sender: str | None) -> tuple[Seat | None, str]:
    """Returns the seat whose rights apply, and the line without any `@SEAT` in front of it."""
    seat = fight.seat(sender) if sender else None
    if sender and not seat:
        raise Forbidden(f"{sender} has no seat at this fight")
    if not line.startswith("@"):
        return seat, line
    if seat and not seat.gm:
        raise Forbidden("Only the GM can speak for a seat")
    name, _, line = line[1:].partition(" ")
    return find(name, fight.seats.values(), "seat", "Make one with seat"), line.strip()
