"""Where things are in the checkout."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
FROZEN_SAVES = ROOT / "tests" / "frozen"
