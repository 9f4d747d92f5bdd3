"""Makes a game's tactician. The code for tactics is loaded only then, so that the first frame does not wait for it."""

from collections.abc import Callable
from importlib import import_module

from tracker.core.commands.step import Step
from tracker.core.tactics import Tactician


def tactician_with(style: str = "tracker.games.common.tactics.style:Style") -> Callable[[Step, bool], Tactician[Step]]:
    """`style` names a `Style` class as `module:class`."""

    def make(step: Step, is_forecast: bool) -> Tactician[Step]:
        from tracker.games.common.tactics.tactician import StyledTactician

        module, name = style.split(":")
        return StyledTactician(step, getattr(import_module(module), name)(), is_forecast=is_forecast)

    return make
