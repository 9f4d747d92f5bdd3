"""Verbs that write in the log, and that take its entries back."""

from tracker.core.commands.arguments import Text
from tracker.core.commands.command import command
from tracker.core.commands.side_effects import UndoOrRedo
from tracker.core.commands.step import Step


@command("Write a note that only the GM sees", "note the idol is cursed", key="N")
def note(step: Step, text: Text) -> None:
    step.log("note", f"Note: {text}", secret=True)


@command("Put words in the log for everyone", "say the bridge groans", key="'", rights="anyone")
def say(step: Step, text: Text) -> None:
    step.log("say", f"{step.speaker}: {text}")


@command("Take back the latest change", "undo", key="u", instant=True, rights="player")
def undo(step: Step) -> None:
    """It reaches back to the start of the fight, even after a restart."""
    step.answer(undo.summary)
    step.side_effect = UndoOrRedo("undo")


@command("Put back what undo took", "redo", key="U", instant=True)
def redo(step: Step) -> None:
    step.answer(redo.summary)
    step.side_effect = UndoOrRedo("redo")
