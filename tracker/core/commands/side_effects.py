"""Work that a verb asks the table to do, because it lies outside the fight's state.

Rules are pure, so they only describe this work. `tracker.table.side_effects` carries it out.
"""

from typing import ClassVar, Literal

from msgspec import Struct

from tracker.core.commands.forecasts import Variation
from tracker.core.grid.cells import Cell
from tracker.core.state import Id


class SideEffect(Struct, frozen=True):
    is_skipped_in_import: ClassVar[bool] = False
    """An imported script may ask for this, and it is passed over. Any other side effect refuses the import."""


class UndoOrRedo(SideEffect, frozen=True):
    way: Literal["undo", "redo"]


class RunSeveral(SideEffect, frozen=True):
    """The rules cannot parse lines, so the table runs these."""

    text: str


class MakeForecast(SideEffect, frozen=True):
    is_skipped_in_import: ClassVar[bool] = True
    runs: int
    seed: int | None = None
    variation: Variation | None = None


class GrantAccess(SideEffect, frozen=True):
    is_skipped_in_import: ClassVar[bool] = True

    seat: str
    key_file: str | None
    new_code: bool


class RevokeAccess(SideEffect, frozen=True):
    seat: str


class SetHosting(SideEffect, frozen=True):
    listen: str | None = None
    port: int | None = None
    stop: bool = False


class AnswerRequest(SideEffect, frozen=True):
    is_allowed: bool


class ImportFile(SideEffect, frozen=True):
    file: str
    party: bool
    keep: bool
    columns: str
    sheet: str
    forced: bool
    with_stats: bool = False
    encoding: str = ""
    sides: str = ""
    faces: tuple[int, ...] = ()
    """Real dice, for the first rolls that the file makes."""
    offers_bestiary: bool = False
    """A person can be asked, so a long list is held back until they say where it goes."""


class SetUpFight(SideEffect, frozen=True):
    """The rule has gone on to the next fight, and the file is to be imported in the same change."""

    file: str
    asks_initiative: bool
    """Whether a `start` in the file is run as `start ask`."""


class WriteScript(SideEffect, frozen=True):
    file: str
    forced: bool


class SaveAs(SideEffect, frozen=True):
    file: str | None
    """If this is None, the table chooses a name beside the present save."""


class KeepInBestiary(SideEffect, frozen=True):
    who: tuple[Id, ...]
    forced: bool


class AmendInBestiary(SideEffect, frozen=True):
    name: str
    verb: str
    words: str
    """What follows the verb's WHO."""


class RestoreBestiary(SideEffect, frozen=True):
    """Takes back the latest change to this game's bestiary."""


class RemoveFromBestiary(SideEffect, frozen=True):
    name: str


class AskGm(SideEffect, frozen=True):
    text: str
    """A command, or a question in plain words."""


class PointAt(SideEffect, frozen=True):
    target: Id | Cell | str
    """A combatant, a zone or a feature; a cell; or in story mode any words."""
