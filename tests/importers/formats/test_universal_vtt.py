from tests.support.samples import file, vtt


def test_a_vtt_hut_is_sealed_until_its_door_is_opened(gm):
    assert gm(f"import {file(vtt())}") == {"added": [], "width": 7, "height": 6, "doors": 1}
    assert gm("path C3 G3")["cost"] is None
    assert gm("open E4 F4; path C4 G4")["cost"] == 4
