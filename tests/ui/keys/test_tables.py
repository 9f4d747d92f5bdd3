import pytest

from tracker.games import GAMES
from tracker.ui.keys.app import APP
from tracker.ui.keys.clashes import first_clash
from tracker.ui.keys.fight import FIGHT, verb_table
from tracker.ui.keys.keymap import DEFAULT_KEYS, TABLES
from tracker.ui.keys.names import keys_label, read_key
from tracker.ui.keys.panes import PANES


def keys_in(*tables):
    return [key for table in tables for binding in table.bindings for key in binding.keys]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_no_key_has_two_meanings_in_a_fight(game):
    keys = keys_in(APP, FIGHT, PANES, verb_table(game))
    assert len(keys) == len(set(keys))


@pytest.mark.parametrize("table", TABLES[1:], ids=lambda table: table.title)
def test_no_key_has_two_meanings_in_a_table(table):
    keys = keys_in(APP, table)
    assert len(keys) == len(set(keys))


def test_the_defaults_could_be_written_in_the_config_file():
    assert len(DEFAULT_KEYS) == sum(len(table.bindings) for table in TABLES)
    assert [read_key(key) for key in keys_in(*TABLES)] == keys_in(*TABLES)
    assert first_clash(DEFAULT_KEYS, GAMES) is None
    # TOML would not let `help = …` stand beside `help.close = …`. The settings page says what to do for `fight`.
    contexts = {id.partition(".")[0] for id in DEFAULT_KEYS}
    assert contexts.intersection(verb for game in GAMES.values() for verb in game.commands) == {"fight"}


def test_nothing_depends_on_ctrl_with_an_arrow():
    taken_by_macos = {f"ctrl+{way}" for way in ("up", "down", "left", "right")}
    assert [id for id, keys in DEFAULT_KEYS.items() if set(keys) <= taken_by_macos] == []


@pytest.mark.parametrize(
    ("keys", "label"),
    [
        (["shift+up", "shift+down", "shift+left", "shift+right"], "Shift+arrows"),
        (["up", "down"], "↑↓"),
        (["+", " "], "+ Space"),
        (["ctrl+u", "ctrl+k"], "Ctrl+U/K"),
        (["tab", "shift+tab"], "Tab Shift+Tab"),
        ([], ""),
    ],
)
def test_related_keys_share_a_label(keys, label):
    assert keys_label(keys) == label
