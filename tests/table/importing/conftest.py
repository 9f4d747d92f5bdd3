import pytest


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    """These tests write files under relative names."""
    monkeypatch.chdir(tmp_path)
