"""Asking, whispering, pointing and aiming, over real connections."""

import shutil
import sys

import pytest

if sys.platform == "win32" or not shutil.which("ssh"):
    pytest.skip("needs the OpenSSH client and a pty", allow_module_level=True)

from tests.support.ssh import Host
from tracker.ui.draw.grid.painter import AREA

SCRIPT = """
game plain
grid 12x8
add Vex pc hp=20 init=9 at=B2
add Lyra pc hp=20 init=8 at=B4
add Lurker hp=9 secret at=K7
seat ana Vex key=KEY
seat ben Lyra key=KEY
seat cy key=KEY
seat boss gm key=KEY
start
"""


@pytest.fixture
def host(tmp_path):
    host = Host(tmp_path, SCRIPT)
    yield host.serve()
    host.close()


def in_line_mode(host, seat):
    terminal = host.terminal(*host.ssh(seat, "-T"))
    terminal.sees("Seated as")
    return terminal


def test_a_forbidden_line_is_asked_for_allowed_and_a_later_one_lapses(host):
    ana, boss = host.join("ana"), host.join("boss")
    ana.sees("YOUR TURN")
    ana.type(":wound Vex 3\n")
    ana.sees("asks the GM;")
    ana.type("\n")
    boss.sees("ana asks: wound Vex 3")
    boss.sees("20 → 17")
    boss.type("y")
    ana.sees("The GM allows: wound Vex 3")
    ana.type(":ask heal Vex 3\n")
    boss.sees("ana asks: heal Vex 3")
    boss.type(":end\n")
    ana.sees("lapsed because the fight is over")
    assert "To ask the GM, type: ask heal Lyra 1" in host.lines("ben", "heal Lyra 1\n").stdout
    boss.type(":rule trust own\n")
    ana.sees("w wound")


def test_whispers_and_points_reach_only_those_who_may_know(host):
    ben, cy = in_line_mode(host, "ben"), in_line_mode(host, "cy")
    host.lines("boss", "point Lurker\n")
    host.lines("ana", "whisper ben the gem is fake\npoint F5\n")
    ben.sees("ana whispers to ben: the gem is fake")
    cy.sees("ana points at F5")
    assert "gem" not in cy.text
    assert "Lurker" not in cy.text
    assert "gem" not in host.tracker("export", host.save, "--format", "json", "--as", "cy")


def test_an_area_is_on_the_others_maps_while_it_is_aimed_and_once_it_is_entered(host):
    ana, ben = host.join("ana"), host.join("ben")
    ana.sees("YOUR TURN")
    ben.sees("Lyra")
    bare = ben.text.count(AREA)
    ana.type(":area burst by=Vex at=F4 radius=2sp")
    ben.until(lambda: ben.text.count(AREA) > bare + 5)
    ana.type("\x1b")
    ben.until(lambda: ben.text.count(AREA) == bare)
    host.lines("ana", "area burst by=Vex at=F4 radius=2sp\n")
    ben.until(lambda: ben.text.count(AREA) > bare + 5)
