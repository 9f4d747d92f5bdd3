"""The whole zone map in little room: a label for each zone, with the sides that are in it, and the links."""

from collections import Counter
from collections.abc import Sequence

from tracker.core.fight import Combatant, Id, Zone
from tracker.core.words import Line
from tracker.ui.draw.text import crop, fit, joined, spread, width
from tracker.ui.draw.view import View, badge
from tracker.ui.draw.zones import boxes
from tracker.ui.draw.zones.graph import ARROWS, Rect, link_strokes, set_out
from tracker.ui.draw.zones.names import Marks, sides
from tracker.ui.draw.zones.packing import packed
from tracker.ui.draw.zones.tracing import Trace, traced

UNDRAWN = "↔"
NARROWEST, WIDEST = 3, 16
"""The widths of a label."""
ROOMY = 7
"""Labels are set further apart only if they can still be this wide."""


class Overview:
    """Labels are as large as the room allows. With two rows to a label, the sides have the second."""

    def __init__(self, view: View, columns: int, rows: int) -> None:
        self.view, fight = view, view.fight
        self.spots = packed(
            tuple((key, zone.spot) for key, zone in fight.zones.items()),
            tuple((link.start, link.end) for link in fight.links.values()),
            (columns + 1) // (NARROWEST + 1),
            (rows + 1) // 2,
        )
        xs, ys = (max(axis) + 1 for axis in zip(*self.spots.values(), strict=True))
        gap = 3 if (columns + 3) // xs - 3 >= ROOMY else 1
        across = min(max((columns + gap) // xs - gap, NARROWEST), WIDEST)
        down = 2 if 3 * ys - 1 <= rows else 1
        self.rects = {key: Rect(x * (across + gap), y * (down + 1), across, down) for key, (x, y) in self.spots.items()}
        self.width, self.height = xs * (across + gap) - gap, ys * (down + 1) - 1
        ends = tuple((key, self.rects[link.start], self.rects[link.end]) for key, link in view.fight.links.items())
        self.traces = traced(tuple(self.rects.values()), ends, self.width, self.height)

    def zone_at(self, x: int, y: int) -> Id | None:
        return next((key for key, rect in self.rects.items() if rect.holds(x, y)), None)

    def rows(self) -> list[Line]:
        fight, marks = self.view.fight, Marks.of(self.view)
        rows: list[dict[int, Line]] = [{} for _ in range(self.height)]
        links_at = Counter(cell for trace in self.traces.values() for cell in trace)
        for key, trace in self.traces.items():
            self._add_link(rows, key, trace, links_at)
        undrawn = {end for key, link in fight.links.items() if key not in self.traces for end in (link.start, link.end)}
        people = boxes.people_by_zone(fight)
        for key, rect in self.rects.items():
            label = self._label(fight.zones[key], people[key], marks, has_more_links=key in undrawn)
            for y, line in enumerate(label, rect.y):
                rows[y][rect.x] = line
        return [set_out(row) for row in rows]

    def _add_link(self, rows: list[dict[int, Line]], key: Id, trace: Trace, links_at: Counter[tuple[int, int]]) -> None:
        """Draws a link between two labels. They have no border, so its marks go on the link itself."""
        link = self.view.fight.links[key]
        role = boxes.link_role(self.view, link)
        strokes = link_strokes(link, list(trace), links_at, role)
        del strokes[trace[0]], strokes[trace[-1]]
        plain = [cell for cell in trace[1:-1] if links_at[cell] == 1]
        if link.shut or link.blind:
            plain = [cell for cell in plain if strokes[cell][0] not in (boxes.SHUT, boxes.BLIND)]
        if link.one_way and trace[-2] in plain:
            plain.remove(trace[-2])
            strokes[trace[-2]] = (ARROWS[trace[-2][0] - trace[-1][0], trace[-2][1] - trace[-1][1]], role)
        if link.secret and plain:
            strokes[plain[0]] = (boxes.SECRET, role)
        for (x, y), stroke in strokes.items():
            rows[y][x] = [stroke]

    def _label(self, zone: Zone, people: Sequence[Combatant], marks: Marks, *, has_more_links: bool) -> list[Line]:
        rect, role = self.rects[zone.id], boxes.box_role(self.view, zone)
        more = [(UNDRAWN, "link")] if has_more_links else []
        room = rect.width - width(more)
        if rect.height == 1:
            present = _present(people, marks, room - min(width(boxes.title(zone)) + 1, ROOMY))
            lines = [spread(_name(zone, room - width(present), role), present + more, rect.width)]
        else:
            lines = [
                fit(_name(zone, rect.width, role), rect.width),
                spread(_present(people, marks, room), more, rect.width),
            ]
        if role in ("lit", "strong"):
            return [[(text, "banner" if role == "lit" else "marked") for text, _ in line] for line in lines]
        shade = "selected" if role == "here" else "bar"
        return [[(text, f"{shade} {own}") for text, own in line] for line in lines]


def _name(zone: Zone, columns: int, role: str) -> Line:
    """Cuts a name without an ellipsis, which would take the place of a letter. A number at its end is kept."""
    ((name, own),) = boxes.title(zone)
    stem = name.rstrip("0123456789")
    number = name[len(stem) :]
    own = "here active" if role == "here" else own
    if width([(name, own)]) <= columns or len(number) > columns:
        return crop([(name, own)], 0, columns)
    return [*crop([(stem, own)], 0, columns - len(number)), (number, own)]


def _present(people: Sequence[Combatant], marks: Marks, columns: int) -> Line:
    """Shows `>` if it is the turn of someone here, and each side that is here, as fully as there is room for."""
    turn = [(">", "heading")] if any(who.id in marks.acting for who in people) else []
    groups = sides(who for who in people if not who.defeated)
    worded = [[(_counted(side), badge(side[0])[1])] for side in groups]
    tokens = [(badge(side[0])[0], "token-object" if side[0].kind else f"token-{side[0].side}") for side in groups]
    numbered = [(f"{symbol}{len(side)}", role) for (symbol, role), side in zip(tokens, groups, strict=True)]
    for line in (turn + joined(worded, " "), turn + numbered):
        if width(line) <= columns:
            return line
    return turn + tokens


def _counted(side: Sequence[Combatant]) -> str:
    word = side[0].kind or side[0].side
    if len(side) == 1:
        return f"1 {word}"
    return f"{len(side)} allies" if word == "ally" else f"{len(side)} {word}s"
