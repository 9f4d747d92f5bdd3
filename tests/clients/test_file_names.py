from tests.support.gm import GM
from tracker.clients.local import LocalClient


def test_a_path_with_a_space_is_completed_in_quotes(tmp_path):
    saves = tmp_path / "my saves"
    saves.mkdir()
    (saves / "next one.fight").write_text("add Imp vit=3")
    gm = GM()
    client, line = LocalClient(gm.table, saves), "fight from="
    for _ in range(2):
        completion = client.complete(line)
        line = line[: completion.start] + completion.candidates[0]
    assert gm(line)["added"] == ["Imp"]
