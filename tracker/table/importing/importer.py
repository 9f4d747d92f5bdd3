"""Runs an import: everything that a file holds, and any files that it imports, becomes one change."""

import io
from collections.abc import Container
from functools import partial
from pathlib import Path

from tracker.core.bestiary import BestiaryEntry
from tracker.core.commands.refusal import Invalid, LongList, Refusal, Ruling
from tracker.core.commands.results import Added
from tracker.core.commands.side_effects import ImportFile
from tracker.core.commands.step import Step
from tracker.core.dice.notation import read_notation
from tracker.core.dice.rolls import Chance, Dice
from tracker.core.fight import Fight
from tracker.core.game import Games
from tracker.core.state import Id
from tracker.core.words import count, listing, printable
from tracker.importers import formats
from tracker.importers.faults import BadFile, FileLine
from tracker.importers.formats import saved_fight
from tracker.importers.job import Job, Summary
from tracker.importers.source import Source, read_bytes
from tracker.store.errors import DamagedSave, PathError
from tracker.store.format import LONGEST_HEADER, read_header
from tracker.store.journal import Journal
from tracker.store.scripts import stream_lines
from tracker.table.decide import Decision, decide
from tracker.table.importing.reinforcements import Reinforcements

DEEPEST_NESTING = 8
MOST_COMMANDS = 20_000
LONGEST_PATH_SHOWN = 200


def located(name: str, folder: Path) -> Path:
    """Returns the path of a file: in `folder`, where the script that names it is, or else as it was typed."""
    try:
        path = Path(name).expanduser()
        return folder / path if (folder / path).exists() else path
    except (OSError, RuntimeError):
        return Path(name)


def is_script(path: Path, games: Games) -> bool:
    """A file that cannot be read counts as a script, so that the script reader reports what is wrong with it."""
    try:
        return formats.plays_as_script(Source(path, read_bytes(path)), games)
    except Invalid:
        return True


class Importer:
    """Collects the changes in `step`. The caller saves them, or throws them away after a refusal."""

    def __init__(self, fight: Fight, games: Games, chance: Chance | None, *, is_preview: bool = False) -> None:
        self.step = Step(fight, games, Dice(None), is_preview=is_preview)
        self.entries: list[BestiaryEntry] = []
        """What a file has for the bestiary, besides the combatants in `step`."""
        self._games = games
        self._chance = chance
        self._open_files: list[Path] = []
        self._commands_run = 0
        self._faces: list[int] = []
        """The faces that were typed with the import, and that no roll has used yet."""

    def bring_in(self, request: ImportFile, folder: Path) -> None:
        """Imports one file, which is looked for in `folder` first. Any refusal names the file."""
        step, path = self.step, located(request.file, folder)
        before, first_event = step.fight.combatants, len(step.events)
        self._faces[:0] = request.faces
        try:
            summary = self._read(path, request)
            if request.faces and self._faces:
                raise Invalid(f"its rolls leave {count(len(self._faces), 'face')} of faces= unused")
        except LongList:
            raise
        except Refusal as refusal:
            raise _naming_file(refusal, request.file[-LONGEST_PATH_SHOWN:]) from None
        self.entries += summary.entries
        step.report(Added(self._added_since(before)))
        text = printable(f"Imported {path.name}: ") + printable(summary.headline)
        step.log("setup", text, secret=True, working="; ".join(map(printable, summary.notes)))
        # The summary goes before the events of the file's own commands.
        step.events.insert(first_event, step.events.pop())

    def _read(self, path: Path, request: ImportFile) -> Summary:
        data = read_bytes(path)
        if path.resolve() in self._open_files:
            raise Invalid("it imports itself")
        if len(self._open_files) > DEEPEST_NESTING:
            raise Invalid("imports go too deep")
        is_save = bool(read_header(data[:LONGEST_HEADER].partition(b"\n")[0]))
        source = Source(path, data, is_save, request.encoding)
        job = Job(source, request, self.step, self._run_command, self._run_script, self._party, self._roll)
        self._open_files.append(path.resolve())
        summary = formats.read(job)
        self._open_files.pop()
        return summary

    def _party(self, path: Path, request: ImportFile) -> Summary:
        if not request.party:
            raise Invalid("it is a saved fight. To bring its party in, add: party")
        try:
            with Journal.read(path, self._games) as journal:
                return saved_fight.add_party(self.step, journal.fight_at(len(journal)))
        except DamagedSave as error:
            raise BadFile(error.fault, at=FileLine(error.line)) from None
        except PathError as error:
            raise Invalid(error.naming("it")) from None

    def _run_command(self, line: str, folder: Path = Path()) -> None:
        self._commands_run += 1
        if self._commands_run > MOST_COMMANDS:
            raise Invalid(f"the limit is {MOST_COMMANDS:,} commands in an import")
        decision = self._decide(line)
        if decision.refusal:
            raise decision.refusal
        side_effect = decision.step.side_effect
        if isinstance(side_effect, ImportFile) and not side_effect.keep:
            self.bring_in(side_effect, folder)
        elif decision.command and side_effect and not side_effect.is_skipped_in_import:
            raise Invalid(f"{decision.command.verb} cannot be part of an import")
        elif not decision.step.is_query:
            self.step.fight = decision.step.fight
            self.step.events += decision.step.events

    def _decide(self, line: str) -> Decision:
        """A line that rolls takes as many of the typed faces as it needs. Once they run out, the tracker rolls."""
        attempt = partial(decide, fight=self.step.fight, games=self._games, is_preview=self.step.is_preview)
        if not self._faces:
            return attempt(line, chance=self._chance)
        decision = attempt(line, chance=None)
        if not decision.awaits_dice:
            return decision
        for taken in range(1, len(self._faces) + 1):
            decision = attempt(f"{line} faces={','.join(map(str, self._faces[:taken]))}", chance=None)
            if not decision.refusal:
                del self._faces[:taken]
                break
        return decision

    def _roll(self, dice: str, about: str) -> int:
        """Rolls for the GM's eyes only, since the number may be that of hidden foes."""
        notation = read_notation(dice, self.step.game.dice)
        rolls = Dice(self._chance, tuple(self._faces))
        rolled = Step(self.step.fight, self._games, rolls).total(notation, f"{about}, {dice}")
        if self._faces:
            # This only takes the faces that the roll used off the list.
            self._decide(f"roll {dice}")
        self.step.log("roll", f"{about}, {dice}", result=f"= {rolled.value}", secret=True)
        return rolled.value

    def _run_script(self, text: str, folder: Path) -> Summary:
        step, before = self.step, self.step.fight.combatants
        reinforcements = Reinforcements(step.fight, self._is_run_as_written)
        ran = skipped = 0
        data = text.replace("\r\n", "\n").replace("\r", "\n").encode(errors="replace")
        for number, line in stream_lines(io.BytesIO(data)):
            try:
                fight = step.fight
                adapted = reinforcements.adapt(line, fight)
                if adapted is None:
                    skipped += 1
                else:
                    self._run_command(adapted, folder)
                    reinforcements.record(line, fight, step.fight)
                    ran += 1
            except Refusal as refusal:
                raise BadFile(_wording(refusal), at=FileLine(number)) from None
        step.fight = reinforcements.finish(step.fight)
        notes = [count(ran, "command")]
        if skipped:
            notes.append(f"{skipped} passed over: the fight has its own")
        return Summary(listing(self._added_since(before)) or "nobody new", tuple(notes))

    def _is_run_as_written(self, line: str) -> bool:
        """A subclass that deals with a script's `add` itself says so here, and the line is then not adapted."""
        return False

    def _added_since(self, before: Container[Id]) -> list[str]:
        return [who.name for who in self.step.fight.combatants.values() if who.id not in before]


def _naming_file(refusal: Refusal, name: str) -> Refusal:
    """Returns the refusal with the file's name in front of it."""
    if not isinstance(refusal, Invalid | Ruling):
        return type(refusal)(printable(f"{name}: {refusal}"))
    fault = refusal if isinstance(refusal, BadFile) else BadFile(_wording(refusal))
    fault.file = name
    return fault


def _wording(refusal: Refusal) -> str:
    """A ruling needs other advice in a file, because `force` on the `import` line does not reach the lines inside."""
    if isinstance(refusal, Ruling):
        return f"{refusal.reason}. Put force on that line"
    return str(refusal)
