"""Keys as the whole app takes them: rebound, disabled, modified, and typed ahead of a slow table."""

import pytest
from textual.widgets import Input

from tests.support.screen import opened
from tracker.clients.local import LocalClient
from tracker.config import Config
from tracker.core.house_rules import LEGEND, MARK
from tracker.hosting.host import Host
from tracker.table.reply import Reply
from tracker.ui.screens.fight import FightScreen

BARE_MODIFIERS = [f"\x1b[{code};2u" for code in (57358, 57359, 57360, *range(57441, 57455))]
"""The lock keys, and Shift, Ctrl, Alt and their kin, as the kitty protocol reports them."""
MODIFIED_N = ["\x1bn", "\x1bN", "\x1b[110;3u", "\x1b[110;5u", "\x1b[110;5;110u", "\x1b[110;9;110u"]


class RemoteClient(LocalClient):
    """Holds back its answers and previews, as a seat over SSH does."""

    is_remote = True

    def __init__(self, table, name=None):
        super().__init__(table)
        self.name, self.unanswered, self.is_slow = name, [], False

    def submit(self, line, answered):
        self.unanswered.append(lambda: answered(self.table.run(line, self.name)))

    def preview(self, line):
        return Reply(is_pending=True) if self.is_slow else super().preview(line)


async def sit(screen, name=None):
    app = screen.app
    client = RemoteClient(app.table, name)
    await app.switch_screen(FightScreen(client, app.look, app.keymap))
    await screen.press()
    return client


def play_host(screen, monkeypatch):
    """Makes it seem that a player is online, and returns the list that records each exit."""
    exits = []
    monkeypatch.setattr(Host, "online", ("ana",))
    monkeypatch.setattr(LocalClient, "online", ("ana",))
    monkeypatch.setattr(screen.app, "exit", lambda: exits.append(True))
    return exits


async def test_rebound_keys_act_and_are_the_ones_shown():
    keys = {
        "next": ("ctrl+n",),
        "use": (),
        "fight.help": ("f2",),
        "fight.prompt": (";",),
        "prompt.submit": ("f5",),
        "app.theme": ("f6",),
        "review.close": ("X",),
    }
    async with opened("heron-bridge", size=(120, 200), config=Config(keys=keys)) as screen:
        assert all(hint in screen["prompt"] for hint in ("Ctrl+N next", "F2 help", "; command"))
        assert " use " not in screen["prompt"]
        await screen.press("n", "?", ":", "ctrl+t")
        assert ("Mira's turn" in screen["status"], screen.app.look.name) == (True, "dark")
        await screen.press("ctrl+n", "f6", *";say hi", "enter")
        assert ("Tamsin's turn" in screen["status"], screen.app.look.name) == (True, "high-contrast")
        assert "F5 do it" in screen["prompt"]
        await screen.press("f5", "f2")
        assert "F5" in screen.row("help", "Run the line")
        assert "Ctrl+N" in screen.row("help", " next ")
        await screen.press("escape")
        assert "GM: hi" in screen["log"]
        assert ("Ctrl+N", "next") in [(each.key, each.verb) for each in screen.app.palette_entries()]
        await screen.press("ctrl+r")
        assert "X back" in screen["prompt"]


async def test_a_hint_for_a_verb_with_no_key_says_how_to_type_it():
    async with opened(config=Config(keys={"add": (), "menu.search": ("f3",)})) as screen:
        assert "F3 search" in screen["foot"]
        await screen.press("f3", *"lur", "down", "enter")
        await screen.press()
        assert "Press :add to add" in screen["initiative"]


@pytest.mark.parametrize(
    ("example", "seat", "key", "reason"),
    [
        ("heron-bridge", "ana", "o", "only at the host's own terminal"),
        ("heron-bridge", "ana", "V", "Only a GM"),
        ("heron-bridge", "ana", "a", "add is not this seat's"),
        ("heron-bridge", None, "~", "for a grid"),
        ("heron-bridge", None, "shift+up", "Select a zone first"),
        ("cellar-rats", None, "|", "Press 3 first"),
        ("cellar-rats", None, " ", "Press 3 first"),
        ("last-ferry", None, "v", "for a map"),
    ],
)
async def test_a_disabled_key_says_why(example, seat, key, reason):
    async with opened(example) as screen:
        if seat:
            screen.app.table.run("seat ana Mira")
            await sit(screen, seat)
        await screen.press(key)
        assert reason in screen["prompt"]


async def test_a_review_opened_as_a_player_says_why_it_is_locked():
    async with opened("heron-bridge") as screen:
        await screen.type(":seat ana Mira\nV")
        await screen.press("ctrl+r")
        for key in "Vb":
            await screen.press(key)
            assert ("would show the GM's" in screen["notice"], "as ana" in screen["status"]) == (True, True)
        await screen.press("ctrl+p")
        assert "only over a fight" in screen["notice"]


async def test_keys_typed_ahead_of_the_table_s_answer_keep_their_order():
    async with opened("heron-bridge") as screen:
        client = await sit(screen)
        await screen.type("nnw2")
        for _ in range(2):
            client.unanswered.pop()()
            await screen.press()
        assert ": wound Reeve 2" in screen["prompt"]


async def test_a_pending_preview_keeps_the_last_one_but_never_an_error():
    async with opened("heron-bridge") as screen:
        client = await sit(screen)
        await screen.type("mbri")
        settled, client.is_slow = screen.widget("prompt").lines[1:3], True
        await screen.type("d")
        assert (screen.widget("prompt").lines[1:3], "…" in screen.row("prompt", ": move")) == (settled, True)
        client.is_slow = False
        await screen.type("zz")
        assert "error" in {role for _, role in screen.widget("prompt").lines[1]}
        client.is_slow = True
        await screen.press("backspace", "backspace")
        assert screen.widget("prompt").lines[1] == []
        client.is_slow = False
        screen.app.show_news([])
        await screen.press()
        assert (screen.widget("prompt").lines[1:3], "…" in screen.row("prompt", ": move")) == (settled, False)


async def test_modifiers_and_a_key_for_copying_leave_the_invite_code_on_the_screen():
    async with opened("heron-bridge") as screen:
        await screen.type(":seat zed Odo\n")
        shown = screen["prompt"] + screen["notice"]
        assert "code" in shown
        await screen.send(*BARE_MODIFIERS, "\x1b[99;9u")
        assert screen["prompt"] + screen["notice"] == shown


async def test_a_modified_key_neither_acts_as_the_plain_one_nor_types_it():
    async with opened("heron-bridge") as screen:
        await screen.send(*MODIFIED_N)
        assert ("Mira's turn" in screen["status"], screen.app.screen.console.editor.is_open) == (True, False)
        # AltGr+Q and AltGr+E, then Shift+A and Shift+Space.
        await screen.send(":", *MODIFIED_N, "\x1b[113;1;64u", "\x1b[101;7;8364u", "\x1b[97;2;65u", "\x1b[32;2;32u")
        assert screen.app.screen.console.editor.text == "@€A "
        await screen.press("ctrl+p")
        await screen.send(*MODIFIED_N, "x")
        assert screen.app.screen.query_one(Input).value == "x"


async def test_alt_moves_and_deletes_by_a_word():
    async with opened("heron-bridge") as screen:
        await screen.send(*":say one two", "\x1b[98;3u", "\x1b[1;3D", "\x1b[102;3u", "\x1b[127;3u", "1")
        assert screen.app.screen.console.editor.text == "say 1 two"


@pytest.mark.parametrize("cover", [[], [":"], ["?"], ["ctrl+r"], ["V"], ["ctrl+p"]])
async def test_ctrl_q_asks_on_every_screen_before_it_disconnects_anyone(cover, monkeypatch):
    async with opened("heron-bridge") as screen:
        screen.app.table.run("seat ana Mira")
        exits = play_host(screen, monkeypatch)
        await screen.press(*cover)
        await screen.press("ctrl+q")
        drawn = "".join(strip.text for strip in screen.app.screen._compositor.render_strips())
        drawn += "".join(each.message for each in screen.app._notifications)
        assert "That disconnects ana. Press Ctrl+Q again" in drawn
        await screen.press("down", "ctrl+q")
        assert exits == []
        await screen.send(BARE_MODIFIERS[4], "\x11")
        assert exits == [True]


@pytest.mark.parametrize("keys", [["q"], ["ctrl+c"], [*":quit", "enter"]])
async def test_the_other_ways_of_quitting_ask_too(keys, monkeypatch):
    async with opened("heron-bridge") as screen:
        exits = play_host(screen, monkeypatch)
        await screen.press(*keys, "j", *keys, "o", *keys)
        assert ("That disconnects ana" in screen["prompt"], exits) == (True, [])
        await screen.press("q")
        assert exits == [True]


async def test_no_binding_is_inherited_from_textual():
    async with opened() as screen:
        for key in ("", "enter", "?", "escape", "ctrl+r"):
            await screen.press(*filter(None, [key]))
            await screen.press()
            assert screen.app.active_bindings == {}


async def test_the_house_rule_mark_is_explained():
    async with opened("heron-bridge", size=(120, 200)) as screen:
        assert f"{MARK} house rule" in screen["log"].splitlines()[-1]
        await screen.press("?")
        await screen.press("end")
        assert LEGEND in screen["help"]
        await screen.press("escape")
        await screen.press("ctrl+r")
        assert f"{MARK} house rule" in screen["log"].splitlines()[-1]
        await screen.press("?")
        assert LEGEND in screen["notice"]


@pytest.mark.parametrize(("value", "is_plain"), [("", False), ("1", True)])
async def test_only_a_no_color_with_a_value_removes_colour(value, is_plain, monkeypatch):
    monkeypatch.setenv("NO_COLOR", value)
    async with opened("heron-bridge") as screen:
        assert screen.app.no_color == is_plain


async def test_a_key_s_release_is_ignored_and_its_alternates_are_passed_over():
    async with opened("heron-bridge") as screen:
        await screen.send("\x1b[110;1:3u", "\x1b[99999999999999u")
        assert "Mira's turn" in screen["status"]
        await screen.send("\x1b[59:58;2;58u", "\x1b[97;1:2;97u")
        assert screen.app.screen.console.editor.text == "a"
