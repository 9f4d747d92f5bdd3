"""Sets the next fight up from a file, which may have been written to stand alone and so list the party again."""

from pathlib import Path

from tracker.core import initiative
from tracker.core.combatant import Combatant
from tracker.core.commands.refusal import Impossible, Invalid
from tracker.core.commands.results import InitiativeAsked
from tracker.core.commands.side_effects import ImportFile, SetUpFight
from tracker.core.commands.step import Step
from tracker.core.copies import is_numbered_on_sight, stem
from tracker.core.dice.rolls import Chance
from tracker.core.fight import Fight
from tracker.core.game import Games
from tracker.core.names import find_several
from tracker.core.spelling import fold
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.core.words import quote
from tracker.importers.job import Summary
from tracker.language.parse import Phrase, parse_line
from tracker.language.scripting import as_script
from tracker.language.tokens import cleaned
from tracker.store.errors import DamagedSave, PathError
from tracker.store.journal import Journal
from tracker.store.undone import undone_in
from tracker.table.importing.importer import Importer
from tracker.table.pinning import Word, pin

TAKEN_FROM_ADD = ("at", "up", "init")
"""These options belong to one fight. The rest of an `add` is the sheet, which the party already has."""
ADDING_TO_SHEET = ("action", "counter", "spend", "gain")
"""These verbs apply to the party only for an action or a counter that they did not bring."""
CHANGING_SHEET = (
    *("wound", "damage", "take", "suffer", "heal", "rest", "defeat", "revive"),
    *("effect", "clear", "pay", "refresh", "trance", "luck", "forget", "set"),
)
"""These verbs never apply to those of the party whom the file lists again, except for `set` with TAKEN_FROM_ADD."""


class PreparedFight(Importer):
    def __init__(self, fight: Fight, games: Games, chance: Chance | None, *, is_preview: bool = False) -> None:
        """`fight` is what is left of the last fight."""
        super().__init__(fight, games, chance, is_preview=is_preview)
        self._kept = fight
        self._listed_again: set[Id] = set()
        self._asks_initiative = False

    def set_up(self, request: SetUpFight, folder: Path) -> Step:
        self._asks_initiative = request.asks_initiative
        self.bring_in(ImportFile(request.file, party=False, keep=False, columns="", sheet="", forced=False), folder)
        fight = self.step.fight
        if fight.turns.asks_initiative and not fight.turns.round:
            self.step.report(InitiativeAsked([who.name for who in initiative.missing_pcs(fight)]))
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
        """The evening has its own house rules, and the party rolls its initiative afresh."""
        names = {fold(who.name) for who in self._kept.combatants.values() if who.is_in_party}
        party = {key for key, who in saved.combatants.items() if who.is_in_party and fold(who.name) in names}
        return replace(
            saved,
            setup=replace(saved.setup, rules={}),
            combatants={key: replace(who, init=None) if key in party else who for key, who in saved.combatants.items()},
        )

    def _is_run_as_written(self, line: str) -> bool:
        phrase = self._parsed(line)
        return phrase is not None and bool(self._added_again(phrase))

    def _run_command(self, line: str, folder: Path = Path()) -> None:
        phrase = self._parsed(line)
        if phrase is None:
            super()._run_command(line, folder)
            return
        self._require_one_fight_of_this_game(phrase)
        if people := self._added_again(phrase):
            self._add_again(people, line, phrase)
        elif people := self._spared_by(phrase):
            self._run_without(people, line, phrase)
        elif self._must_ask_before(phrase):
            super()._run_command("start ask", folder)
        elif not self._is_for_existing_seat(phrase):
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
        party = [present[key] for key in self._kept.combatants if key in present and present[key].is_in_party]
        waiting = [who for who in party if who.id not in self._listed_again]
        named = [who for who in waiting if fold(who.name) == name]
        copies = [who for who in waiting if fold(stem(who.name)) == name and who not in named]
        amount = words.get("copies", "1")
        return [*named, *copies][: int(amount)] if amount.isdecimal() else []

    def _add_again(self, people: list[Combatant], line: str, phrase: Phrase) -> None:
        """`people` stand for the first of the copies that the line adds. Any further copies are new."""
        self._listed_again.update(who.id for who in people)
        newcomers: tuple[Id, ...] = ()
        if missing := int(phrase.words.get("copies", "1")) - len(people):
            self._run_with(Word("copies", str(missing)), line, phrase)
            newcomers = self.step.fight.latest.added
            if "init" in phrase.words:
                # Copies share one roll, and it has now been made.
                score = str(self.step.fight.combatants[newcomers[0]].init)
                phrase = replace(phrase, words={**phrase.words, "init": score}, faces=(), results=())
        self._take_places(people, phrase)
        self.step.remember(added=(*(who.id for who in people), *newcomers))

    def _take_places(self, people: list[Combatant], phrase: Phrase) -> None:
        words = phrase.words
        options = [f"{key}={quote(words[key])}" for key in TAKEN_FROM_ADD if key in words]
        real_dice = {"faces": phrase.faces, "total": phrase.results} if "init" in words else {}
        options += [f"{key}={','.join(map(str, numbers))}" for key, numbers in real_dice.items() if numbers]
        if options:
            # Adding copies may have given one of them a number.
            names = ",".join(self.step.now(who).name for who in people)
            self._run_rewritten(f"set {quote(names)} {' '.join(options)}", phrase)

    def _subjects(self, phrase: Phrase) -> tuple[Combatant, ...]:
        """There are none if the line names a zone, or nobody. Running it then gives any refusal."""
        try:
            return tuple(find_several(phrase.words["who"], self.step.fight).members) if "who" in phrase.words else ()
        except Invalid:
            return ()

    def _spared_by(self, phrase: Phrase) -> list[Combatant]:
        """Finds those whom the line must leave alone, because it would change what they have brought with them."""
        verb, words = phrase.command.verb, phrase.words
        if verb not in (*CHANGING_SHEET, *ADDING_TO_SHEET):
            return []
        listed = [who for who in self._subjects(phrase) if who.id in self._listed_again]
        if verb in CHANGING_SHEET:
            return listed
        name = fold(words.get("action") or words.get("name", ""))
        return [who for who in listed if name in self._brought(who, verb)]

    def _run_without(self, spared: list[Combatant], line: str, phrase: Phrase) -> None:
        if others := tuple(who.id for who in self._subjects(phrase) if who not in spared):
            self._run_with(Word("who", "", others), line, phrase)
        if phrase.command.verb == "set":
            self._take_places(spared, phrase)

    def _run_with(self, word: Word, line: str, phrase: Phrase) -> None:
        """Runs the line with `word` in place of its own word of that key."""
        fight = self.step.fight
        self._run_rewritten(pin(cleaned(line), fight, fight, self._games).with_word(word).written(fight).line, phrase)

    def _run_rewritten(self, line: str, original: Phrase) -> None:
        super()._run_command(f"{line} force" if original.forced else line)

    def _must_ask_before(self, phrase: Phrase) -> bool:
        fight = self.step.fight
        is_starting = phrase.command.verb == "start" and not fight.turns.round
        return is_starting and self._asks_initiative and initiative.is_awaited(fight, self.step.game)

    def _is_for_existing_seat(self, phrase: Phrase) -> bool:
        return phrase.command.verb == "seat" and self._kept.seat(phrase.words.get("name", "").lower()) is not None

    def _brought(self, who: Combatant, verb: str) -> list[str]:
        """The names of the actions, or else the counters, that they came with."""
        if verb == "action":
            return [fold(each.name) for each in self._kept.actions.get(who.id, ())]
        return [fold(each.name) for each in self._kept.sheets[who.id].counters]

    def _require_one_fight_of_this_game(self, phrase: Phrase) -> None:
        if phrase.command.verb == "fight":
            raise Invalid("it goes on to another fight, and from= takes only one")
        if phrase.command.verb != "game" or not self._kept.combatants:
            return
        playing, other = self.step.game, self._games.get(phrase.words.get("name", "").lower())
        if other and other.name != playing.name:
            raise Impossible(f"it is for {other.title}, and this evening is {playing.title}")


def _last_of_set_up(journal: Journal) -> int:
    """Finds the entry just before the latest fight started, or the one that both set it up and started it."""
    latest_first = list(journal.backwards())
    undone = undone_in(latest_first[::-1])
    for entry in latest_first:
        if entry.undo != entry.n or entry.n in undone:
            continue
        topics = {event.topic for event in entry.events}
        if entry.round == 0 or {"setup", "round"} <= topics:
            return entry.n
    return 0
