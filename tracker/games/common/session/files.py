"""Verbs that reach files on the GM's machine. The table does the reading and writing."""

from typing import Annotated

from tracker.core.bestiary import BestiaryEntry
from tracker.core.commands.arguments import Many
from tracker.core.commands.command import command
from tracker.core.commands.kinds import CandidateSource, Kind
from tracker.core.commands.refusal import Invalid
from tracker.core.commands.side_effects import (
    AmendInBestiary,
    ImportFile,
    KeepInBestiary,
    RemoveFromBestiary,
    RestoreBestiary,
    SaveAs,
    WriteScript,
)
from tracker.core.commands.step import Step
from tracker.core.dice.rolls import numbered
from tracker.core.structs import replace
from tracker.core.words import excerpt, listing
from tracker.games.common.roster.kept_names import find_kept, kept_candidates, kept_names

File = Annotated[str, Kind("FILE", lambda text, _: text, refers_to="file", takes_words=True)]
KEPT = Kind("NAME", find_kept, kept_names, source=CandidateSource("which one?", kept_candidates))
Kept = Annotated[BestiaryEntry, replace(KEPT, takes_words=True)]
AMENDING_VERBS = ("set", "action", "forget", "counter", "rename")


@command("Bring in a roster, a map, a script or a party", "import party.csv", "import last.jsonl party", key="i")
def import_(
    step: Step,
    file: File,
    *,
    party: bool = False,
    keep: bool = False,
    stats: bool = False,
    columns: Annotated[str, Kind("STAT:HEADING,…", lambda text, _: text)] = "",
    sheet: Annotated[str, Kind("NAME", lambda text, _: text)] = "",
    encoding: Annotated[str, Kind("NAME", lambda text, _: text)] = "",
    sides: Annotated[str, Kind("WORD:SIDE,…", lambda text, _: text)] = "",
) -> None:
    """A file is known by its content. It is one change, and all or nothing. `party` takes the party from a save.
    `keep` puts a roster in the bestiary and not in the fight, and needs `force` to replace anyone there.
    `stats` also reads a roster's notes, resistances and the like. `columns`, `sheet` and `encoding` settle any doubt
    about a roster. `sides=Herons:pc` gives a faction its side, and `sides=pc` is for every row that has none."""
    step.require_host("read a file")
    step.side_effect = ImportFile(file, party, keep, columns, sheet, step.forced, stats, encoding, sides, _faces(step))


def _faces(step: Step) -> tuple[int, ...]:
    """Takes the faces that were typed. Which dice they are for is known only once the file is read."""
    faces: tuple[int, ...] = ()
    while step.has_unused_dice and (rolled := step.roll(numbered(1000), 1, "A roll in the file")).entered:
        faces += rolled.faces
    return faces


@command("Write the set-up out as a script", "script ambush.fight")
def script(step: Step, file: File) -> None:
    """The script has the map and the combatants as they are now. Replacing a file needs `force`."""
    step.require_host("write a file")
    step.answer(f"Write the set-up to {file}")
    step.side_effect = WriteScript(file, step.forced)


@command("Carry on in a new save", "saveas", "saveas evening.jsonl")
def saveas(step: Step, file: File | None = None) -> None:
    """The new save has the whole log, so undo works as before, and players stay connected. The old file is left as
    it is. Without a name, the new save goes beside the old one. Use it when another program has moved, replaced or
    written to the save."""
    if file:
        step.require_host("name a file")
    step.answer(f"Carry on in {file or 'a new save'}")
    step.side_effect = SaveAs(file)


@command("Keep combatants in the bestiary", "keep Brigand")
def keep(step: Step, who: Many) -> None:
    """They are kept unhurt, with their stats and actions. In any later fight of this game, `add` then needs only
    the name. The screen asks before it replaces an entry, and the earlier bestiary is kept as a backup."""
    step.require_host("change the bestiary")
    step.answer(f"Keep {listing(each.name for each in who.members)} in the bestiary")
    step.side_effect = KeepInBestiary(tuple(each.id for each in who.members), step.forced)


@command("Take a combatant out of the bestiary", "unkeep Brigand")
def unkeep(step: Step, beast: Kept) -> None:
    """`rekeep` puts it back."""
    step.require_host("change the bestiary")
    step.answer(f"{beast.name} leaves the bestiary")
    step.side_effect = RemoveFromBestiary(beast.name)


@command("Change a combatant in the bestiary", "amend Brigand set size=large", "amend Brigand action pike reach")
def amend(
    step: Step,
    beast: Annotated[BestiaryEntry, KEPT],
    change: Annotated[str, Kind("CHANGE", lambda text, _: text, takes_line=True)],
) -> None:
    """The change is a `set`, `action`, `forget`, `counter` or `rename` command with its WHO left out. A name of
    several words needs quotes. Nobody who is already in the fight changes. `rekeep` takes it back."""
    step.require_host("change the bestiary")
    verb, _, words = change.strip().partition(" ")
    if verb.lower() not in AMENDING_VERBS:
        raise Invalid(f"A change starts with {listing(AMENDING_VERBS, 'or')}, and not with {excerpt(verb)}")
    step.answer(f"Change {beast.name} in the bestiary")
    step.side_effect = AmendInBestiary(beast.name, verb.lower(), words)


@command("Take back the latest change to the bestiary", "rekeep")
def rekeep(step: Step) -> None:
    """Each use takes back one more `keep`, `unkeep`, `amend` or import, as far as when the fight was opened."""
    step.require_host("change the bestiary")
    step.answer("Take back the latest change to the bestiary")
    step.side_effect = RestoreBestiary()
