"""The bottom row of each screen, which names the keys that are most useful now."""

from collections.abc import Iterable

from tracker.core.caching import remembering_equal
from tracker.core.words import Line
from tracker.ui.directions import Direction
from tracker.ui.draw.bars import KeyHint, candidates, key_hints
from tracker.ui.draw.view import View, has_map
from tracker.ui.editor import Editor
from tracker.ui.form import Form
from tracker.ui.keys.fight import TERRAIN_KEYS
from tracker.ui.keys.keymap import Keymap
from tracker.ui.keys.names import key_label


def _four_ways(keymap: Keymap, prefix: str) -> str:
    return keymap.label(*(prefix + way.word for way in Direction))


def _verbs(view: View, verbs: Iterable[str]) -> list[KeyHint]:
    """Returns hints for those of the verbs that this game has and this seat may use."""
    commands = filter(None, map(view.game.commands.get, verbs))
    return [(key_label(command.key), command.verb) for command in commands if command.is_for(view.player, view.fight)]


def _player_verbs(view: View) -> list[str]:
    """The verbs that `rule trust own` adds come early, since a narrow footer loses its last hints."""
    usual = view.game.player_footer
    return [*usual[:4], "wound", "heal", "effect", *usual[4:]]


def _aiming(keymap: Keymap) -> list[KeyHint]:
    return [(_four_ways(keymap, "prompt.aim-"), "aim")]


def while_typing(editor: Editor, keymap: Keymap, columns: int, offers_waiting: int, *, can_aim: bool) -> Line:
    label = keymap.label
    aim = _aiming(keymap) if can_aim else []
    if offers_waiting:
        hints = [(label("prompt.submit"), "do it"), (label("prompt.cancel"), "skip it")]
        return key_hints(hints, columns, [(str(offers_waiting), "more to come")])
    if words := [file.label for file in editor.completion.files.values()] or editor.completion.candidates:
        return candidates(label("prompt.complete"), words, editor.chosen, columns, aim)
    hints = [
        (label("prompt.submit"), "do it"),
        (label("prompt.cancel"), "cancel"),
        (label("prompt.earlier", "prompt.later"), "history"),
        *(aim or [(label("prompt.complete"), "complete")]),
        ("faces=", "real dice"),
    ]
    return key_hints(hints, columns)


def while_picking(keymap: Keymap, columns: int, *, has_chosen: bool, can_aim: bool) -> Line:
    label = keymap.label
    hints = [
        (label("prompt.submit"), "take it" if has_chosen else "do it as typed"),
        (label("picker.up", "picker.down"), "choose"),
        ("type", "to narrow"),
        (label("picker.fill-in"), "fill in"),
        *(_aiming(keymap) if can_aim else []),
    ]
    return key_hints(hints, columns, [(label("prompt.cancel"), "cancel")])


def under_proposal(keymap: Keymap, columns: int) -> Line:
    label = keymap.label
    hints = [
        (label("prompt.submit"), "play it"),
        (label("prompt.complete"), "edit it"),
        (label("prompt.cancel"), "cancel"),
    ]
    return key_hints(hints, columns)


def in_form(form: Form, keymap: Keymap, columns: int) -> Line:
    label = keymap.label
    hints = [(label("form.next"), "next field"), (label("prompt.submit"), "done")]
    if form.is_at_flag():
        hints.append((key_label(" "), "yes or no"))
    elif form.can_cycle():
        hints.append((label("form.previous-choice", "form.next-choice"), "choose"))
    return key_hints([*hints, (label("form.previous"), "back")], columns, [(label("prompt.cancel"), "cancel")])


@remembering_equal
def while_idle(view: View, keymap: Keymap, columns: int, *, is_small: bool, has_bestiary: bool = False) -> Line:
    label = keymap.label
    help, back = (label("fight.help"), "help"), (label("panes.back"), "back")
    command = (label("fight.prompt"), "command")
    scene = "map" if has_map(view.fight) else "scene"
    tabs = [(label("panes.sheet", "panes.scene"), f"sheet, {scene}")] if is_small else []
    if view.player:
        return key_hints(_verbs(view, _player_verbs(view)), columns, [*tabs, help, (label("fight.quit"), "leave")])
    if view.cursor:
        hints = [
            *_verbs(view, ["move"]),
            (label("fight.mark"), "mark"),
            *((label(f"fight.paint-{terrain}"), terrain) for terrain in TERRAIN_KEYS),
            (label("fight.wall"), "thin wall"),
            (label("fight.door"), "door"),
            back,
        ]
        return key_hints(hints, columns, [help])
    if view.zone:
        hints = [
            (_four_ways(keymap, "panes."), "select"),
            *_verbs(view, ["move", "zone", "link"]),
            (label("panes.zoom"), "zoom"),
            (label("panes.form"), "style"),
            (_four_ways(keymap, "fight.nudge-"), "nudge"),
            back,
        ]
        return key_hints(hints, columns, [command, help])
    forms = [
        (label(f"fight.{name}-form"), word)
        for name, word in (("combatant", "combatant"), ("action", "weapon"), ("zone", "zone"))
    ]
    if has_bestiary:
        forms.insert(1, (label("fight.bestiary"), "bestiary"))
    hints = _verbs(view, view.game.footer)
    if not view.fight.turns.round:
        hints = [*forms, *_verbs(view, ["link"]), *hints]
    elif view.fight.turns.running:
        hints.insert(2, (label("fight.auto"), "auto"))
    return key_hints(hints, columns, [*(tabs or [command]), help])


def in_review(keymap: Keymap, columns: int) -> Line:
    label = keymap.label
    hints = [
        (label("review.left", "review.right") or label("review.previous", "review.next"), "step"),
        (label("review.previous-turn", "review.next-turn"), "turn"),
        (label("review.previous-round", "review.next-round"), "round"),
        (label("review.play"), "play"),
        (label("review.search"), "search"),
        (label("review.stats"), "stats"),
        (label("review.go-to"), "go to"),
        (label("review.who"), "who"),
        (label("review.kind"), "kind"),
        (label("review.branch"), "branch"),
    ]
    return key_hints(hints, columns, [(label("review.help"), "help"), (label("review.close"), "back")])


def in_review_field(keymap: Keymap, columns: int, *, is_search: bool) -> Line:
    label = keymap.label
    hints = [(label("review-field.accept"), "keep" if is_search else "go"), (label("review-field.cancel"), "cancel")]
    if is_search:
        hints.append((label("review-field.previous", "review-field.next"), "matches"))
    return key_hints(hints, columns)


def in_menu(keymap: Keymap, columns: int, *, is_searching: bool) -> Line:
    label = keymap.label
    hints = [(label("menu.up", "menu.down"), "choose"), (label("menu.open"), "open")]
    if is_searching:
        hints += [(keymap.label_while_typing("menu.review"), "review"), (label("menu-search.cancel"), "show all")]
        hints.append((keymap.label_while_typing("menu.evening"), "a new evening with this party"))
    else:
        hints += [(label("menu.review"), "review"), (label("menu.search"), "search")]
        hints.append((label("menu.evening"), "a new evening with this party"))
    return key_hints(hints, columns, [] if is_searching else [(label("menu.quit"), "quit")])
