"""The log of bugs that the tracker has met, for whoever fixes them."""

import traceback
from datetime import datetime
from pathlib import Path

LARGEST = 1_000_000
"""A log of more bytes than this is set aside, and a new one is begun."""


def record(log: Path, line: str, error: Exception) -> str:
    """Appends the line that was typed and the traceback to the log. Returns what to tell the GM."""
    try:
        log.parent.mkdir(parents=True, exist_ok=True)
        if log.exists() and log.stat().st_size > LARGEST:
            log.replace(log.with_suffix(".old"))
        with log.open("a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(f"{datetime.now():%Y-%m-%d %H:%M:%S} {line!r}\n{''.join(traceback.format_exception(error))}\n")
    except OSError:
        return f"It was a {type(error).__name__}, and {log} could not be written"
    return f"The details are in {log}"
