"""Several Wounds in one `wound` command. Each counts on its own, since any of them may be Grave."""

from typing import Annotated

from msgspec import Struct

from tracker.core.commands.kinds import Context, Kind
from tracker.core.commands.reading import read_number
from tracker.core.commands.suggestions import Suggestion
from tracker.core.structs import replace

GRAVE_MARK = "g"


class FurtherWound(Struct, frozen=True):
    amount: int
    is_grave: bool


def _read(text: str, context: Context) -> tuple[FurtherWound, ...]:
    parts = (part.strip().lower() for part in text.split(","))
    return tuple(
        FurtherWound(read_number(part.removesuffix(GRAVE_MARK), 1), part.endswith(GRAVE_MARK)) for part in parts
    )


FurtherWounds = Annotated[tuple[FurtherWound, ...], Kind(f"N[{GRAVE_MARK}],…", _read)]


def joined(first: Suggestion, second: Suggestion) -> Suggestion | None:
    """Adds the second Wound to the first offer, if they are for one victim and of one type."""
    options, later = dict(first.options), dict(second.options)
    mark = GRAVE_MARK if later.pop("grave", None) else ""
    shared = {key: text for key, text in options.items() if key not in ("grave", "then")}
    if (first.verb, first.who, shared) != (second.verb, second.who, later):
        return None
    options["then"] = ",".join(filter(None, [options.get("then"), second.words[0] + mark]))
    return replace(first, options=tuple(options.items()))
