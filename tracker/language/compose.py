"""Writing lines for the GM: what a hotkey puts in the prompt, and an action to repeat."""

import re

from tracker.core.commands.command import Command
from tracker.core.fight import Combatant, Fight, Zone
from tracker.core.grid.cells import Cell, cell_named
from tracker.core.words import quote
from tracker.language.tokens import tokens

CELL_WORD = re.compile(r"(?<=[ =:,])(?![vx][0-9])[A-Za-z]{1,2}[0-9]{1,3}(?= |$)")
"""`v2` and `x3` are options."""


def opening(command: Command, fight: Fight, selected: Combatant | None, place: Zone | Cell | None = None) -> str:
    """The verb, followed by the selected combatant and place as far as it takes them."""
    subjects = command.subject(fight, selected) if command.subject else [selected] if selected else []
    words = [command.verb]
    for at, param in enumerate(command.arguments[:2]):
        if not at and subjects and param.name in ("who", "what"):
            words.append(",".join(quote(who.name) for who in subjects))
        elif place and (
            param.kind.label.endswith("PLACE") or (not at and param.kind.label == type(place).__name__.upper())
        ):
            words.append(quote(place.name))
        else:
            break
    return " ".join(words) + " "


def closing(command: Command, selected: Combatant | None, cell: Cell | None) -> str:
    """Options to follow what is typed: whose area it is, and the cell at the cursor."""
    by = f" by={quote(selected.name)}" if selected and command.verb == "area" else ""
    return by + (f" at={cell.name}" if cell and (by or command.verb == "add") else "")


def last_cell(line: str) -> Cell | None:
    found = list(CELL_WORD.finditer(line))
    return cell_named(found[-1][0]) if found else None


def aimed_at(line: str, cell: Cell) -> str:
    """The line with its last cell changed to this one; or with this one added, if it has none or asks for another."""
    found = list(CELL_WORD.finditer(line))
    if line.endswith(("=", ":", ",")):
        return line + cell.name
    if found:
        return line[: found[-1].start()] + cell.name + line[found[-1].end() :]
    return f"{line.rstrip()} {cell.name}"


def again(line: str, who: Combatant) -> str:
    """An earlier action under their present name, without that occasion's faces or override."""
    verb, *given = tokens(line)
    for length in range(min(4, len(given)), 0, -1):
        if length == 1 or " ".join(each.text for each in given[:length]).casefold() == who.name.casefold():
            given = given[length:]
            break
    kept = [line[each.start : each.end] for each in given if each.key != "faces"]
    return " ".join([verb.text, quote(who.name), *(word for word in kept if word.lower() != "force")])
