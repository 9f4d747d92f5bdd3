"""Short fights to export, and their pages."""

from tests.support.gm import GM
from tracker.export import FORMATS
from tracker.games import GAMES
from tracker.review.replay import Filter, Replay

WIDE_GRID = """
game plain; title The long hall; grid 60x12; paint wall F1:F4; paint difficult H6:J8
add Vex pc hp=20 ac=10 move=8 init=20 at=B6; add Orc hp=9 ac=10 move=8 init=10 at=E6
add Archer hp=6 ac=10 init=5 at=BF6; seat ana Vex; start
move Vex D6; attack Vex Orc hit=+30; wound Orc 4; next
attack Orc Vex hit=+30; wound Vex 3; next
move Archer BE7; next
area burst by=Vex at=G6 radius=10ft; wound Orc 5; defeat Orc; next
defeat Archer; end
"""
ZONES = """
link Gate Yard Hall; add Kit pc hp=20 init=20 at=Gate; add Rat hp=5 init=10 at=Yard; start
move Kit Yard; attack Kit Rat hit=+30; wound Rat 2; next
area burst at=Yard size=10m; next
"""


def saved(path, script):
    gm = GM(path)
    with gm.table.journal:
        gm(script)
    return path


def recap(save, seat=None):
    replay = Replay.open(save, GAMES, seat)
    with replay.save:
        return FORMATS["html"](replay, replay.filtered(Filter(hides_undone=bool(seat))))
