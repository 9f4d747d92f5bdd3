"""The log of the tracker's own faults, for whoever mends them."""

import traceback
from datetime import datetime
from pathlib import Path

LARGEST = 1_000_000


def record(log: Path, line: str, error: Exception) -> str:
    """Returns what to tell the GM."""
    try:
        log.parent.mkdir(parents=True, exist_ok=True)
        if log.exists() and log.stat().st_size > LARGEST:
            log.replace(log.with_suffix(".old"))
        with log.open("a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(f"{datetime.now():%Y-%m-%d %H:%M:%S} {line!r}\n{''.join(traceback.format_exception(error))}\n")
    except OSError:
        return f"It was a {type(error).__name__}, and {log} could not be written"
    return f"The details are in {log}"
