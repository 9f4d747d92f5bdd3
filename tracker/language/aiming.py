"""Finds the word of a line that points at the grid, so that the arrows or a click can change it."""

from msgspec import Struct

from tracker.core.combatant import Combatant
from tracker.core.commands.command import Command, Param
from tracker.core.commands.kinds import Context
from tracker.core.commands.refusal import Refusal
from tracker.core.fight import Fight
from tracker.core.game import Games
from tracker.core.grid.cells import Block, Cell, cell_named
from tracker.core.map import Feature, Zone
from tracker.core.measuring.modes import mode_of
from tracker.core.measuring.places import floor_of
from tracker.core.names import matches
from tracker.language.parse import join_names, parameters_for, sort_tokens
from tracker.language.tokens import Token, tokens

DIRECTED_SHAPES = ("cone", "line")
"""These are aimed with `toward=`, and other areas with `at=`."""


class _Slot(Struct, frozen=True):
    """The part of a line that a cell goes in."""

    start: int
    end: int
    aim: str = ""
    """The name or cell that the line points at now."""
    lead: str = ""
    """What must be written before the cell."""


def can_aim(line: str, fight: Fight, games: Games) -> bool:
    """Whether the line has a cell or a named aim to change, or is ready for one."""
    return _slot(line, fight, games) is not None


def aim_of(line: str, fight: Fight, games: Games) -> Cell | None:
    """Returns the cell that the line points at. For a name, that is where the combatant or the zone is."""
    slot = _slot(line, fight, games)
    if slot is None or not slot.aim:
        return None
    try:
        aim = mode_of(fight).read_aim(slot.aim)
    except Refusal:
        return cell_named(slot.aim)
    if isinstance(aim, Combatant):
        return aim.cell
    if isinstance(aim, Feature):
        aim = fight.zones[aim.zone]
    if isinstance(aim, Zone):
        return next(iter(floor_of(fight, aim.cells)), None)
    return aim if isinstance(aim, Cell) else None


def aimed_at(line: str, cell: Cell, fight: Fight, games: Games) -> str:
    """Makes the line point at this cell. A line that cannot be aimed is returned as it is."""
    slot = _slot(line, fight, games)
    return line[: slot.start] + slot.lead + cell.name + line[slot.end :] if slot else line


def _slot(line: str, fight: Fight, games: Games) -> _Slot | None:
    words = tokens(line)
    command = games[fight.setup.game].command(words[0].text) if words and fight.grid else None
    if command is None:
        return None
    context = Context(fight, games, {}, is_draft=True)
    arguments = join_names(sort_tokens(command, words[1:]).arguments, fight)
    given = list(zip(parameters_for(command, len(arguments)), arguments, strict=False))
    given += [(command.keyed[word.key], word) for word in words[1:] if word.key in command.keyed]
    aims = [word for param, word in given if _takes_a_cell(param, context)]
    end = len(line.rstrip())
    wanted = _next_argument(command, len(arguments), context)
    if wanted and not (aims or wanted.required) and arguments[1:] and matches(arguments[-1].text, fight.roster()):
        # In `use Mira Orc` the action is left out, and the target stands in its place.
        aims = arguments[-1:]
    if not aims:
        if wanted:
            return _Slot(end, len(line), lead=" ")
        key = _aiming_option(command, arguments, context)
        return _Slot(end, len(line), lead=f" {key}=") if key else None
    slot = _within(line, max(aims, key=lambda word: word.start))
    # In `path Mira` and `door C4 `, the first place is settled and the second is still to come.
    if wanted and wanted.required and slot.start < slot.end and (end < len(line) or not cell_named(slot.aim)):
        return _Slot(end, len(line), slot.aim, " ")
    return slot


def _within(line: str, word: Token) -> _Slot:
    """Returns the word's value, or its last cell if it is a rectangle or a list of cells."""
    start = line.index("=", word.start) + 1 if word.key else word.start
    *earlier, last = word.text.replace(":", ",").split(",")
    if earlier and not word.quoted and all(map(cell_named, earlier)):
        return _Slot(word.end - len(last), word.end, last or earlier[-1])
    return _Slot(start, word.end, word.text)


def _takes_a_cell(param: Param, context: Context) -> bool:
    """A parameter that is not a place may still be one that reads cells, as those of `paint` and `open` do."""
    if param.kind.refers_to:
        return param.kind.refers_to == "place"
    try:
        value = param.kind.read(Cell(0, 0).name, context)
    except Refusal:
        return False
    return isinstance(value, Cell) or value == (Block(0, 0, 0, 0),)


def _next_argument(command: Command, amount: int, context: Context) -> Param | None:
    """Returns the parameter that one more argument would fill, if it takes a cell."""
    following = parameters_for(command, amount + 1)[amount:]
    return following[0] if following and _takes_a_cell(following[0], context) else None


def _aiming_option(command: Command, arguments: list[Token], context: Context) -> str | None:
    """Returns the key of the option that aims a verb with no argument for a cell."""
    if any(_takes_a_cell(param, context) for param in command.arguments):
        return None
    keys = [key for key, param in command.options.items() if _takes_a_cell(param, context)]
    if "toward" in keys and any(word.text.lower() in DIRECTED_SHAPES for word in arguments):
        return "toward"
    return keys[0] if keys else None
