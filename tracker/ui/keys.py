"""The keys of the screen itself. Those of verbs are in the command table."""

from msgspec import Struct

from tracker.core.grid.cells import Cell
from tracker.ui.brush import BUILDS, PAINTS


class Key(Struct, frozen=True):
    keys: tuple[str, ...]
    """As Textual names them, or the characters themselves."""
    label: str
    action: str
    """A method of `Actions`."""
    summary: str
    in_palette: bool = False
    at_host: bool = False
    """It does nothing for a remote seat."""


WAYS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
KEYS = (
    Key((":", "/"), ":", "prompt", "Type a command. Tab completes; Up and Down recall"),
    Key((".",), ".", "again", "Recall the selected combatant's last action", in_palette=True),
    Key(("j", "k"), "j k", "select", "Select the next or the previous combatant"),
    Key((*WAYS, "home", "end"), "arrows", "arrow", "Select or scroll in the pane that has the keys"),
    Key(("pageup", "pagedown"), "PgUp PgDn", "page", "Scroll the log, or the pane that has the keys"),
    Key(("1", "2", "3", "4", "tab", "shift+tab"), "1-4 Tab", "pane", "Give a pane the keys"),
    Key(("z",), "z", "zoom", "Zoom that pane to fill the screen, and back", in_palette=True),
    Key(("v",), "v", "form", "Show zones as boxes, compact boxes or a list; the grid large or small", in_palette=True),
    Key(tuple(f"shift+{way}" for way in WAYS), "Shift+arrows", "nudge", "Move a zone's box; in the prompt, a cell"),
    Key(tuple(f"ctrl+{way}" for way in WAYS), "Ctrl+arrows", "pan", "Pan the map; or drag its background"),
    Key((" ",), "Space", "mark", "On the grid, mark one corner of a rectangle; or drag"),
    Key(tuple(PAINTS), " ".join(PAINTS), "paint", f"Paint at the cursor: {', '.join(PAINTS.values())}"),
    Key(tuple(BUILDS), " ".join(BUILDS), "paint", "Between the mark and the cursor: a thin wall; a door, or swing it"),
    Key(("enter",), "Enter", "explain", "Describe the selection; on the grid, select who is at the cursor"),
    Key(("escape",), "Esc", "back", "Back out, and select whoever has the turn"),
    Key(("ctrl+t",), "Ctrl+T", "theme", "The next colour theme", in_palette=True),
    Key(("ctrl+p",), "Ctrl+P", "palette", "Search every command"),
    Key(("?", "f1"), "?", "help", "Keys and commands", in_palette=True),
    Key(("ctrl+r",), "Ctrl+R", "review", "Review the fight so far", in_palette=True, at_host=True),
    Key(("V",), "V", "peek", "Look through each seat's eyes in turn, as the GM"),
    Key(("O",), "O", "open_up", "Open hosting to the network", in_palette=True, at_host=True),
    Key(("o",), "o", "leave", "Open another fight", in_palette=True, at_host=True),
    Key(("q", "ctrl+c"), "q", "quit", "Quit. Everything is already saved", in_palette=True),
)
REVIEW_KEYS = (
    Key((",", "."), "← →", "step", "The previous or next entry that passes the filters; also , and .", in_palette=True),
    Key(("[", "]"), "[ ]", "turn", "The previous or next turn", in_palette=True),
    Key(("{", "}"), "{ }", "round", "The previous or next round", in_palette=True),
    Key(("home", "end"), "Home End", "ends", "The first or last entry"),
    Key((" ",), "Space", "play", "Play, or pause", in_palette=True),
    Key(("+", "=", "-"), "+ -", "pace", "Play faster or slower"),
    Key(("/",), "/", "search", "Search as you type; Up and Down go through the matches", in_palette=True),
    Key(("s",), "s", "stats", "Statistics", in_palette=True),
    Key(("g", ":"), "g", "go_to", "Go to an entry or a round; or click the log or the timeline", in_palette=True),
    Key(("c",), "c", "who", "Only the selected combatant's entries", in_palette=True),
    Key(("f",), "f", "kind", "Only rolls, Wounds, movement, rulings or notes", in_palette=True),
    Key(("u",), "u", "undone", "Hide or show what was undone"),
    Key(("V",), "V", "seat", "As each seat saw it, in turn"),
    Key(("b",), "b", "branch", "Play on from here in a new save", in_palette=True),
    Key(("?", "f1"), "?", "help", "These keys"),
    Key(("q", "ctrl+c"), "q", "close", "Leave the review"),
)
"""Each `action` is the review screen's `do_ACTION`, and `in_palette` puts it in the bottom row."""
BY_KEY = {name: key for key in KEYS for name in key.keys}


def stepped(cell: Cell, way: str) -> Cell:
    return Cell(cell.x + WAYS[way][0], cell.y + WAYS[way][1])
