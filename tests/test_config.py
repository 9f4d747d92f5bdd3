import pytest

from tracker import paths
from tracker.config import read_config
from tracker.games import GAMES
from tracker.table.lobby import Lobby
from tracker.ui.keys import BY_KEY


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "config.toml").write_text(text, encoding="utf-8-sig")
        return read_config(tmp_path / "config.toml", GAMES, BY_KEY)

    return read


def test_keys_can_be_swapped(read):
    config = read('[keys]\nnext = "u"\nundo = "n"\n')
    commands = config.rekeyed(GAMES)["saga"].commands
    assert (config.faults, commands["next"].key, commands["undo"].key) == ([], "u", "n")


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
        ('[keys]\nnext = "q"', "line 3: q is one of the screen's own"),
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
