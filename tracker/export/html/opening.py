"""How a fight's part of the page opens: its outcome, who dealt and took what, and its turning points."""

from tracker.core.words import count
from tracker.export.html.chart import chart
from tracker.export.html.markup import escaped
from tracker.review.statistics import Tally
from tracker.review.summary import Summary


def table(rows: list[list[str]], label: str) -> str:
    """The first row has the headings, and the first column the names."""
    headings, *rest = rows
    head = "".join(f'<th scope="col">{escaped(heading)}</th>' for heading in headings)
    body = "".join(
        f'<tr><th scope="row">{escaped(name)}</th>{"".join(f"<td>{escaped(cell)}</td>" for cell in cells)}</tr>'
        for name, *cells in rest
    )
    return (
        f'<div class="wide" tabindex="0" role="group" aria-label="{escaped(label)}">'
        f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def _amount(number: float | None, if_unknown: str = "?") -> str:
    if number is None:
        return if_unknown
    return f"{number:.0f}" if number else "–"


def _with_bar(words: str, number: float | None, most: float) -> str:
    bar = f'<i class="bar" style="--share:{number / most:.0%}"></i>' if number and number > 0 else ""
    return f'<td class="measured"><span>{words}</span>{bar}</td>'


def _has_a_part(tally: Tally) -> bool:
    """A foe whose wounds the seat could not know may have had one."""
    return tally.wounds is None or any((tally.hits, tally.wounds, tally.healed, tally.defeats))


def _harm(found: Summary) -> str:
    """Lists those who had a part in the harm: the party first, and on each side whoever dealt most."""
    tallies = [each for each in found.statistics.combatants if _has_a_part(each)]
    if not any(each.hits or each.wounds or each.healed or each.defeats for each in tallies):
        return ""
    tallies.sort(key=lambda each: (each.side == "foe", -(each.dealt or 0), -each.hits))
    most = max(max(each.dealt or 0, each.wounds or 0) for each in tallies)
    has_healing = any(each.healed for each in tallies)

    def row(tally: Tally) -> str:
        cells = [
            f'<th scope="row">{escaped(tally.name)}</th>',
            _with_bar(_amount(tally.dealt, count(tally.hits, "hit")), tally.dealt, most),
            _with_bar(_amount(tally.wounds), tally.wounds, most),
            f"<td>{_amount(tally.healed)}</td>" if has_healing else "",
            f"<td>{_amount(tally.defeats)}</td>",
        ]
        return f'<tr class="{escaped(tally.side)}">{"".join(cells)}</tr>'

    unit = found.chapter.game.harm_unit
    title = f"{unit}s dealt and taken" if unit else "Damage dealt and taken"
    headings = ["Name", "Dealt", "Taken", "Healed", "Defeats"] if has_healing else ["Name", "Dealt", "Taken", "Defeats"]
    head = "".join(f'<th scope="col">{heading}</th>' for heading in headings)
    return (
        f'<div class="card"><h3>{escaped(title)}</h3><div class="wide"><table class="harm">'
        f"<thead><tr>{head}</tr></thead><tbody>{''.join(map(row, tallies))}</tbody></table></div></div>"
    )


def _turning_points(found: Summary) -> str:
    if not found.turning_points:
        return ""
    items = "".join(
        f'<li><a href="#e{point.entry}"><small>{f"Round {point.round}" if point.round else "Set-up"}</small> '
        f"<span>{escaped(point.text)}</span></a></li>"
        for point in found.turning_points
    )
    return f'<div class="card"><h3>Turning points</h3><ol class="points">{items}</ol></div>'


def opening(found: Summary) -> str:
    outcome, strength = found.outcome, found.statistics.strength
    fallen = "".join(
        f"<p><b>{side}</b> {escaped(', '.join(names))}</p>"
        for side, names in (("The party lost", outcome.fallen_party), ("The foes lost", outcome.fallen_foes))
        if names
    )
    parts = [
        f'<div class="outcome" data-verdict="{outcome.verdict}">',
        f'<p class="verdict">{escaped(outcome.headline)}</p>{fallen}</div>',
        f'<div class="cards">{_harm(found)}{_turning_points(found)}',
        f'<div class="card"><h3>Strength, in unhurt combatants</h3>{chart(strength)}</div>' if strength else "",
        "</div>",
    ]
    return "".join(parts)
