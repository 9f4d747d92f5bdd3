"""An import: recognising a file by its content, and running all that it holds as one change."""

import io
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import msgspec

from tracker.core.commands.refusal import Invalid, Refusal, Ruling
from tracker.core.commands.results import Added
from tracker.core.commands.side_effects import GrantAccess, ImportFile
from tracker.core.commands.step import Step
from tracker.core.dice.rolls import Chance, Dice
from tracker.core.fight import Fight
from tracker.core.game import Games
from tracker.core.names import find
from tracker.core.structs import replace
from tracker.core.words import count, listing, printable
from tracker.importers import dungeon, files, maps, party, tables, vtt
from tracker.importers.roster import read_roster
from tracker.store.errors import FileError
from tracker.store.format import LONGEST_HEADER, read_header
from tracker.store.journal import Journal
from tracker.store.scripts import stream_lines
from tracker.table.decide import decide
from tracker.table.importing.reinforcements import Reinforcements

DEEPEST, MOST_LINES = 8, 20_000


class _Marks(msgspec.Struct):
    rects: msgspec.Raw = msgspec.Raw()
    resolution: msgspec.Raw = msgspec.Raw()


def located(name: str, folder: Path) -> Path:
    """Beside the script that names it, if it is there."""
    try:
        path = Path(name).expanduser()
        return folder / path if (folder / path).exists() else path
    except (OSError, RuntimeError):
        return Path(name)


def _script_lines(text: str) -> list[tuple[int, str]]:
    return list(stream_lines(io.BytesIO(text.replace("\r\n", "\n").replace("\r", "\n").encode(errors="replace"))))


def _reads_as_script(text: str, games: Games) -> bool:
    words = [line.split()[0] for _, line in _script_lines(text[:20_000]) if line.split()]
    return 2 * sum(any(game.command(word) for game in games.values()) for word in words) > len(words)


def is_script(path: Path, games: Games) -> bool:
    """Anything that cannot be read counts as one, so that its fault is reported as a script's would be."""
    with suppress(Invalid):
        data = files.read_bytes(path)
        if data.startswith(b"PK") or maps.as_json(data[:4096]):
            return False
        return _reads_as_script(text := files.decoded(data)[0], games) or max(tables.from_text(text).likeness) < 2
    return True


class Importer:
    """It gathers what every file brings in one `step`."""

    def __init__(self, fight: Fight, games: Games, chance: Chance | None) -> None:
        self.step, self._games, self._chance = Step(fight, games, Dice(None)), games, chance
        self._open: list[Path] = []
        self._lines = 0

    def bring_in(self, side_effect: ImportFile, folder: Path) -> None:
        step, path, start = self.step, located(side_effect.file, folder), len(self.step.events)
        known = set(step.fight.combatants)
        try:
            data = files.read_bytes(path)
            if path.resolve() in self._open or len(self._open) > DEEPEST:
                raise Invalid("it imports itself" if path.resolve() in self._open else "imports go too deep")
            self._open.append(path.resolve())
            notes = [printable(note) for note in self._read(path, data, side_effect) if note]
            self._open.pop()
        except Refusal as refusal:
            cause = _cause(refusal)
            kind = Invalid if isinstance(refusal, Ruling | Invalid) else type(refusal)
            raise kind(
                printable(f"{side_effect.file[-200:]}{', ' if cause.startswith(('row ', 'line ')) else ': '}{cause}")
            ) from None
        added = [who for key, who in step.fight.combatants.items() if key not in known]
        step.report(Added([who.name for who in added]))
        step.log("setup", printable(f"Imported {path.name}: ") + notes[0], secret=True, working="; ".join(notes[1:]))
        step.events.insert(start, step.events.pop())

    def _read(self, path: Path, data: bytes, side_effect: ImportFile) -> list[str]:
        """Returns a summary, and then any notes."""
        if read_header(data[:LONGEST_HEADER].partition(b"\n")[0]):
            return self._party(path, side_effect)
        if side_effect.party:
            raise Invalid("it is not a save, so it has no party. Leave out party")
        if json := maps.as_json(data):
            marks = maps.read_json(json, _Marks)
            if marks.rects:
                return dungeon.bring_in(self.step, maps.read_json(json, dungeon.Dungeon))
            if marks.resolution:
                return vtt.bring_in(self.step, maps.read_json(json, vtt.Vtt))
            raise Invalid("it is JSON, but not a One Page Dungeon or a Universal VTT map")
        if data.startswith(b"PK"):
            return self._roster(_chosen(tables.from_workbook(data), side_effect.sheet), side_effect, "")
        text, encoding = files.decoded(data)
        sheet = tables.from_text(text)
        if sheet.likeness[0] < 2 and (_reads_as_script(text, self._games) or path.suffix == ".fight"):
            return self._script(_script_lines(text), path.parent)
        if sheet.header is None and sheet.likeness[1] < 2 and not side_effect.columns:
            raise Invalid("it is not a roster with a Name column, a map, a script or a save")
        return self._roster(sheet, side_effect, encoding)

    def _party(self, path: Path, side_effect: ImportFile) -> list[str]:
        if not side_effect.party:
            raise Invalid("it is a saved fight. To bring its party in, add: party")
        try:
            with Journal.read(path, self._games) as journal:
                return party.bring_in(self.step, journal.fight_at(len(journal)))
        except FileError as error:
            raise Invalid(str(error).removeprefix(f"{path}, ")) from None

    def _run(self, line: str, folder: Path) -> None:
        self._lines += 1
        if self._lines > MOST_LINES:
            raise Invalid(f"the limit is {MOST_LINES:,} commands in an import")
        decision = decide(line, self.step.fight, self._games, self._chance)
        side_effect = decision.step.side_effect
        if decision.refusal:
            raise decision.refusal
        if isinstance(side_effect, ImportFile) and not side_effect.keep:
            self.bring_in(side_effect, folder)
        elif side_effect and not isinstance(side_effect, GrantAccess):
            raise Invalid(f"{line.split()[0]} cannot be part of an import")
        elif not decision.step.is_query:
            self.step.fight = decision.step.fight
            self.step.events += decision.step.events

    def _roster(self, sheet: tables.Sheet, side_effect: ImportFile, encoding: str) -> list[str]:
        roster, before = read_roster(sheet, self.step, side_effect.columns), len(self.step.fight.combatants)
        for row in roster.rows:
            try:
                self._run(row.line, Path())
            except Refusal as refusal:
                raise Invalid(roster.blame(row, str(refusal))) from None
        names = [who.name for who in self.step.fight.combatants.values()][before:]
        return [listing(names), *roster.notes, sheet.name and f"sheet {sheet.name}", encoding and f"read as {encoding}"]

    def _script(self, lines: Iterable[tuple[int, str]], folder: Path) -> list[str]:
        host, ran, passed = self.step.fight, 0, 0
        newcomers = Reinforcements(host)
        for number, line in lines:
            try:
                if suited := newcomers.suited(line, before := self.step.fight):
                    self._run(suited, folder)
                    newcomers.joined(line, before, self.step.fight)
                    ran += 1
                else:
                    passed += 1
            except Refusal as refusal:
                raise Invalid(f"line {number}: {_cause(refusal)}") from None
        if host.combatants and host.setup.mode != "story":
            self.step.update(setup=replace(self.step.fight.setup, mode=host.setup.mode))
        names = [who.name for key, who in self.step.fight.combatants.items() if key not in host.combatants]
        return [
            listing(names) or "nobody new",
            count(ran, "command"),
            f"{passed} passed over: the fight has its own" * bool(passed),
        ]


def _cause(refusal: Refusal) -> str:
    return f"{refusal.reason}. Put force on that line" if isinstance(refusal, Ruling) else str(refusal)


def _chosen(sheets: list[tables.Sheet], name: str) -> tables.Sheet:
    if name:
        return find(name, sheets, "sheet")
    rosters = [sheet for sheet in sheets if sheet.likeness[0] > 1]
    if len(rosters) > 1:
        raise Invalid(f"{listing(sheet.name for sheet in rosters)} each look like a roster. Say which, with sheet=")
    return max(sheets, key=lambda sheet: (sheet.likeness[0], bool(sheet.rows)), default=tables.Sheet([]))
