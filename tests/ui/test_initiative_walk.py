import pytest

from tests.support.screen import playing
from tracker.clients.local import LocalClient
from tracker.ui.screens.fight import FightScreen
from tracker.visibility.view import seen_by

PARTY = "game plain; add Vex pc init-dice=+2; add Lyra pc; add Tam pc; add Orc x2 init-dice=1d6"


class PlayerClient(LocalClient):
    """Ana's seat, with no network between it and the table."""

    name = "ana"

    @property
    def fight(self):
        return seen_by(self.table.fight, self.table.game, self.table.fight.seat("ana"))

    @property
    def log(self):
        return self.table.seat_log("ana")

    def preview(self, line):
        return super().preview(f"@ana {line}")

    def submit(self, line, answered):
        super().submit(f"@ana {line}", answered)


@pytest.fixture
def ana_online(monkeypatch):
    monkeypatch.setattr(LocalClient, "online", ("ana",))


def scores(screen):
    return {who.name: who.init for who in screen.fight.roster()}


def typed(screen):
    editor = screen.app.screen.console.editor
    return editor.text if editor.is_open else None


async def elsewhere(screen, line):
    """Runs a line that someone typed on another screen."""
    assert screen.app.screen.client.table.run(line).ok
    screen.app.show_news([])
    await screen.press()


async def test_each_pc_is_asked_for_and_then_the_fight_starts():
    async with playing(PARTY) as screen:
        await screen.type("n")
        assert scores(screen)["Orc 1"] == scores(screen)["Orc 2"] is not None
        assert "3 still missing" in screen["notice"]
        assert "roll 1d20+2" in screen.row("notice", "Vex")
        await screen.type("\n\n")
        assert (typed(screen), screen.fight.turns.round) == ("init Lyra ", 0)
        await screen.type("30.5\n\x1b")
        assert (screen.fight.active.name, typed(screen), screen["notice"]) == ("Lyra", None, "")
        assert (scores(screen)["Lyra"], scores(screen)["Tam"]) == (30.5, None)
        assert scores(screen)["Vex"] >= 3
        await screen.type("u")
        assert (screen.fight.turns.round, typed(screen)) == (0, None)


@pytest.mark.parametrize(
    "script",
    ["game plain; add Vex pc init=3; add Orc", "game saga; add Vex pc; add Orc", "game plain; add Orc init-dice=1d6"],
)
async def test_with_nobody_to_ask_it_starts_at_once(script):
    async with playing(script) as screen:
        await screen.type("n")
        assert (screen.fight.turns.round, typed(screen)) == (1, None)


async def test_a_prepared_fight_that_starts_itself_asks_first(tmp_path):
    crypt = tmp_path / "crypt.fight"
    crypt.write_text("add Ghoul init=12\nstart\n")
    async with playing("game plain; add Vex pc init=3; add Dog ally init-dice=1d6; start; end") as screen:
        await screen.type(f":fight from={crypt}\n")
        assert (screen.fight.turns.round, typed(screen)) == (0, "init Vex ")
        await screen.type("15\n")
        assert (screen.fight.turns.round, screen.fight.active.name) == (1, "Vex")
        assert scores(screen)["Dog"] is not None


async def test_real_dice_are_asked_for():
    async with playing("game plain; rule dice table; add Vex pc init-dice=+2; add Orc init-dice=1d6") as screen:
        await screen.type(":start\n4\n\n10\n")
        assert (scores(screen), screen.fight.turns.round) == ({"Vex": 12, "Orc": 4}, 1)


@pytest.mark.usefixtures("ana_online")
async def test_the_gm_waits_for_an_online_player_or_goes_on():
    async with playing(f"{PARTY}; seat ana Vex,Tam") as screen:
        await screen.type("n9\n")
        assert typed(screen) is None
        assert "waiting for ana" in screen.row("notice", "Vex")
        await elsewhere(screen, "@ana init Vex 20")
        assert "1 still missing" in screen["notice"]
        await screen.type("n")
        assert (screen.fight.active.name, screen["notice"]) == ("Vex", "")


@pytest.mark.usefixtures("ana_online")
async def test_the_last_score_starts_the_fight_once_the_gm_has_stopped_typing():
    async with playing("game plain; add Vex pc; seat ana Vex") as screen:
        await screen.type("n:say wel")
        await elsewhere(screen, "@ana init 20")
        assert (screen.fight.turns.round, typed(screen)) == (0, "say wel")
        await screen.type("come\n")
        assert screen.fight.turns.round == 1


async def test_a_player_is_asked_for_their_own_characters():
    async with playing(f"{PARTY}; seat ana Vex,Lyra,Tam") as screen:
        app = screen.app
        await app.push_screen(FightScreen(PlayerClient(app.screen.client.table), app.look, app.keymap))
        await elsewhere(screen, "start ask")
        assert "Roll initiative!" in screen["notice"]
        await screen.type("17\n")
        assert (scores(screen)["Vex"], typed(screen)) == (17, "init Lyra ")
        await elsewhere(screen, "init Lyra 2")
        assert typed(screen) == "init Tam "
        await screen.type("\x1b")
        assert (typed(screen), screen.fight.turns.round) == (None, 0)
        assert "init Tam NUMBER" in screen["notice"]
