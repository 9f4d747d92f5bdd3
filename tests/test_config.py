import pytest

from tracker import paths
from tracker.config import read_config
from tracker.games import GAMES
from tracker.table.lobby import Lobby


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "config.toml").write_text(text, encoding="utf-8-sig")
        return read_config(tmp_path / "config.toml", GAMES)

    return read


def test_keys_can_be_swapped(read):
    config = read('[keys]\nnext = "u"\nundo = "n"\n')
    commands = config.rekeyed(GAMES)["saga"].commands
    assert (config.faults, commands["next"].key, commands["undo"].key) == ([], "u", "n")


def test_a_verb_can_take_a_named_key_that_the_screen_gives_up(read):
    config = read('[keys]\nnext = "Ctrl+R"\nsay = ""\nfight.review = ["F5", "shift+alt+Up"]\npanes.zoom = ""\n')
    commands = config.rekeyed(GAMES)["saga"].commands
    assert (config.faults, commands["next"].key, commands["say"].key) == ([], "ctrl+r", "")
    assert (config.keys["fight.review"], config.keymap.label("panes.zoom")) == (("f5", "alt+shift+up"), "")


def test_the_same_name_in_two_contexts_is_found_on_its_own_line(read):
    faults = read('[keys]\nreview.help = "f2"\nfight.help = "n"\nhelp = "j"\n').faults
    assert [fault.split(":")[0] for fault in faults] == ["config.toml, line 3", "config.toml, line 4"]


def test_house_rules_go_into_a_new_fight_s_save(read, home):
    lobby = Lobby(GAMES, home, paths.shipped("saves"), rules=read('[rules]\ndice = "table"\n').rules)
    table = lobby.new("plain")
    assert table.journal.fight_at(2).setup.rules == {"dice": "table"}
    lobby.leave(table)
    assert lobby.recent() == []


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('[keys]\n# nxt = 1\nnxt = "M"', "line 4: there is no verb"),
        ('[keys]\nnext = "u"', "line 3: u is the key for undo"),
        ('[keys]\nnext = "q"', "line 3: q is the key for fight.quit"),
        ('[keys]\nfight.qiut = "Q"', "line 3: there is no key binding"),
        ('[keys.fight]\n\nquit = "n"', "line 4: n is the key for next"),
        ('[keys]\n"panes.zoom" = "b"', "line 3: b is the key for area"),
        ('[keys]\nreview.play = "z"', "line 3: z is the key for panes.zoom"),
        ('[keys]\nprompt.end = "ctrl+t"', "line 3: Ctrl+T is the key for app.theme"),
        ('[keys]\n\nfight = { quit = "j" }', "line 4: j is the key for panes.select-next"),
        ('[keys]\nprompt.submit = "x"', "line 3: prompt.submit works while text is typed"),
        ('[keys]\nprompt.submit = ""', "line 3: prompt.submit must have a key"),
        ('[keys]\napp.theme = "X"', "line 3: app.theme works while text is typed"),
        ('[keys]\nnext = "ctlr+n"', "is not a key"),
        ('[keys]\nnext = "shift+n"', "give the character that it types"),
        ('[keys]\nnext = "ctrl+i"', "as Tab"),
        ('[keys]\nnext = ["M", "f5"]', "only one key"),
        ("[keys]\nfight.quit = [1]", "line 3: give one character"),
        ("[keys]\nnext = 3", "line 3: give one character"),
        ('[rules]\nfoe-dice = "open"\ndice = "cup"', "line 4: "),
        ("\ncolour = 1", "line 3: the settings are"),
    ],
)
def test_a_mistake_names_its_line_and_spoils_nothing_else(read, text, fault):
    config = read(f"ascii = true\n{text}")
    assert [fault in each for each in config.faults] == [True]
    assert (config.ascii, config.keys, "dice" in config.rules) == (True, {}, False)


def test_bad_syntax_names_its_line(read):
    assert "line 2" in read("ascii = true\n[keys\n").faults[0]
