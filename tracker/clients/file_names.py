"""Completing a path on the GM's own machine."""

import os
from pathlib import Path

from tracker.language.complete import Completion

MOST_NAMES = 500


def complete_path(line: str, start: int) -> Completion:
    """Completes the path that runs from `start` to the end of the line. Folders come first."""
    folder, typed = os.path.split(line[start:])
    try:
        found = [each for each in Path(folder).expanduser().iterdir() if each.name.lower().startswith(typed.lower())]
        shown = [each for each in found if typed or not each.name.startswith(".")][:MOST_NAMES]
        names = [f"{each.name}/" if each.is_dir() else each.name for each in shown]
    except (OSError, RuntimeError, ValueError):
        names = []
    names.sort(key=lambda name: (not name.endswith("/"), name.lower()))
    return Completion(len(line) - len(typed), names, are_files=True)
