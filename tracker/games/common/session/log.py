"""Verbs that speak to the table or write in the log, and that take its entries back."""

from typing import Annotated

from tracker.core.commands.arguments import Text, all_names
from tracker.core.commands.command import command
from tracker.core.commands.kinds import Context, Kind
from tracker.core.commands.pointing import pointed
from tracker.core.commands.refusal import Invalid
from tracker.core.commands.side_effects import PointAt, UndoOrRedo
from tracker.core.commands.step import Step
from tracker.core.grid.cells import Cell
from tracker.core.measuring.modes import mode_of
from tracker.core.measuring.places import means_a_cell, name_of, read_cell
from tracker.core.names import Thing, find_one, find_things, matches, read_name, select, things
from tracker.core.words import excerpt, listing


@command("Write a note that only the GM sees", "note the idol is cursed", key="N")
def note(step: Step, text: Text) -> None:
    step.log("note", f"Note: {text}", secret=True)


@command("Put words in the log for everyone", "say the bridge groans", key="'", rights="anyone")
def say(step: Step, text: Text) -> None:
    step.log("say", f"{step.speaker}: {text}")


GM = "gm"


def _listeners(context: Context) -> list[str]:
    return [*dict.fromkeys([GM, *(seat.name for seat in context.fight.seats.values())])]


def _read_listener(text: str, context: Context) -> str:
    if name := select(text, _listeners(context)):
        return name
    raise Invalid(f"No seat is called {excerpt(text)}. Whisper to {listing(_listeners(context), 'or')}")


@command("Say something to one seat, or to the GM", "whisper gm I pocket the gem", rights="anyone")
def whisper(step: Step, to: Annotated[str, Kind("SEAT|gm", _read_listener, _listeners)], text: Text) -> None:
    """It is in the logs of both ends and of the GM, and in no other."""
    # A player whose seat is called gm must not hear what is meant for the GM.
    is_for_gm = to == GM and not (step.is_gm and step.fight.seat(GM))
    if (is_for_gm and step.is_gm) or (not is_for_gm and step.seat and step.seat.name == to):
        raise Invalid("That is you. Name another seat")
    ends = [step.seat.name] if step.seat else []
    if not is_for_gm:
        ends.append(to)
    step.log("say", f"{step.speaker} whispers to {'the GM' if is_for_gm else to}: {text}", only_for=tuple(ends))


def _read_target(text: str, context: Context) -> Thing | Cell | str:
    """A zone stays a zone even on the grid. As a cell, a secret one would be shown to those who do not know of it."""
    fight = context.fight
    if means_a_cell(text, fight, things(fight)):
        return read_cell(text, fight)
    if not (mode_of(fight).has_map or text == "." or matches(text, things(fight))):
        return read_name(text)
    found = find_things(text, fight)
    return found[0] if len(found) == 1 else find_one(text, fight)


Target = Annotated[Thing | Cell | str, Kind("WHO|PLACE", _read_target, all_names, refers_to="place", takes_words=True)]


@command("Mark something on everyone's map for a moment", "point Bridge", "point H4", "point Brigand", rights="anyone")
def point(step: Step, place: Target) -> None:
    """Nothing is saved, so there is nothing to undo. Whoever cannot see the thing is not told."""
    step.answer(f"You point at {name_of(place)}")
    step.side_effect = PointAt(place if isinstance(place, Cell | str) else place.id)
    step.highlight = pointed(step.fight, step.side_effect.target)


@command("Take back the latest change", "undo", key="u", instant=True, rights="player")
def undo(step: Step) -> None:
    """It reaches back to the start of the fight, even after a restart."""
    step.answer(undo.summary)
    step.side_effect = UndoOrRedo("undo")


@command("Put back what undo took", "redo", key="U", instant=True)
def redo(step: Step) -> None:
    step.answer(redo.summary)
    step.side_effect = UndoOrRedo("redo")
