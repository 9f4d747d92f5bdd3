"""What a map is drawn from, what the drawing is, and how a page shares its parts between turns."""

from msgspec import Struct

from tracker.core.combatant import Combatant
from tracker.core.fight import Fight
from tracker.core.game import Game
from tracker.core.marks import Marks
from tracker.core.state import Id
from tracker.export.html.markup import ViewBox


class Moment(Struct, frozen=True):
    """A fight as one turn left it, and as the reader may know it."""

    fight: Fight
    game: Game
    marks: tuple[Marks, ...] = ()
    is_player: bool = False
    before: Fight | None = None
    """The fight as the previous turn left it."""

    def as_they_were(self) -> list[tuple[Combatant, Combatant]]:
        """Pairs everyone, as they were before the turn, with how they are now.

        It shows the moves that have no mark: those in an older save, and all but the last of a squad's.
        """
        if self.before is None or self.before.setup.mode != self.fight.setup.mode:
            return []
        earlier = self.before.combatants
        return [(earlier[key], who) for key, who in self.fight.combatants.items() if key in earlier]

    @property
    def attacks(self) -> list[tuple[Id, Id]]:
        return list(dict.fromkeys(pair for marks in self.marks for pair in marks.attacks))

    @property
    def involved(self) -> list[Combatant]:
        """Those whose turn it is, and those who attacked or were attacked in it."""
        people = self.fight.combatants
        return [*self.fight.acting, *(people[key] for pair in self.attacks for key in pair if key in people)]


class Picture(Struct, frozen=True):
    title: str
    layers: list[str]
    """SVG, from the bottom up. What is likely to be the same next turn is in a layer of its own."""
    whole: ViewBox
    action: ViewBox
    """The part that must be in view."""
    rulers: tuple[str, ...] = ()
    """A grid's column letters and row numbers, which stay at the top and the left of whatever is in view."""
    key: str = ""
    """Sentences that explain the shading."""


class Pieces:
    """Numbers pieces of markup, so that the page holds each only once however many turns show it."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}

    def number(self, markup: str) -> int:
        return self._numbers.setdefault(markup, len(self._numbers))

    def numbers(self, pieces: list[str] | tuple[str, ...]) -> str:
        return " ".join(str(self.number(each)) for each in pieces if each)

    def use(self, markup: str, offset: complex = 0) -> str:
        """Returns SVG that draws a piece from the page's `definitions`."""
        place = f' x="{offset.real:g}" y="{offset.imag:g}"' if offset else ""
        return f'<use href="#p{self.number(markup)}"{place}/>'

    def definitions(self) -> str:
        return "".join(f'<g id="p{number}">{markup}</g>' for markup, number in self._numbers.items())

    def in_order(self) -> str:
        return "".join(self._numbers)
