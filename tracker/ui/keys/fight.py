"""The keys of a fight while the prompt is closed: the screen's own, the verbs', and the answers to a choice."""

from collections.abc import Callable
from typing import Literal, Protocol

from tracker.core.commands.command import Command
from tracker.core.game import Game
from tracker.core.grid.board import TERRAIN
from tracker.ui.directions import Direction
from tracker.ui.keys.binding import Binding, KeyTable

TERRAIN_KEYS = {name: mark for name, mark in TERRAIN.items() if name != "floor"} | {"floor": "_"}
"""Each terrain is painted with its own mark, but the floor's is taken."""


FormVerb = Literal["add", "set", "action", "zone"]


class FightControls(Protocol):
    def open_prompt(self) -> None: ...
    def begin(self, command: Command) -> None: ...
    def repeat(self) -> None: ...
    def propose_turn(self) -> None: ...
    def why_no_proposal(self) -> str: ...
    def open_form(self, verb: FormVerb) -> None: ...
    def nudge(self, direction: Direction) -> None: ...
    def mark(self) -> None: ...
    def paint(self, terrain: str) -> None: ...
    def build_wall(self) -> None: ...
    def build_door(self) -> None: ...
    def describe(self) -> None: ...
    def show_help(self) -> None: ...
    def browse_bestiary(self) -> None: ...
    def why_no_bestiary(self) -> str: ...
    def forecast(self) -> None: ...
    def review(self) -> None: ...
    def view_as_next(self) -> None: ...
    def open_to_network(self) -> None: ...
    def offer_fog(self) -> None: ...
    def show_next_steps(self) -> None: ...
    def why_no_next_steps(self) -> str: ...
    def leave(self) -> None: ...
    def quit(self) -> None: ...
    def why_not_theirs(self, command: Command) -> str: ...
    def why_no_form(self, verb: FormVerb) -> str: ...
    def why_no_nudge(self) -> str: ...
    def why_no_cursor(self) -> str: ...
    def why_no_subject(self) -> str: ...
    def why_no_view_as(self) -> str: ...
    def why_not_at_host(self) -> str: ...


class ChoiceControls(Protocol):
    def has_answer(self, index: int) -> bool: ...
    def answer(self, index: int) -> None: ...
    def postpone(self) -> None: ...


Callback = Callable[[FightControls], None]


def _nudge(way: Direction) -> Binding[FightControls]:
    return Binding(
        f"fight.nudge-{way.word}",
        (f"shift+{way.word}",),
        "Move a zone's box; on the grid, stretch a rectangle",
        lambda fight: fight.nudge(way),
        why_not=lambda fight: fight.why_no_nudge(),
    )


def _form(name: str, key: str, summary: str, verb: FormVerb) -> Binding[FightControls]:
    return Binding(
        f"fight.{name}-form",
        (key,),
        summary,
        lambda fight: fight.open_form(verb),
        why_not=lambda fight: fight.why_no_form(verb),
        in_palette=True,
        gives_way=True,
    )


def _at_cursor(name: str, key: str, summary: str, action: Callback) -> Binding[FightControls]:
    return Binding(f"fight.{name}", (key,), summary, action, why_not=lambda fight: fight.why_no_cursor())


def _paint(terrain: str) -> Binding[FightControls]:
    summary = f"Paint at the cursor: {', '.join(TERRAIN_KEYS)}"
    return _at_cursor(f"paint-{terrain}", TERRAIN_KEYS[terrain], summary, lambda fight: fight.paint(terrain))


def _at_host(name: str, key: str, summary: str, action: Callback) -> Binding[FightControls]:
    return Binding(
        f"fight.{name}",
        (key,),
        summary,
        action,
        why_not=lambda fight: fight.why_not_at_host(),
        in_palette=True,
        is_host_only=True,
    )


FIGHT = KeyTable[FightControls](
    "In a fight",
    (
        Binding("fight.prompt", (":", "/"), "Type a command", lambda fight: fight.open_prompt()),
        Binding(
            "fight.repeat",
            (".",),
            "Recall the last action of the selected combatant, or of another copy",
            lambda fight: fight.repeat(),
            in_palette=True,
        ),
        Binding(
            "fight.auto",
            ("!",),
            "Propose an automatic turn for whoever has the turn, or a defence for the foes who are attacked",
            lambda fight: fight.propose_turn(),
            why_not=lambda fight: fight.why_no_proposal(),
            in_palette=True,
            gives_way=True,
        ),
        _form("combatant", "C", "A form for a new combatant", "add"),
        _form("change", "=", "A form to change the selected combatant", "set"),
        _form("action", "W", "A form for a weapon or spell", "action"),
        _form("zone", "M", "A form for a zone of the map", "zone"),
        Binding(
            "fight.bestiary",
            ("K",),
            "Browse the bestiary: search, add, edit and remove monsters",
            lambda fight: fight.browse_bestiary(),
            why_not=lambda fight: fight.why_no_bestiary(),
            in_palette=True,
            is_host_only=True,
            gives_way=True,
        ),
        Binding(
            "fight.forecast",
            ("J",),
            "Judge the fight: forecast who wins, and with how many foes",
            lambda fight: fight.forecast(),
            why_not=lambda fight: fight.why_not_at_host(),
            in_palette=True,
            is_host_only=True,
            gives_way=True,
        ),
        *map(_nudge, Direction),
        _at_cursor("mark", " ", "On the grid, mark one corner of a rectangle; or drag", lambda fight: fight.mark()),
        *map(_paint, TERRAIN_KEYS),
        _at_cursor("wall", "|", "A thin wall between the mark and the cursor", lambda fight: fight.build_wall()),
        _at_cursor("door", "+", "A door there, or open or shut one", lambda fight: fight.build_door()),
        Binding(
            "fight.describe",
            ("enter",),
            "Describe the selection; on the grid, select who is at the cursor",
            lambda fight: fight.describe(),
            why_not=lambda fight: fight.why_no_subject(),
        ),
        Binding("fight.help", ("?", "f1"), "Keys and commands", lambda fight: fight.show_help(), in_palette=True),
        Binding("fight.review", ("ctrl+r",), "Review the fight so far", lambda fight: fight.review(), in_palette=True),
        Binding(
            "fight.view-as",
            ("V",),
            "As the GM, see what each seat sees, in turn",
            lambda fight: fight.view_as_next(),
            why_not=lambda fight: fight.why_no_view_as(),
        ),
        Binding(
            "fight.fog",
            ("B",),
            "Turn the fog of war on, or change it",
            lambda fight: fight.offer_fog(),
            why_not=lambda fight: fight.why_not_at_host(),
            in_palette=True,
            is_host_only=True,
            gives_way=True,
        ),
        _at_host("network", "O", "Open hosting to the network", lambda fight: fight.open_to_network()),
        Binding(
            "fight.next-steps",
            (">",),
            "Once a fight has ended, offer the next one and a rest",
            lambda fight: fight.show_next_steps(),
            why_not=lambda fight: fight.why_no_next_steps(),
            gives_way=True,
        ),
        _at_host("leave", "o", "Open another fight", lambda fight: fight.leave()),
        Binding(
            "fight.quit",
            ("q", "ctrl+c"),
            "Quit. Everything is already saved",
            lambda fight: fight.quit(),
            in_palette=True,
        ),
    ),
)


def _answer(number: int) -> Binding[ChoiceControls]:
    return Binding(
        f"choice.answer-{number}",
        (str(number % 10),),
        "Give that answer",
        lambda choice: choice.answer(number - 1),
        applies=lambda choice: choice.has_answer(number - 1),
    )


ANSWERS = tuple(map(_answer, range(1, 11)))
CHOICE = KeyTable[ChoiceControls](
    "While a choice is asked",
    (*ANSWERS, Binding("choice.later", ("escape",), "Leave it for later", lambda choice: choice.postpone())),
)


def _verb(command: Command) -> Binding[FightControls]:
    return Binding(
        command.verb,
        (command.key,) if command.key else (),
        command.summary,
        lambda fight: fight.begin(command),
        why_not=lambda fight: fight.why_not_theirs(command),
    )


def verb_table(game: Game) -> KeyTable[FightControls]:
    """Makes a binding of each row of the game's command table."""
    return KeyTable("Verbs", tuple(map(_verb, game.commands.values())))
