import pytest


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    """These tests write files under relative names."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def cast(gm):
    gm("""
        link "Old Gate" Yard
        add Velka pc vit=6 bm=10 at=old skills=archery:2; add Vera ally vit=3 at=Yard; add Goblin x12 vit=2 at=Yard
        action Velka bow ranged; effect Velka Blessed; start
    """)
    return gm
