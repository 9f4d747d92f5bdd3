import re

import pytest

from tests.support.paths import ROOT
from tracker.api import Save
from tracker.store.format import FileError


def test_the_docs_example_runs(tmp_path, monkeypatch, capsys):
    page = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1])
    assert capsys.readouterr().out.splitlines() == re.findall(r"  # (.*)", page)


def test_a_save_has_one_holder_until_it_is_closed(tmp_path):
    with Save(tmp_path / "a.jsonl") as save:
        save.run("add Ana vit=3")
        with pytest.raises(FileError, match="is open"):
            Save(tmp_path / "a.jsonl")
        with pytest.raises(LookupError, match="no seat"):
            save.view(seat="ana")
    with pytest.raises(FileError, match="closed"):
        save.run("next")
    with Save(tmp_path / "a.jsonl") as again:
        assert again.view()["order"] == ["Ana"]
