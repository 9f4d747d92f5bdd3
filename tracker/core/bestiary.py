"""Combatants that a GM keeps from fight to fight."""

from tracker.core.fight import Action, SheetCounter, State


class BestiaryEntry(State, frozen=True):
    """An entry of the bestiary: the options of `add`, and any actions and counters."""

    name: str
    stats: dict[str, str]
    actions: tuple[Action, ...] = ()
    counters: tuple[SheetCounter, ...] = ()
