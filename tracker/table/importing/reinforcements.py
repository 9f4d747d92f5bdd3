"""Adapts a script to a fight that already has its own title, turns, map and names."""

from collections import defaultdict
from collections.abc import Callable

from msgspec import Struct

from tracker.core.commands.refusal import Invalid
from tracker.core.copies import stem
from tracker.core.fight import Fight
from tracker.core.grid.cells import WRITTEN
from tracker.core.names import find_several, matches, things
from tracker.core.spelling import fold
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.core.words import quote
from tracker.language.tokens import LONGEST_UNQUOTED_NAME, Token, cleaned, text_of, tokens

NEVER_RENAMED = ("add", "note", "say", "title", "import")
"""The verbs whose words are free text, and not the names of combatants who are there."""
GRID_VERBS = ("paint", "wall", "door", "open", "shut")
LINK_FLAGS = {"one-way", "shut", "blind", "gap", "secret"}
SHORTEST_ABBREVIATION = 3
"""A shorter word is more likely an option than the start of a name."""


class Namesake(Struct, frozen=True):
    """A newcomer whose name was taken, so that they have another number than the script expects."""

    added_as: str
    """The name in the script's `add`, folded."""
    secret: bool


class Reinforcements:
    """Call `adapt` before each line of the script, `record` after each that ran, and `finish` at the end."""

    def __init__(self, original: Fight, is_run_as_written: Callable[[str], bool]) -> None:
        self._is_run_as_written = is_run_as_written
        self._original = original
        self._places = {fold(each.name): each.id for each in things(original) if each.id not in original.combatants}
        self._people = {fold(who.name): who for who in original.combatants.values()}
        self._stems = {fold(stem(name)) for name in self._people}
        self._namesakes: dict[Id, Namesake] = {}
        self._keeps_mode = bool(original.combatants) and original.setup.mode != "story"
        """A fight with combatants and a map stays in its mode, whether a script asks for another or adds a map."""
        self._skipped_grid = False
        self._skipped_add = False

    def adapt(self, line: str, fight: Fight) -> str | None:
        """Returns the line to run in `fight`, or None if the fight already had what the line sets up."""
        line = cleaned(line)
        if not line:
            return None
        first, *words = tokens(line)
        verb, texts = first.text.lower(), [fold(word.text) for word in words]
        if verb == "add" and self._is_run_as_written(line):
            self._skipped_add = False
            return line
        if self._should_skip(verb, texts):
            return None
        if verb == "add" and texts and texts[0] in self._people:
            return line[: words[0].start] + quote(stem(words[0].text)) + line[words[0].end :]
        # These verbs take the name of a squad for the squad itself.
        squads = {} if verb in ("squad", "rename") else self._newcomers_by_squad(fight)
        if verb in NEVER_RENAMED or not (self._namesakes or squads):
            return line
        return _with_real_names(line, words, self._as_script_expects(fight), fight, squads)

    def record(self, line: str, before: Fight, after: Fight) -> None:
        """Notes any namesakes that a line added. `line` is as the script has it, not as it was adapted."""
        verb, *words = tokens(cleaned(line))
        if verb.text.lower() == "add" and fold(stem(words[0].text)) in self._stems:
            if after.combatants.keys() <= before.combatants.keys():
                return
            # In a prepared fight, `added` also has those of the party who stand for some of the copies.
            added = (after.combatants[key] for key in after.latest.added)
            self._namesakes |= {who.id: Namesake(fold(words[0].text), who.secret) for who in added}

    def finish(self, fight: Fight) -> Fight:
        """Returns the fight back in its own mode. A first zone or a grid in the script switches modes by itself."""
        if not self._keeps_mode:
            return fight
        return replace(fight, setup=replace(fight.setup, mode=self._original.setup.mode))

    def _should_skip(self, verb: str, words: list[str]) -> bool:
        """Lines that build on a skipped `grid` or `add` are skipped too, so those two are remembered."""
        original = self._original
        first, second, *_ = *words, "", ""
        match verb:
            case "title":
                return bool(original.setup.title)
            case "start" | "rule":
                return original.turns.running
            case "mode":
                return self._keeps_mode
            case "grid":
                grid = original.grid
                self._skipped_grid = grid is not None and first == f"{grid.width}x{grid.height}"
                return self._skipped_grid
            case "zone":
                return first in self._places
            case "feature":
                return second in self._places
            case "link":
                return self._has_link(words)
            case "add":
                self._skipped_add = first in self._people and self._people[first].side == "pc" and "pc" in words
                return self._skipped_add
        if verb in GRID_VERBS and self._skipped_grid:
            return verb == "paint" or bool(WRITTEN.fullmatch(first))
        return self._skipped_add and first == "added"

    def _has_link(self, words: list[str]) -> bool:
        if any(word not in self._places and word not in LINK_FLAGS for word in words):
            return False
        ends = {self._places[word] for word in words if word in self._places}
        return any({link.start, link.end} == ends for link in self._original.links.values())

    def _newcomers_by_squad(self, fight: Fight) -> dict[str, list[Id]]:
        """To the script, a squad that its newcomers have joined means only them."""
        joined = (squad for squad in fight.squads.values() if squad.id in self._original.squads)
        veterans = self._original.combatants
        found = {fold(squad.name): [key for key in squad.members if key not in veterans] for squad in joined}
        return {name: keys for name, keys in found.items() if keys}

    def _as_script_expects(self, fight: Fight) -> Fight:
        """Returns a fight of only the namesakes, under the names that they would have had on their own."""
        copies = defaultdict(list)
        for key, namesake in self._namesakes.items():
            if key in fight.combatants:
                copies[namesake].append(fight.combatants[key])
        by_name = {}
        for namesake, members in copies.items():
            series = f"{namesake.added_as} s" if namesake.secret else f"{namesake.added_as} "
            for number, who in enumerate(members, 1):
                name = namesake.added_as if len(members) == 1 else f"{series}{number}"
                by_name[name] = replace(who, name=name, kind=None)
        combatants = {who.id: who for who in by_name.values()}
        return Fight(fight.setup, combatants=combatants, order=tuple(combatants))


def _with_real_names(line: str, words: list[Token], expected: Fight, fight: Fight, squads: dict[str, list[Id]]) -> str:
    """Rewrites each word that names someone in `expected` to the name that they have in `fight`."""
    expected_names = {who.name for who in expected.combatants.values()}
    pieces, copied_to = [], 0
    for index, word in enumerate(words):
        if word.start < copied_to:
            continue
        runs = (words[index : index + length] for length in range(LONGEST_UNQUOTED_NAME, 1, -1))
        run = next((run for run in runs if fold(text_of(run)) in expected_names), [word])
        parts = text_of(run).split(",")
        names: list[str] = []
        for part in parts:
            keys = squads.get(fold(part)) or _named_by(part, expected)
            names += [fight.combatants[key].name for key in keys] or [part]
        if names != parts:
            key = f"{word.key}=" if word.key else ""
            pieces += [line[copied_to : word.start], key, quote(",".join(names))]
            copied_to = run[-1].end
    return "".join(pieces) + line[copied_to:]


def _named_by(word: str, fight: Fight) -> list[Id]:
    """Returns the combatants that a word clearly names. It may well be an option or a number, and name nobody."""
    if "*" in word:
        try:
            return [who.id for who in find_several(word, fight).members]
        except Invalid:
            return []
    found = matches(word, fight.combatants.values())
    if len(found) == 1 and (len(word) >= SHORTEST_ABBREVIATION or found[0].name == fold(word)):
        return [found[0].id]
    return []
