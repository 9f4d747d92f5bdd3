"""Finds a line that the rules accept, in place of one that they have refused."""

from collections.abc import Callable

from msgspec import Struct

from tracker.core.commands.refusal import Refusal, Ruling
from tracker.core.commands.suggestions import Suggestion
from tracker.table.reply import Reply


class WayRound(Struct, frozen=True):
    """Either the same line with a `remedy` added, or an `offer` of another line."""

    line: str
    preview: Reply
    remedy: str = ""
    offer: Suggestion | None = None


def way_round(line: str, refusal: Refusal | None, preview: Callable[[str], Reply]) -> WayRound | None:
    """One remedy may lead to another, as `close` does to `run`. If none is enough, the offers on the way are tried."""
    tried: list[str] = []
    offers = [refusal.offer] if refusal else []
    while isinstance(refusal, Ruling) and refusal.remedy and refusal.remedy not in tried:
        tried.append(refusal.remedy)
        reply = preview(f"{line} {refusal.remedy}")
        if reply.refusal is None:
            return WayRound(f"{line} {refusal.remedy}", reply, remedy=refusal.remedy)
        refusal = reply.refusal
        offers.append(refusal.offer)
    # An offer that came after a remedy includes it, and so does more of what was asked.
    for offer in filter(None, [*offers[1:], *offers[:1]]):
        if (reply := preview(offer.line)).ok:
            return WayRound(offer.line, reply, offer=offer)
    return None
