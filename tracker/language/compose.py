"""Writing lines for the GM: what a hotkey puts in the prompt, and an action to repeat."""

from collections.abc import Sequence

from tracker.core.combatant import Combatant
from tracker.core.commands.command import Command, Param
from tracker.core.fight import Fight, Squad
from tracker.core.grid.cells import Cell
from tracker.core.map import Zone
from tracker.core.names import matches
from tracker.core.words import quote
from tracker.language.parse import UNIVERSAL, join_names
from tracker.language.tokens import tokens


def prefilled_start(
    command: Command,
    fight: Fight,
    selected: Combatant | None,
    place: Zone | Cell | None = None,
    squad: Squad | None = None,
) -> str:
    """Returns the verb, followed by the selected combatant and place as far as it takes them.

    `squad` is the selected combatant's squad, if it is selected as a whole.
    """
    subjects: Sequence[Combatant] = [selected] if selected else []
    if command.subject:
        subjects = command.subject(fight, selected)
    words = [command.verb]
    for at, param in enumerate(command.arguments[:2]):
        if not at and subjects and param.name in ("who", "what"):
            is_whole_squad = squad and not command.subject and param.kind.takes_several
            words.append(",".join(quote(each.name) for each in ([squad] if squad and is_whole_squad else subjects)))
        elif place and _takes(param, place, is_first=not at):
            words.append(quote(place.name))
        else:
            break
    if command.extra_words:
        words += command.extra_words(fight, subjects)
    return " ".join(words) + " "


def _takes(param: Param, place: Zone | Cell, *, is_first: bool) -> bool:
    """A zone fills only the first argument of a verb that wants zones, since the second is another zone."""
    return param.kind.refers_to == "place" or (is_first and param.kind.refers_to == "zone" and isinstance(place, Zone))


def prefilled_options(command: Command, selected: Combatant | None, cell: Cell | None) -> str:
    """Returns the options that go after what is typed: whose area it is, and the cell at the cursor."""
    options = ""
    if "by" in command.prefills:
        if not selected:
            return ""
        options += f" by={quote(selected.name)}"
    if "at" in command.prefills and cell:
        options += f" at={cell.name}"
    return options


def asking_for_faces(line: str) -> str:
    """Makes the line end where the next face is to be typed. Any faces that it already has are moved there."""
    line = line.strip()
    given = next((each for each in tokens(line) if each.key == "faces"), None)
    if given is None:
        return f"{line} faces="
    # Faces may also be parted by spaces, and then the last of them ends the line.
    if all(each.text[:1].isdigit() for each in tokens(line[given.end :])):
        return f"{line},"
    return f"{line[: given.start]}{line[given.end :].strip()} {line[given.start : given.end]},"


def again(line: str, name: str, fight: Fight) -> tuple[str, str]:
    """Rewrites an earlier action for `name` to take, without its real dice or `force`.

    Returns the text before the cursor and after it. If the target has been defeated, the cursor is in its place.
    """
    verb, *given = tokens(line)
    kept = [each for each in join_names(given, fight)[1:] if each.key not in UNIVERSAL and each.text.lower() != "force"]
    words = [verb.text, quote(name), *(line[each.start : each.end] for each in kept)]
    for at, word in enumerate(kept, 2):
        named = [] if word.key else matches(word.text, fight.roster())
        if named and all(who.defeated for who in named):
            return " ".join(words[:at]) + " ", "".join(f" {each}" for each in words[at + 1 :])
    return " ".join(words) + " ", ""
