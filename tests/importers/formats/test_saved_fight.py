from tests.support.gm import GM


def test_the_party_carries_on(gm, tmp_path):
    old = GM(tmp_path / "last.jsonl")
    with old.table.journal:
        old("add Ana pc vit=6 md=1; add Ben ally vit=3; add Orc vit=3; seat ana Ana; cast Ana Ward md=1 ongoing")
        old("wound Ana 2; pay Ana 1; effect Ana Cursed; effect Ana Dazed turns=2")
    assert "add: party" in gm.refused("import last.jsonl", "invalid")
    assert gm("add Ben vit=1; import last.jsonl party")["added"] == ["Ana"]
    assert (gm.dice("Ana"), gm.effects("Ana")) == ({"ad": 3, "committed": 1, "wounded": 2}, ["Ward", "Cursed"])
    assert gm("import last.jsonl party; show")["seats"] == {"ana": ["Ana"]}
    assert gm("clear Ana Ward; show")["order"] == ["Ben", "Ana"]
