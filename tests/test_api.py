import inspect
import re

import pytest

from tests.support.paths import ROOT
from tracker.api import Save
from tracker.store.errors import FileError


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


def test_the_docs_give_the_real_signatures():
    page = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    for name, function in (("Save", Save.__init__), ("run", Save.run), ("view", Save.view)):
        parameters = list(inspect.signature(function).parameters.values())[1:]
        signature = inspect.Signature([each.replace(annotation=each.empty) for each in parameters])
        assert f"`{name}{signature}`" in page


def test_a_save_that_is_taken_away_carries_on_in_a_new_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Save("a.jsonl") as save:
        monkeypatch.chdir(tmp_path.parent)
        assert save.run("add Ana vit=3")["ok"]
        (tmp_path / "a.jsonl").unlink()
        assert (save.run("pay Ana 1")["error"], "moved or deleted" in save.warning) == ("impossible", True)
        new = save.run("saveas")["data"]["save"]
        assert (save.run("pay Ana 1")["entry"], save.warning) == (2, "")
    with Save(new) as again:
        assert again.view()["order"] == ["Ana"]
