"""The files that `tracker export` and `tracker branch` write."""

import pytest

from tests.support.cli import run
from tests.support.gm import GM
from tests.support.short_fight import short_fight


@pytest.fixture
def save(tmp_path):
    with short_fight(tmp_path / "a.jsonl") as path:
        yield path


def test_no_file_is_replaced_unasked(save, tmp_path, capsys):
    out = tmp_path / "recap.md"
    out.write_text("mine")
    export = ("export", save, "--format", "md", "-o")
    assert [
        run(capsys, *args)[0] for args in ((*export, out), (*export, save, "--force"), ("branch", save, "--at", 2, out))
    ] == [1, 1, 1]
    assert out.read_text() == "mine"
    assert (run(capsys, *export, out, "--force")[0], out.read_text(encoding="utf-8")[0]) == (0, "#")


def test_a_branch_plays_on_with_its_own_history(save, tmp_path, capsys):
    assert "from 1 to 15" in run(capsys, "branch", save, "--at", 16, tmp_path / "b.jsonl")[2]
    run(capsys, "branch", save, "--at", 9, tmp_path / "b.jsonl")
    gm = GM(tmp_path / "b.jsonl")
    with gm.table.journal:
        assert gm("redo; show Ana")["dice"]["used"] == 3
