import pytest

from tests.support.screen import opened, playing
from tracker.export import FORMATS
from tracker.games import GAMES
from tracker.games.zone_rules.traits import TRAITS
from tracker.review.replay import Replay
from tracker.ui import fog_offer

ROOMS = "game plain;grid 12x3;wall D1:D3 E1:E3;door D2 E2;add Vex pc hp=20 move=6 at=C2;add Lich hp=90 at=H1"
OFFER = "for fog of war"
SEATED = f"{ROOMS};seat ana Vex"
FOGGY = f"{SEATED};rule fog party"
HALLS = (
    "game plain;link Gate Hall blind;link Hall Crypt blind;link Hall Vault shut;add Vex pc hp=20 at=Gate;"
    "add Orc x2 hp=9 at=Crypt;seat ana Vex;rule fog party;move Vex Hall"
)


def html(screen, seat):
    replay = Replay.open(screen.app.table.journal.path, GAMES, seat)
    with replay.save:
        return FORMATS["html"](replay, []).partition("</style>")[2]


async def test_the_gm_sees_who_and_what_the_party_cannot():
    async with playing(f"{FOGGY};add Imp hp=3 at=J2 secret") as screen:
        assert "◌Lich" in screen["initiative"]
        assert "◌" not in screen.row("initiative", "(Imp)")
        assert "◌ unseen  × never seen" in screen["grid"]
        await screen.type(":show Lich\n")
        assert "unseen" in screen["prompt"] + screen["notice"]


async def test_a_player_s_dark_has_no_floor_and_no_reach():
    async with playing(f"{FOGGY};open D2 E2;place Vex F2;place Vex C2;shut D2 E2;add Ally ally at=A1") as screen:
        await screen.type("V")
        assert "˙ remembered" in screen["grid"]
    async with playing(FOGGY) as screen:
        await screen.type("V")
        await screen.type("3")
        before, beyond = screen.row("grid", "▓").split("▓")
        assert "•" in before
        assert not beyond.strip(" ┃")
        assert 'class="darkness"' in html(screen, "ana")
        assert 'class="darkness"' not in html(screen, None)


async def test_without_fog_a_player_sees_only_the_rock_beside_floor():
    script = "game plain;grid 12x3;paint wall D1:L3;add Vex pc at=A1;seat ana Vex;rule fog off"
    async with playing(script) as screen:
        assert "█" * 20 in screen["grid"]
        await screen.type("V")
        assert "██" in screen["grid"]
        assert "█" * 4 not in screen["grid"]


@pytest.mark.parametrize("size", [(120, 36), (80, 24)])
async def test_every_style_shows_exits_and_what_is_remembered(size):
    async with playing(HALLS, size) as screen:
        assert "◌Orc 1 2" in screen["scene"]
        await screen.type("V")
        for _ in range(4):
            await screen.type("v")
            drawn = screen["scene"].rpartition("\n")[0]
            assert all(mark in drawn for mark in ("?2", "?3", "◐Gate", "▓"))
            assert "Crypt" not in drawn


async def test_a_player_clicks_an_exit_and_walks_through_it():
    async with playing(HALLS) as screen:
        assert ">?2<" in html(screen, "ana")
        await screen.type("V")
        await screen.pilot.click("#scene", offset=screen.find("scene", "?2"))
        assert "An exit of Hall" in screen["sheet"]
        await screen.type("m")
        assert "move Vex ?2" in screen["prompt"]
        assert "[?2]" in screen["scene"]


async def test_fog_is_offered_after_the_command_that_calls_for_it():
    async with playing(ROOMS) as screen:
        assert OFFER not in screen["prompt"]
        await screen.type(":seat ana Vex\n\x1b")
        assert OFFER in screen["prompt"]
        await screen.type("B\n")
        assert screen.fight.setup.rules == {"fog": "party"}


async def test_an_offer_that_was_turned_down_is_not_made_again():
    async with playing(SEATED) as screen:
        assert OFFER in screen["prompt"]
        await screen.type("n")
        assert OFFER not in screen["prompt"]
        assert screen.fight.setup.rules == {}
        save = screen.app.table.journal.path
    async with opened(save) as screen:
        assert OFFER not in screen["prompt"]


@pytest.mark.parametrize("script", [f"{SEATED};rule fog off", "game plain;link A B;add Vex pc at=A;seat ana Vex"])
async def test_fog_is_not_offered_when_it_is_set_or_would_hide_nothing(script):
    async with playing(script) as screen:
        assert OFFER not in screen["prompt"]


def test_the_traits_that_call_for_fog_exist():
    assert fog_offer.SIGHT_TRAITS.issubset(TRAITS)
