"""What the idle screen suggests doing next."""

from tracker.core.commands.results import RangeResult
from tracker.core.commands.suggestions import Choice
from tracker.core.grid.board import board_of
from tracker.core.grid.cells import Block, Cell
from tracker.core.grid.spaces import space_of
from tracker.core.measuring.modes import mode_of
from tracker.core.measuring.places import zone_over
from tracker.core.words import Line, listing
from tracker.ui.draw.lighting import GridLight
from tracker.ui.draw.text import joined
from tracker.ui.draw.view import View
from tracker.ui.draw.zones.exits import explanation
from tracker.ui.keys.keymap import Keymap


def guidance(view: View, choice: Choice | None, keymap: Keymap, *, explain_zone: bool) -> list[Line]:
    """Suggests the next step. With `explain_zone` it explains a selected zone instead, for a sheet that is hidden."""
    if view.zone and explain_zone:
        return [joined([[(view.zone.name, "strong")], *explanation(view, view.zone)], " · ")]
    text = _next_step(view, choice, keymap)
    return [[(text, "muted")]] if text else []


def at_cursor(view: View, cell: Cell, ranging: RangeResult | None) -> list[Line]:
    """Says what is in a cell. `ranging` is the result of `range` from the selected combatant to it."""
    fight = view.fight
    name = Block.between(view.anchor, cell).name if view.anchor else cell.name
    people = [(who.name, who.side) for who in fight.roster() if who.cell and space_of(who).block.holds(cell)]
    zone = zone_over(fight, cell)
    light = GridLight(fight, is_player=view.player is not None)[cell]
    if view.player and light == "dark":
        return [joined(([fact] for fact in [(name, "strong"), ("unknown", "muted"), *people]), " · ")]
    facts = [(name, "strong"), (board_of(fight).at(cell), ""), *people, *([(zone.name, "trait")] if zone else [])]
    if light != "in sight":
        facts.append(("never seen" if light == "dark" else "remembered", "muted"))
    lines = [joined(([fact] for fact in facts), " · ")]
    if ranging and view.selected:
        away = "walled off" if ranging.distance is None else view.game.measures.scale.told(ranging.distance, view.fight)
        notes = [
            f"{away} from {view.selected.name}",
            ranging.band,
            "in sight" if ranging.sight else "out of sight",
        ]
        lines.append([(", ".join(filter(None, notes)), "muted")])
    return lines


def _game_hint(view: View, keymap: Keymap) -> str:
    hint = view.game.hint(view.fight, view.player)
    return hint.worded(f"press {keymap.verb(view.game.commands[hint.verb])}") if hint else ""


def _next_step(view: View, choice: Choice | None, keymap: Keymap) -> str:
    fight, game, who = view.fight, view.game, view.selected

    def key(verb: str) -> str:
        return keymap.verb(game.commands[verb])

    combatant_form, action_form = keymap.name("fight.combatant-form"), keymap.name("fight.action-form")
    if choice:
        return f"{choice.who.name} has a choice waiting. Press {key(choice.verb)} to answer it"
    if view.player:
        return _game_hint(view, keymap)
    if not who:
        help_key = keymap.name("fight.help")
        return f"Press {combatant_form} to add the first combatant, {key('link')} to draw a map, or {help_key} for help"
    if fight.turns.ended:
        onward = keymap.name("fight.next-steps")
        return f"The fight is over. Press {onward} for the next one or a rest, or {key('undo')} to take the ending back"
    if mode_of(fight).is_unplaced(who) and not who.kind:
        return f"{who.name} is not on the map. Press {key('place')} to place them, or add with at="
    if not fight.turns.round:
        return (
            f"Press {combatant_form} to add more, {action_form} to give {who.name} a weapon, or {key('next')} to start"
        )
    standing = [each for each in fight.roster() if each.is_standing]
    if fallen := [each.name for each in standing if each.side == "foe" and fight.is_down(each)]:
        return f"Nothing is left of {listing(fallen)}. Press {key('defeat')} to mark the defeat"
    sides = {each.side == "foe" for each in standing}
    if len(sides) < 2 and any(each.defeated for each in fight.combatants.values()):
        return f"One side is left standing. To finish:  {keymap.typed('end')}"
    return _game_hint(view, keymap)
