"""What can go wrong in a forecast that was properly asked for."""

from collections.abc import Iterator
from contextlib import contextmanager

from tracker.core.commands.refusal import Impossible, Refusal


class ForecastFailed(Impossible):
    """A rule raised an error, or a worker process died."""


@contextmanager
def explained(what: str) -> Iterator[None]:
    """Turns whatever goes wrong into `ForecastFailed`, so that a bug in a forecast never ends a fight."""
    try:
        yield
    except Refusal as refusal:
        raise ForecastFailed(f"{what} was refused: {refusal}") from refusal
    except Exception as error:
        raise ForecastFailed(f"{what} met a bug in the tracker: {error!r}") from error
