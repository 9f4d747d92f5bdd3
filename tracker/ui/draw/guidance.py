"""What the idle screen suggests doing next."""

from tracker.core.words import Line, quote
from tracker.ui.draw.bars import key_hints
from tracker.ui.draw.text import joined
from tracker.ui.draw.view import View
from tracker.ui.keys import FOOTER


def guidance(view: View, *, explain_zone: bool) -> list[Line]:
    """`explain_zone` when the sheet, which would otherwise do that, is out of sight."""
    if view.zone and explain_zone:
        return [
            joined([[(view.zone.name, "strong")], *view.game.atlas.explain(view.fight, view.game, view.zone)], " · ")
        ]
    return [[(text, "muted")]] if (text := _next_step(view)) else []


def _next_step(view: View) -> str:
    fight, game, who = view.fight, view.game, view.selected
    key = {verb: command.key for verb, command in game.commands.items()}
    if choice := game.choice(fight):
        return f"{choice.who.name} has a choice waiting. Press {key['next']} to see it"
    if not who:
        return f"Press {key['add']} to add the first combatant, {key['link']} to draw a map, or ? for help"
    if fight.turns.ended:
        return f"The fight is over. Press o to open another, or {key['undo']} to take the ending back"
    if fight.setup.mode == "zones" and fight.zones and who.zone is None and not who.kind:
        return f"{who.name} is not on the map. Press {key['place']} to place them, or add with at=ZONE"
    if not fight.turns.round:
        weapon = f"action {quote(who.name)} bow ranged range=30m"
        return f"Press {key['add']} to add more, or {key['next']} to start. Store a weapon with  :{weapon}"
    sides = {each.side == "foe" for each in fight.combatants.values() if each.is_standing}
    if len(sides) < 2 and any(each.defeated for each in fight.combatants.values()):
        return "One side is left standing. To finish:  :end"
    return game.advice(fight)


def hints(view: View, columns: int, *, is_typing: bool, is_small: bool) -> Line:
    if is_typing:
        return key_hints([("Enter", "do it"), ("Esc", "cancel"), ("↑↓", "history"), ("faces=", "real dice")], columns)
    commands, last = view.game.commands, [(":", "command"), ("?", "help")]
    if view.zone:
        verbs = [(commands[verb].key, verb) for verb in ("move", "zone", "link")]
        own = [("arrows", "select"), *verbs, ("z", "zoom"), ("v", "form"), ("Shift+arrows", "nudge"), ("Esc", "back")]
        return key_hints(own, columns, last)
    verbs = [(commands[verb].key, verb) for verb in FOOTER if verb in commands]
    return key_hints(verbs, columns, [("2 3", "sheet, map"), last[1]] if is_small else last)
