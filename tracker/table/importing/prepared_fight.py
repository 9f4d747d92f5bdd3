"""Sets the next fight up from a file, which may have been written to stand alone and so list the party again."""

from pathlib import Path

from tracker.core.commands.refusal import Impossible, Invalid
from tracker.core.commands.side_effects import ImportFile
from tracker.core.commands.step import Step
from tracker.core.copies import is_numbered_on_sight, stem
from tracker.core.dice.rolls import Chance
from tracker.core.fight import Combatant, Fight, Id
from tracker.core.game import Games
from tracker.core.names import find_several
from tracker.core.spelling import fold
from tracker.core.structs import replace
from tracker.core.words import quote
from tracker.importers.job import Summary
from tracker.language.parse import Phrase, parse_line
from tracker.language.scripting import as_script
from tracker.language.tokens import cleaned
from tracker.store.errors import DamagedSave, PathError
from tracker.store.journal import Journal
from tracker.table.importing.importer import Importer

TAKEN_FROM_ADD = ("at", "up", "init")
"""These options belong to one fight. The rest of an `add` is the sheet, which the party already has."""
ON_THE_SHEET = ("action", "counter", "spend", "gain")


class PreparedFight(Importer):
    def __init__(self, fight: Fight, games: Games, chance: Chance | None, *, is_preview: bool = False) -> None:
        """`fight` is what is left of the last fight."""
        super().__init__(fight, games, chance, is_preview=is_preview)
        self._kept = fight
        self._listed_again: set[Id] = set()

    def set_up(self, file: str, folder: Path) -> Step:
        request = ImportFile(file, party=False, keep=False, columns="", sheet="", forced=False)
        self.bring_in(request, folder)
        fight = self.step.fight
        if is_numbered_on_sight(fight):
            # Otherwise players would be taken to have met as many of each creature as the last fight had.
            met = dict.fromkeys(fight.counters.copies, 0) | fight.counters.met
            self.step.update(counters=replace(fight.counters, met=met))
        return self.step

    def _party(self, path: Path, request: ImportFile) -> Summary:
        """A save gives its latest fight as it was set up, unless a script asks only for its party."""
        if request.party:
            return super()._party(path, request)
        try:
            with Journal.read(path, self._games) as journal:
                prepared = journal.fight_at(_last_of_set_up(journal))
        except DamagedSave as error:
            raise Invalid(f"line {error.line}: {error.fault}") from None
        except PathError as error:
            raise Invalid(error.naming("it")) from None
        return self._run_script(as_script(self._without_what_is_kept(prepared)), path.parent)

    def _without_what_is_kept(self, saved: Fight) -> Fight:
        """The evening has its own house rules, and its own account of how the party is."""
        names = {fold(who.name) for who in self._kept.combatants.values() if who.side != "foe"}
        party = {key for key, who in saved.combatants.items() if who.side != "foe" and fold(who.name) in names}
        return replace(
            saved,
            setup=replace(saved.setup, rules={}),
            combatants={
                key: replace(who, init=None, defeated=False) if key in party else who
                for key, who in saved.combatants.items()
            },
            effects={
                key: replace(effect, bearers=tuple(who for who in effect.bearers if who not in party))
                for key, effect in saved.effects.items()
            },
        )

    def _is_run_as_written(self, line: str) -> bool:
        phrase = self._parsed(line)
        return phrase is not None and bool(self._added_again(phrase))

    def _run_command(self, line: str, folder: Path = Path()) -> None:
        phrase = self._parsed(line)
        if phrase and (people := self._added_again(phrase)):
            self._take_places(people, phrase)
        elif not (phrase and self._is_passed_over(phrase)):
            super()._run_command(line, folder)

    def _parsed(self, line: str) -> Phrase | None:
        """A line that cannot be read is run anyway, so that it is refused in the usual words."""
        try:
            phrases = parse_line(cleaned(line), self.step.fight, self._games)
        except Invalid:
            return None
        return next((each for each in phrases if isinstance(each, Phrase)), None)

    def _added_again(self, phrase: Phrase) -> list[Combatant]:
        """Finds those of the party whom the line adds as pcs or allies."""
        words = phrase.words
        if phrase.command.verb != "add" or words.get("side", "foe").lower() == "foe" or "kind" in words:
            return []
        name, present = fold(words.get("name", "")), self.step.fight.combatants
        party = [present[key] for key in self._kept.combatants if key in present and present[key].side != "foe"]
        waiting = [who for who in party if who.id not in self._listed_again]
        named = [who for who in waiting if fold(who.name) == name]
        copies = [who for who in waiting if fold(stem(who.name)) == name]
        amount = words.get("copies", "1")
        return (named or copies)[: int(amount)] if amount.isdecimal() else []

    def _take_places(self, people: list[Combatant], phrase: Phrase) -> None:
        words = phrase.words
        options = [f"{key}={quote(words[key])}" for key in TAKEN_FROM_ADD if key in words]
        real_dice = {"faces": phrase.faces, "total": phrase.results} if "init" in words else {}
        options += [f"{key}={','.join(map(str, numbers))}" for key, numbers in real_dice.items() if numbers]
        self._listed_again.update(who.id for who in people)
        self.step.remember(added=tuple(who.id for who in people))
        if options:
            force = " force" if phrase.forced else ""
            super()._run_command(f"set {quote(','.join(who.name for who in people))} {' '.join(options)}{force}")

    def _is_passed_over(self, phrase: Phrase) -> bool:
        """Whether the line would undo something that the party has brought with it. Some lines are refused here."""
        verb, words, fight = phrase.command.verb, phrase.words, self.step.fight
        if verb == "fight":
            raise Invalid("it goes on to another fight, and from= takes only one")
        if verb == "game" and self._kept.combatants:
            self._require_same_game(words.get("name", ""))
        if verb == "seat":
            return self._kept.seat(words.get("name", "").lower()) is not None
        if verb not in ON_THE_SHEET or "who" not in words:
            return False
        people = find_several(words["who"], fight).members
        name = fold(words.get("action") or words.get("name", ""))
        return all(who.id in self._listed_again and name in self._brought(who, verb) for who in people)

    def _brought(self, who: Combatant, verb: str) -> list[str]:
        """The names of the actions, or else the counters, that they came with."""
        if verb == "action":
            return [fold(each.name) for each in self._kept.actions.get(who.id, ())]
        return [fold(each.name) for each in self._kept.sheets[who.id].counters]

    def _require_same_game(self, name: str) -> None:
        playing, other = self.step.game, self._games.get(name.lower())
        if other and other.name != playing.name:
            raise Impossible(f"it is for {other.title}, and this evening is {playing.title}")


def _last_of_set_up(journal: Journal) -> int:
    """Finds the entry just before the latest fight started, or the one that both set it up and started it."""
    for entry in journal.backwards():
        topics = {event.topic for event in entry.events}
        if entry.round == 0 or {"setup", "round"} <= topics:
            return entry.n
    return 0
