"""All that Ana is given, as text, with a label for each part."""

import re

import msgspec

from tests.support.seat_screen import everything_seen
from tracker.clients.picklist import picklist
from tracker.core.structs import replace
from tracker.export import FORMATS
from tracker.games import GAMES
from tracker.hosting import protocol
from tracker.language.complete import complete
from tracker.review.replay import Filter, Replay
from tracker.review.statistics import statistics
from tracker.store import snapshots
from tracker.table.decide import decide

FIRST_ID = 7_000_000_000
FIRST_SERIAL = 8_000_000_000
"""The twins count from these numbers, so that an id or a turn's serial can be told from any other number."""


def _text(value):
    return msgspec.json.encode(value, enc_hook=vars).decode()


def _renumbered(text, view):
    """Takes the gaps out of ids, and keeps of a serial only whether it is the present turn's.

    This is only for what stays in the server's process. Whatever reaches a terminal or a file is compared as it is.
    """
    ids = {}
    text = re.sub(r"\b7000000\d{3}\b", lambda found: f"#{ids.setdefault(found[0], len(ids))}", text)
    return re.sub(r"\b8000000\d{3}\b", lambda found: "now" if int(found[0]) == view.turns.serial else "past", text)


def _encoded(view):
    """Reading a fight back from its save sorts its walls and turns 1 into 1.0, which makes it no different."""
    text = snapshots.encode_unchecked(None, replace(view, edges=dict(sorted(view.edges.items())))).decode()
    return re.sub(r"\.0\b", "", text)


def _shown(reply):
    return _text([reply.as_json(), reply.outlook, [offer.line for offer in reply.offers]])


def sent(view, entries, reply):
    """What the server's process is sent for her, and the answer as a script would get it."""
    answer = reply and [protocol.Answer.of("ana", reply, 0), reply.highlight]
    whole = _encoded(view) + _text([entries, answer])
    return {"sent": _renumbered(whole, view), "answer": reply and _shown(reply)}


def while_typing(client, line, cut):
    view, seat, preview = client.fight, client.player, client.preview(line)
    picker = picklist(line[:cut], "", view, GAMES, seat)
    rows = picker.rows if picker else []
    return {
        "preview": _shown(preview),
        "highlight": _renumbered(_text(preview.highlight), view),
        "completion": repr(complete(line[:cut], view, GAMES, seat)),
        "candidates": _renumbered(repr([row.candidate for row in rows]), view),
        "picker": _text([(row.text, row.preview and _shown(row.preview)) for row in rows]),
    }


def afterwards(client, save):
    """Her screen, every export, her statistics, and the fight at each entry of her log."""
    replay = Replay.open(save, GAMES, "ana")
    with replay.save:
        entries = replay.filtered(Filter(hides_undone=True))
        found = {name: export(replay, entries) for name, export in FORMATS.items()}
        found["stats"] = _text(statistics(replay))
        for n in range(len(replay) + 1):
            view = replay.fight_at(n)
            found[f"show --at {n}"] = _shown(decide("show", view, GAMES, None).reply())
            found[f"review at {n}"] = _renumbered(_encoded(view), view)
    return found | {"screen": repr(everything_seen(client))}
