"""The words for the dice that Wounds take: `ad`, `md`, `used`, or the name of a spell that is held."""

from typing import Annotated

from tracker.core.combatant import Combatant
from tracker.core.commands.arguments import subjects
from tracker.core.commands.kinds import Context, Kind
from tracker.core.commands.refusal import Invalid
from tracker.core.fight import Fight
from tracker.core.names import find
from tracker.core.spelling import fold
from tracker.core.words import did_you_mean, excerpt
from tracker.games.narateer.body import Loss
from tracker.games.narateer.sheet import sheet_of

STATES: dict[Loss, str] = {"ad": "a Ready AD", "md": "a Ready MD", "used": "a Used die"}


def loss_word(fight: Fight, loss: Loss) -> str:
    """Returns the word that is typed to choose this die."""
    return loss if isinstance(loss, str) else fight.effects[loss].name


def read_loss(fight: Fight, who: Combatant, word: str) -> Loss:
    if state := next((each for each in STATES if each == fold(word)), None):
        return state
    held = [fight.effects[hold.effect] for hold in sheet_of(fight, who).body.holds]
    if not word or not any(fold(effect.name).startswith(fold(word)) for effect in held):
        known = [*map(str, STATES), *(effect.name for effect in held)]
        raise Invalid(f"{excerpt(word)} is no kind of die that {who.name} has{did_you_mean(word, known)}")
    return find(word, held, "spell").id


def _split(text: str, context: Context) -> list[str]:
    return [word.strip() for word in text.split(",")]


def _exposed_words(context: Context) -> list[str]:
    bodies = (sheet_of(context.fight, who).body for who in subjects(context))
    return [loss_word(context.fight, loss) for body in bodies for loss in body.exposed()]


Kinds = Annotated[list[str], Kind("KINDS", _split, _exposed_words)]
