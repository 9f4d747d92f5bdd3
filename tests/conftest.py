import pytest
from hypothesis import HealthCheck, settings

from tests.support.gm import GM

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test may touch the real data folder."""
    monkeypatch.setenv("TRACKER_HOME", str(tmp_path / "home"))
    yield tmp_path / "home"
    # The table outlives a bug, which must not let a test pass.
    bugs = tmp_path / "home" / "bugs.log"
    assert not bugs.exists(), bugs.read_text(encoding="utf-8")


@pytest.fixture
def gm():
    return GM()
