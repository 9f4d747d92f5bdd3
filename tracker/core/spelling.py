"""How names are compared, and how a copy's name is written."""

import re
import unicodedata
from functools import lru_cache

COPY = re.compile(r"(.*\S) (s?[0-9]+)")
"""Matches the name of a copy, such as `Goblin 2`, or `Goblin s2` for a secret one."""


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """Normalises a name for comparing, so that letter case and Unicode form do not matter."""
    return unicodedata.normalize("NFKC", name).casefold()
