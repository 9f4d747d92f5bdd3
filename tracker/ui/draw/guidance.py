"""What the idle screen suggests doing next."""

from tracker.core.commands.results import RangeResult
from tracker.core.commands.suggestions import Choice
from tracker.core.grid.board import board_of
from tracker.core.grid.cells import Block, Cell
from tracker.core.grid.spaces import space_of
from tracker.core.measuring.places import zone_over
from tracker.core.words import Line, listing, quote
from tracker.ui.brush import PAINTS
from tracker.ui.draw.bars import key_hints
from tracker.ui.draw.text import joined
from tracker.ui.draw.view import View

AIM = ("Shift+arrows", "aim")


def guidance(view: View, choice: Choice | None, *, explain_zone: bool) -> list[Line]:
    """`explain_zone` when the sheet, which would otherwise do that, is out of sight."""
    if view.zone and explain_zone:
        return [
            joined(
                [[(view.zone.name, "strong")], *view.game.map_rules.explain(view.fight, view.game, view.zone)], " · "
            )
        ]
    return [[(text, "muted")]] if (text := _next_step(view, choice)) else []


def at_cursor(view: View, cell: Cell, ranging: RangeResult | None) -> list[Line]:
    """What is in a cell, and how it lies from the selected combatant: `ranging` is the data of `range`."""
    fight = view.fight
    name = Block.between(view.anchor, cell).name if view.anchor else cell.name
    people = [(who.name, who.side) for who in fight.roster() if who.cell and space_of(who).block.holds(cell)]
    zone = zone_over(fight, cell)
    facts = [(name, "strong"), (board_of(fight).at(cell), ""), *people, *([(zone.name, "trait")] if zone else [])]
    lines = [joined(([fact] for fact in facts), " · ")]
    if ranging and view.selected:
        away = "walled off" if ranging.distance is None else view.game.measures.scale.told(ranging.distance)
        notes = [
            f"{away} from {view.selected.name}",
            ranging.band,
            "in sight" if ranging.sight else "out of sight",
        ]
        lines.append([(", ".join(filter(None, notes)), "muted")])
    return lines


def _game_hint(view: View) -> str:
    hint = view.game.hint(view.fight, view.player)
    return hint.worded(f"press {view.game.commands[hint.verb].key}") if hint else ""


def _next_step(view: View, choice: Choice | None) -> str:
    fight, game, who = view.fight, view.game, view.selected
    key = {verb: command.key for verb, command in game.commands.items()}
    if choice:
        return f"{choice.who.name} has a choice waiting. Press {key[choice.verb]} to answer it"
    if view.player:
        return _game_hint(view)
    if not who:
        return f"Press {key['add']} to add the first combatant, {key['link']} to draw a map, or ? for help"
    if fight.turns.ended:
        return f"The fight is over. Press o to open another, or {key['undo']} to take the ending back"
    if fight.setup.mode != "story" and not fight.position(who) and not who.kind:
        return f"{who.name} is not on the map. Press {key['place']} to place them, or add with at="
    if not fight.turns.round:
        weapon = f"action {quote(who.name)} bow ranged range=30m"
        return f"Press {key['add']} to add more, or {key['next']} to start. Store a weapon with  :{weapon}"
    if fallen := [
        each.name
        for each in fight.roster()
        if each.is_standing and each.side == "foe" and game.health(fight, each) == 0
    ]:
        return f"Nothing is left of {listing(fallen)}. Press {key['defeat']} to mark the defeat"
    sides = {each.side == "foe" for each in fight.combatants.values() if each.is_standing}
    if len(sides) < 2 and any(each.defeated for each in fight.combatants.values()):
        return "One side is left standing. To finish:  :end"
    return _game_hint(view)


def hints(view: View, columns: int, *, is_typing: bool, is_small: bool) -> Line:
    if is_typing:
        aim = AIM if view.fight.setup.mode == "grid" else ("Tab", "complete")
        return key_hints(
            [("Enter", "do it"), ("Esc", "cancel"), ("↑↓", "history"), aim, ("faces=", "real dice")], columns
        )
    commands = {verb: command for verb, command in view.game.commands.items() if command.is_for(view.player)}
    if view.player:
        verbs = [(commands[verb].key, verb) for verb in view.game.player_footer if verb in commands]
        return key_hints(verbs, columns, [("2 3", "sheet, map")] * is_small + [("?", "help"), ("q", "leave")])
    last = [(":", "command"), ("?", "help")]
    if view.cursor:
        paints = PAINTS.items()
        own = [
            (commands["move"].key, "move"),
            ("Space", "mark"),
            *paints,
            ("|", "thin wall"),
            ("+", "door"),
            ("Esc", "back"),
        ]
        return key_hints(own, columns, last[1:])
    if view.zone:
        verbs = [(commands[verb].key, verb) for verb in ("move", "zone", "link")]
        own = [("arrows", "select"), *verbs, ("z", "zoom"), ("v", "form"), ("Shift+arrows", "nudge"), ("Esc", "back")]
        return key_hints(own, columns, last)
    verbs = [(commands[verb].key, verb) for verb in view.game.footer if verb in commands]
    return key_hints(verbs, columns, [("2 3", "sheet, map"), last[1]] if is_small else last)
