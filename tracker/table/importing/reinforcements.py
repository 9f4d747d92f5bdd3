"""A script that joins a fight which has its own title, turns, map and names."""

from collections import defaultdict
from fnmatch import fnmatchcase

from tracker.core.copies import stem
from tracker.core.fight import Fight, Id
from tracker.core.grid.cells import WRITTEN
from tracker.core.names import fold, select_all, things
from tracker.core.words import quote
from tracker.language.tokens import Token, cleaned, tokens

FREE_TEXT = ("add", "note", "say", "title", "import")
GROUND = ("paint", "wall", "door", "open", "shut")
LONGEST_NAME = 4
"""In words, for one that is written without quotes."""


class Reinforcements:
    def __init__(self, host: Fight) -> None:
        self.host = host
        self._places = {fold(thing.name): thing.id for thing in things(host) if thing.id not in host.combatants}
        self._people = {fold(who.name): who for who in host.combatants.values()}
        self._stems = {fold(stem(name)) for name in self._people}
        self._namesakes: dict[Id, tuple[str, bool]] = {}
        """Newcomers whose name was taken, what the script's `add` called them, and whether they came in secret."""
        self._is_same_grid = self._is_added_here = False

    def suited(self, line: str, fight: Fight) -> str:
        """The line as it applies to the fight by now, or nothing if the fight already has what it sets up."""
        verb, *words = tokens(line := cleaned(line) or "help")
        doing, texts = verb.text.lower(), [fold(word.text) for word in words]
        if self._is_there(doing, texts):
            return ""
        if doing == "add" and texts and texts[0] in self._people:
            return line[: words[0].start] + quote(stem(words[0].text)) + line[words[0].end :]
        return line if doing in FREE_TEXT or not self._namesakes else self._renumbered(line, words, fight)

    def joined(self, line: str, before: Fight, after: Fight) -> None:
        """`line` is as the script has it."""
        verb, *words = tokens(cleaned(line))
        if verb.text.lower() == "add" and fold(stem(words[0].text)) in self._stems:
            added = (who for key, who in after.combatants.items() if key not in before.combatants)
            self._namesakes |= {who.id: (fold(words[0].text), who.secret) for who in added}

    def _is_there(self, verb: str, words: list[str]) -> bool:
        host, first = self.host, "".join(words[:1])
        match verb:
            case "title":
                return bool(host.setup.title)
            case "start" | "rule":
                return host.turns.running
            case "mode":
                return bool(host.combatants) and host.setup.mode != "story"
            case "grid":
                self._is_same_grid = host.grid is not None and first == f"{host.grid.width}x{host.grid.height}"
                return self._is_same_grid
            case "zone":
                return first in self._places
            case "feature":
                return "".join(words[1:2]) in self._places
            case "link":
                ends = {self._places[word] for word in words if word in self._places}
                return any({link.start, link.end} == ends for link in host.links.values()) and not (
                    set(words) - self._places.keys() - {"one-way", "shut", "blind", "gap", "secret"}
                )
            case "add":
                self._is_added_here = first in self._people and self._people[first].side == "pc" and "pc" in words
                return self._is_added_here
        if verb in GROUND and self._is_same_grid:
            return verb == "paint" or bool(WRITTEN.fullmatch(first))
        return self._is_added_here and first == "added"

    def _own_names(self, fight: Fight) -> dict[str, str]:
        """From the name that each namesake would have had in a fight of its own, to the one that it has."""
        copies = defaultdict(list)
        for key, written in self._namesakes.items():
            if who := fight.combatants.get(key):
                copies[written].append(who.name)
        return {
            written if len(names) == 1 else f"{written} {'s' * secret}{number}": name
            for (written, secret), names in copies.items()
            for number, name in enumerate(names, 1)
        }

    def _renumbered(self, line: str, words: list[Token], fight: Fight) -> str:
        own, pieces, done = self._own_names(fight), [], 0
        for at, word in enumerate(words):
            if word.start < done:
                continue
            runs = (words[at : at + length] for length in range(LONGEST_NAME, 1, -1))
            run = next((run for run in runs if fold(" ".join(each.text for each in run)) in own), [word])
            parts = " ".join(each.text for each in run).split(",")
            meant = [name for part in parts for name in _meant(part, own)]
            if meant != parts:
                pieces += [line[done : word.start], f"{word.key}=" if word.key else "", quote(",".join(meant))]
                done = run[-1].end
        return "".join(pieces) + line[done:]


def _meant(word: str, own: dict[str, str]) -> list[str]:
    typed = fold(word)
    if typed in own:
        return [own[typed]]
    if "*" in typed:
        return [name for written, name in own.items() if fnmatchcase(written, typed)] or [word]
    # A shorter word is more likely an option than the start of a name.
    fitting = select_all(typed, own) if len(typed) > 2 else []
    return [own[fitting[0]]] if len(fitting) == 1 else [word]
