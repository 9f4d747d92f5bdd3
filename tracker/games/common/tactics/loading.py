"""Makes a game's tactician. The code for tactics is loaded only then, so that the first frame does not wait for it."""

from collections.abc import Callable
from importlib import import_module

from tracker.core.commands.step import Step
from tracker.core.tactics import Purpose, Tactician


def tactician_with(
    game_tactics: str = "tracker.games.common.tactics.game_tactics:GameTactics",
) -> Callable[[Step, Purpose], Tactician[Step]]:
    """`game_tactics` names a `GameTactics` class as `module:class`."""

    def make(step: Step, purpose: Purpose) -> Tactician[Step]:
        from tracker.games.common.tactics.tactician import GameTactician

        module, name = game_tactics.split(":")
        return GameTactician(step, getattr(import_module(module), name)(), purpose)

    return make
