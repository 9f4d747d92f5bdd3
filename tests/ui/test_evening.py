from tests.support.screen import opened, playing
from tracker import paths
from tracker.config import read_config
from tracker.games import GAMES
from tracker.table.lobby import Lobby

FIGHT = "game plain; title The ford; rule harm apply; add Vex pc hp=9/20; add Rat hp=1; seat ana Vex; start"


def saved(script):
    lobby = Lobby(GAMES, paths.home(), paths.shipped("saves"))
    table = lobby.new("plain")
    for line in script.split(";"):
        assert table.run(line).ok
    lobby.leave(table)
    return lobby


async def test_an_ended_fight_offers_a_rest_and_the_next():
    async with playing(FIGHT) as screen:
        await screen.type(":end\n")
        assert "Next fight, here" in screen["notice"]
        await screen.type("4heal=all\n\x1b")
        assert screen.last_line == "rest party heal=all"
        assert "Next fight" not in screen["notice"]
        await screen.type(">2The mill\n")
        assert screen.last_line == "fight The mill stay"
        assert "Fight 2 · Not started" in screen["status"]


async def test_the_picker_leads_to_the_saves_and_says_what_they_hold(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saved(FIGHT.replace("The ford", "The crypt").replace("Rat", "Lich"))
    async with playing(FIGHT) as screen:
        await screen.type(":end\n3\t")
        await screen.press("right")
        assert "The crypt · Vex" in screen["notice"]
        await screen.type("plain\t\n")
        assert [who.name for who in screen.fight.roster()] == ["Vex", "Lich"]


async def test_a_new_evening_has_the_party_the_rules_and_the_logins():
    lobby = saved(f"{FIGHT}; fight The mill; fight")
    (summary,) = lobby.recent()
    assert (summary.title, summary.progress) == ("The ford", "Fight 3 · Not started")
    assert summary.matches("mill")
    async with opened() as screen:
        await screen.type("e")
        await screen.press()
        setup, table = screen.fight.setup, screen.app.table
        assert (setup.game, setup.rules, setup.earlier_fights) == ("plain", {"harm": "apply"}, 0)
        assert table.run("show").data["seats"] == {"ana": ["Vex"]}
        assert "ana" in table.access.credentials()
        assert table.journal.path != summary.path


def test_the_verb_can_have_a_key_beside_the_keys_of_a_fight(tmp_path):
    (tmp_path / "config.toml").write_text('[keys]\nfight = "f7"\n"fight.quit" = "f8"\n')
    config = read_config(tmp_path / "config.toml", GAMES)
    assert (config.keys, config.faults) == ({"fight": ("f7",), "fight.quit": ("f8",)}, [])
