"""The map and the chart as inline SVG."""

from collections.abc import Iterable
from html import escape

from tracker.core.fight import Fight, Link
from tracker.core.grid import figures
from tracker.core.grid.board import board_of
from tracker.core.grid.cells import Cell, column_name
from tracker.core.grid.spaces import space_of
from tracker.core.words import printable
from tracker.review.statistics import Strength
from tracker.ui.draw.grid.tokens import labels
from tracker.ui.draw.view import badge
from tracker.ui.draw.zones.lattice import CELL, routed

LINE, BOX_WIDTH, GUTTER, UNIT = 17, 132, 36, 28


def text_of(words: object) -> str:
    return escape(printable(str(words)))


def _svg(title: str, box: Iterable[float], parts: Iterable[str]) -> str:
    """It shrinks to fit a phone only so far; past that its frame scrolls."""
    left, top, width, height = box
    size = f"width:100%;min-width:{width * 0.68:.0f}px;max-width:{width:.0f}px"
    view = f"{left:.0f} {top:.0f} {width:.0f} {height:.0f}"
    opening = f'<svg role="img" aria-label="{title}" viewBox="{view}" style="{size}">'
    return f'<div class="wide">{opening}{"".join(parts)}</svg></div>'


def _text(at: complex, words: object, classes: str) -> str:
    return f'<text x="{at.real:.0f}" y="{at.imag:.0f}" class="{classes}">{text_of(words)}</text>'


def _shape(tag: str, points: Iterable[complex], classes: str) -> str:
    return f'<{tag} points="{" ".join(f"{at.real:.0f},{at.imag:.0f}" for at in points)}" class="{classes}"/>'


def _kinds(link: Link) -> str:
    return " ".join(kind for kind in ("one_way", "shut", "blind", "gap", "secret") if getattr(link, kind)).replace(
        "_", "-"
    )


def _zones(fight: Fight) -> str:
    spots = {key: zone.spot for key, zone in fight.zones.items()}
    paths = routed(
        frozenset(spots.values()), tuple((key, spots[each.start], spots[each.end]) for key, each in fight.links.items())
    )
    rows = {
        key: [(zone.name, "name"), *[(", ".join(zone.traits), "muted")] * bool(zone.traits)]
        for key, zone in fight.zones.items()
    }
    for who in fight.roster():
        if who.zone:
            inside = f" ({feature.name})" if (feature := fight.feature_of(who)) else ""
            rows[who.zone].append((f"{badge(who)[0]} {who.name}{inside}", "gone" if who.defeated else who.side))
    for link in fight.links.values():
        for key in (link.start, link.end) if link.id not in paths or _kinds(link) else ():
            arrow = "↔" if not link.one_way else "→" if key == link.start else "←"
            rows[key].append(
                (f"{arrow} {fight.zones[link.beyond(key)].name} {_kinds(link).replace('one-way', '')}", "muted")
            )
    height = LINE * max(2, *map(len, rows.values())) + 10
    xs = (*(BOX_WIDTH * share / 4 for share in (1, 2, 3)), *(BOX_WIDTH + GUTTER * share / 3 for share in (1, 2)))
    ys = (height / 3, height * 2 / 3, height + GUTTER / 3, height + GUTTER * 2 / 3)

    def corner(column: int, row: int) -> complex:
        return complex(column * (BOX_WIDTH + GUTTER), row * (height + GUTTER))

    lines = {
        key: [corner(x // CELL[0], y // CELL[1]) + complex(xs[x % CELL[0]], ys[y % CELL[1]]) for x, y in path]
        for key, path in paths.items()
    }
    parts = [_shape("polyline", points, f"link {_kinds(fight.links[key])}") for key, points in lines.items()]
    points = [at for each in lines.values() for at in each]
    for key, spot in spots.items():
        box = [corner(*spot) + complex(x, y) for x, y in ((0, 0), (BOX_WIDTH, 0), (BOX_WIDTH, height), (0, height))]
        points += box
        parts.append(_shape("polygon", box, "box"))
        for at, (words, classes) in enumerate(rows[key], 1):
            parts.append(_text(box[0] + complex(7, LINE * at), words if len(words) < 20 else words[:18] + "…", classes))
    return _svg("The zones", _around(points, 4), parts)


def _around(points: list[complex], margin: int) -> tuple[float, ...]:
    left, top = min(at.real for at in points) - margin, min(at.imag for at in points) - margin
    return left, top, max(at.real for at in points) + margin - left, max(at.imag for at in points) + margin - top


def _grid(fight: Fight) -> str:
    board, tokens = board_of(fight), labels(fight)
    people = [who for who in sorted(fight.roster(), key=lambda who: not who.defeated) if who.cell]
    spread = [
        figures.centre(board, cell) + way
        for who in people
        for cell in space_of(who).block.rim()
        for way in (-12 - 12j, 12 + 12j)
    ]
    shown = figures.around(board, spread or [0, 30 + 30j])

    def middle(cell: Cell) -> complex:
        return figures.centre(board, cell) * UNIT

    parts = [
        _shape("polygon", (middle(cell) + at * UNIT for at in figures.outline(board)), f"cell {board.at(cell)}")
        for cell in shown.cells()
    ]
    parts += [
        _text(middle(Cell(x, shown.top)) - 21j, column_name(x), "muted mid") for x in range(shown.left, shown.right + 1)
    ]
    parts += [
        _text(complex((shown.left - 1) * UNIT, middle(Cell(0, y)).imag + 4), y + 1, "muted mid")
        for y in range(shown.top, shown.bottom + 1)
    ]
    for edge in fight.edges.values():
        between, half = (
            (middle(edge.one) + middle(edge.other)) / 2,
            (middle(edge.one) - middle(edge.other)) * (0.29j if board.is_hex else 0.5j),
        )
        parts += [_shape("polyline", (between - half, between + half), f"edge {edge.kind}")] * shown.holds(edge.one)
    for who in people:
        space, side = space_of(who), "gone" if who.defeated else who.side
        at = (middle(space.corner) + middle(Cell(space.block.right, space.block.bottom))) / 2
        parts.append(f'<circle cx="{at.real:.0f}" cy="{at.imag:.0f}" r="{space.span * UNIT / 2 - 2}" class="{side}"/>')
        parts.append(_text(at + 4j, tokens[who.id], "token mid"))
    key = ", ".join(f"<b>{text_of(tokens[who.id])}</b> {text_of(who.name)}" for who in people)
    corners = [
        middle(Cell(shown.left, shown.top)) - UNIT * (1 + 0.6j),
        middle(Cell(shown.right, shown.bottom)) + UNIT / 2,
    ]
    return _svg("The grid", _around(corners, 18), parts) + f'<p class="muted">{key}</p>'


def scene(fight: Fight) -> str:
    if fight.setup.mode == "grid" and fight.grid:
        return _grid(fight)
    return _zones(fight) if fight.setup.mode == "zones" and fight.zones else ""


def chart(strength: list[Strength]) -> str:
    most, width, height = int(max(max(each.party, each.foes) for each in strength) + 0.999) or 1, 380, 150

    def place(index: int, value: float) -> complex:
        return complex(index * width / max(len(strength) - 1, 1), height * (1 - value / most))

    parts = []
    for value in range(0, most + 1, most // 6 + 1):
        level = place(0, value)
        parts += [_shape("polyline", (level, level + width), "rule"), _text(level - 18 + 4j, value, "muted mid")]
    for index in range(0, len(strength), len(strength) // 9 + 1):
        number = strength[index].round
        parts.append(_text(place(index, 0) + 20j, f"R{number}" if number else "Start", "muted mid"))
    for side, classes in (("party", "pc"), ("foes", "foe")):
        parts.append(
            _shape("polyline", (place(at, getattr(each, side)) for at, each in enumerate(strength)), f"line {classes}")
        )
    parts += [_text(-16j, "━ Party", "pc"), _text(70 - 16j, "╍ Foes", "foe")]
    return _svg("Each side's strength by round", (-32, -32, width + 52, height + 60), parts)
