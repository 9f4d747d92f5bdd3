import pytest

from tracker.games.common.maps import drawings


def test_arrange_waits_for_enter(gm, monkeypatch, tmp_path):
    (script := tmp_path / "map.fight").write_text("link Well Keep\narrange\n")
    gm("link Gate Yard Hall; nudge Hall 9,9")
    before = gm.fight
    with monkeypatch.context() as patch:
        patch.setattr(drawings, "arranged", lambda neighbours: pytest.fail("a preview laid the map out"))
        assert "laid out afresh" in gm.table.preview("arrange").text
        assert gm.table.preview(f"import {script}").ok
    gm("arrange")
    assert gm.fight.zones != before.zones
