"""The keys of the screen itself. Those of verbs are in the command table."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Key:
    keys: tuple[str, ...]
    """As Textual names them, or the characters themselves."""
    label: str
    action: str
    """The fight screen's `do_ACTION`."""
    summary: str
    in_palette: bool = False


ARROWS = ("up", "down", "left", "right")
KEYS = (
    Key((":", "/"), ":", "prompt", "Type a command. Tab completes; Up and Down recall"),
    Key((".",), ".", "again", "Recall the selected combatant's last action", in_palette=True),
    Key(("j", "k"), "j k", "select", "Select the next or the previous combatant"),
    Key((*ARROWS, "home", "end"), "arrows", "arrow", "Select or scroll in the pane that has the keys"),
    Key(("pageup", "pagedown"), "PgUp PgDn", "page", "Scroll the log, or the pane that has the keys"),
    Key(("1", "2", "3", "4", "tab", "shift+tab"), "1-4 Tab", "pane", "Give a pane the keys"),
    Key(("z",), "z", "zoom", "Zoom that pane to fill the screen, and back", in_palette=True),
    Key(("v",), "v", "form", "Show the map as boxes, compact boxes or a list", in_palette=True),
    Key(tuple(f"shift+{way}" for way in ARROWS), "Shift+arrows", "nudge", "Move the selected zone's box; or drag it"),
    Key(tuple(f"ctrl+{way}" for way in ARROWS), "Ctrl+arrows", "pan", "Pan the map; or drag its background"),
    Key(("enter",), "Enter", "explain", "Describe the selected zone or combatant in full"),
    Key(("escape",), "Esc", "back", "Back out, and select whoever has the turn"),
    Key(("ctrl+p",), "Ctrl+P", "palette", "Search every command"),
    Key(("?", "f1"), "?", "help", "Keys and commands", in_palette=True),
    Key(("o",), "o", "leave", "Open another fight", in_palette=True),
    Key(("q", "ctrl+c"), "q", "quit", "Quit. Everything is already saved", in_palette=True),
)
BY_KEY = {name: key for key in KEYS for name in key.keys}

FOOTER = ("next", "use", "defend", "damage", "move", "check", "wound", "undo", "heal", "effect", "add", "roll")
"""The verbs whose keys the bottom row shows, for as far as there is room."""
