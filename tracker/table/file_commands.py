"""The errands that touch the GM's own files: imports, scripts and the bestiary."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from tracker.core.commands.refusal import Impossible, Invalid, Ruling
from tracker.core.commands.side_effects import Import, Keep, WriteScript
from tracker.core.copies import stem
from tracker.core.event import Event
from tracker.core.fight import Combatant, Fight
from tracker.core.names import fold
from tracker.core.structs import replace
from tracker.core.words import listing
from tracker.language.complete import Completion
from tracker.language.scripting import as_beast, as_script
from tracker.store.library import is_save
from tracker.table.reply import Reply

if TYPE_CHECKING:
    from tracker.table.table import Table

LARGEST_PREVIEW = 1_000_000
"""A preview runs at every key, so a bigger file is read only on Enter."""
MOST_NAMES = 500


def _answer(text: str) -> Reply:
    return Reply((Event("answer", text),))


def bring_in(table: Table, side_effect: Import, line: str, *, keep: bool) -> Reply:
    from tracker.table.importing.importer import Importer, located

    with suppress(OSError):
        if not keep and (size := located(side_effect.file, table.folder).stat().st_size) > LARGEST_PREVIEW:
            return _answer(f"{size / 10**6:.0f} MB: Enter reads it, and undo takes it back")
    fight = Fight(replace(table.fight.setup, mode="story")) if side_effect.keep else table.fight
    importer = Importer(fight, table.games, table.chance if keep else lambda sides: 0)
    importer.bring_in(side_effect, table.folder)
    step = importer.step
    if side_effect.keep and not side_effect.forced:
        kept = table.games[step.fight.setup.game].bestiary
        names = (fold(stem(who.name)) for who in step.fight.combatants.values())
        if known := [kept[name].name for name in dict.fromkeys(names) if name in kept]:
            raise Ruling(f"That replaces {listing(known)} in the bestiary, which undo does not reach")
    if not keep:
        return Reply(tuple(step.events[:1]), step.data)
    if side_effect.keep:
        return _keep(table, step.fight, list(step.fight.combatants.values()), step.events[0].working)
    entry = table.keep(step.fight, line, tuple(step.events), None)
    return Reply(entry.events, step.data, entry=entry.n)


def _keep(table: Table, fight: Fight, people: list[Combatant], working: str = "") -> Reply:
    beasts = {fold(stem(who.name)): as_beast(fight, who, stem(who.name)) for who in people}
    if not beasts:
        raise Impossible("There is nobody in that to keep")
    known = [beast.name for name, beast in table.games[fight.setup.game].bestiary.items() if name in beasts]
    working = "; ".join(filter(None, (working, f"replaces the earlier {listing(known)}" * bool(known))))
    table.bestiary.change(fight.setup.game, {**beasts})
    table.stock()
    names = [beast.name for beast in beasts.values()]
    return Reply(
        (Event("answer", f"Kept in the bestiary: {listing(names)}", working=working),), {"kept": names, "added": []}
    )


def change_bestiary(table: Table, side_effect: Keep) -> Reply:
    if not side_effect.forget:
        return _keep(table, table.fight, [table.fight.combatants[key] for key in side_effect.who])
    table.bestiary.change(table.game.name, {fold(side_effect.forget): None})
    table.stock()
    return _answer(f"{side_effect.forget} has left the bestiary")


def write_script(table: Table, side_effect: WriteScript, *, forced: bool) -> Reply:
    try:
        path = Path(side_effect.file).expanduser()
        if is_save(path):
            raise Invalid(f"{path} is a save, or named like one. End the name in .fight")
        with path.open("w" if forced else "x", encoding="utf-8") as file:
            file.write(as_script(table.fight))
    except FileExistsError:
        raise Ruling(f"{side_effect.file} already exists, and would be replaced") from None
    except (OSError, RuntimeError) as error:
        raise Invalid(f"{side_effect.file}: {getattr(error, 'strerror', error)}") from None
    return _answer(f"The set-up is in {path}. Start from it with tracker play, or import it as reinforcements")


def complete_path(line: str, start: int) -> Completion:
    """For the path that runs from `start` to the end of the line. Folders come first."""
    folder, typed = os.path.split(line[start:])
    try:
        found = [each for each in Path(folder).expanduser().iterdir() if each.name.lower().startswith(typed.lower())]
        shown = [each for each in found if typed or not each.name.startswith(".")][:MOST_NAMES]
        names = [each.name + "/" * each.is_dir() for each in shown]
    except (OSError, RuntimeError, ValueError):
        names = []
    return Completion(
        len(line) - len(typed), sorted(names, key=lambda name: (not name.endswith("/"), name.lower())), are_files=True
    )
