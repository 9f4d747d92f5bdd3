import pytest

from tests.support.gm import GM


@pytest.fixture
def save(tmp_path):
    gm = GM(tmp_path / "fight.jsonl")
    with gm.table.journal:
        gm("add Ana vit=5; pay Ana 1; pay Ana 2")
    return tmp_path / "fight.jsonl"
