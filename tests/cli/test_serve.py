import shutil
import sys

import pytest

if sys.platform == "win32" or not shutil.which("ssh"):
    pytest.skip("needs the OpenSSH client and a pty", allow_module_level=True)

from tests.support.ssh import Host

SCRIPT = "add Velka pc vit=9\nseat ana Velka key=KEY\nseat boss gm key=KEY\nsay before\n"


def test_players_stay_connected_while_a_gm_s_seat_moves_to_a_new_save(tmp_path):
    host = Host(tmp_path, SCRIPT)
    try:
        ana = host.serve().join("ana")
        ana.sees("GM: before")
        host.save.write_bytes(b"")
        ana.type(":say after\n")
        ana.sees("wrong with the GM's save")
        assert "carries on in a new save" in host.lines("boss", "saveas\n").stdout
        ana.type("\n")
        ana.sees("ana: after")
    finally:
        host.close()
    log = host.tracker("export", tmp_path / "fight-continued.jsonl", "--format", "txt", "--as", "ana")
    assert ("GM: before" in log, "ana: after" in log) == (True, True)
