from tracker.core.fight import Seat
from tracker.core.words import plain
from tracker.games import GAMES
from tracker.visibility.view import seen_by


def test_what_has_nothing_to_lose_is_closed_and_has_no_word(gm):
    gm("game plain; add Tide event; add Idol object; add Door object hp=5; add Orc")
    game = GAMES["plain"]
    view = seen_by(gm.fight, game, Seat(0, "ana"))
    words = {who.name: plain(game.shown_gauge(view, who)) for who in view.combatants.values() if who.is_closed}
    assert words == {"Tide": "", "Idol": "", "Door": "unhurt", "Orc": "unhurt"}
