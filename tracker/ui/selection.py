"""What the GM is pointing at: a pane, a combatant and perhaps a zone."""

from tracker.core.fight import Combatant, Fight, Id, Zone

INITIATIVE, SHEET, SCENE, LOG = 1, 2, 3, 4


class Selection:
    def __init__(self) -> None:
        self.pane = INITIATIVE
        self.tab = SHEET
        """Which of the sheet and the scene a small screen shows."""
        self.is_zoomed = False
        self._who: Id | None = None
        self._zone: Id | None = None
        self._turn: object = None
        self._newest: Id | None = None

    def who(self, fight: Fight) -> Combatant | None:
        return fight.combatants.get(self._who or 0)

    def zone(self, fight: Fight) -> Zone | None:
        """A zone is selected only while the map has the keys."""
        return fight.zones.get(self._zone or 0) if self.pane == SCENE and fight.setup.mode == "zones" else None

    def follow(self, fight: Fight) -> None:
        """Go with the turn when it passes; between fights, with whoever was added last."""
        turn, newest = (fight.turns.serial, fight.turns.active), next(reversed(fight.combatants), None)
        if fight.active and (turn != self._turn or not self.who(fight)):
            self._who = fight.active.id
        elif not fight.active and (newest != self._newest or not self.who(fight)):
            self._who = newest
        self._turn, self._newest = turn, newest
        if self._zone not in fight.zones:
            self._zone = self._home(fight)

    def _home(self, fight: Fight) -> Id | None:
        who = self.who(fight)
        return who.zone if who and who.zone else next(iter(fight.zones), None)

    def step(self, fight: Fight, by: int) -> None:
        order = [who.id for who in fight.roster()]
        if self._who in order:
            self._who = order[(order.index(self._who) + by) % len(order)]
            self._zone = self._home(fight)

    def pick(self, fight: Fight, pane: int, thing: Id | None) -> None:
        if thing in fight.combatants:
            self._who = thing
        elif thing in fight.zones:
            self._zone = thing
        elif pane != self.pane:
            self._zone = self._home(fight)
        self.pane = pane
        self.tab = pane if pane in (SHEET, SCENE) else self.tab

    def back(self, fight: Fight) -> None:
        if self.is_zoomed:
            self.is_zoomed = False
        elif self.pane != INITIATIVE:
            self.pane = INITIATIVE
        elif fight.active:
            self._who = fight.active.id
