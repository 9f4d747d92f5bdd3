"""How a fight's part of the page opens: its outcome, who dealt and took what, and its turning points."""

from tracker.export.html.chart import chart
from tracker.export.html.markup import escaped
from tracker.review.statistics import Tally
from tracker.review.summary import FightSummary
from tracker.review.tables import NOTHING, harm_cells
from tracker.review.wording import round_name


def _figure(heading: str, words: str) -> str:
    """A narrow screen shows the heading over the figure, and leaves out the cells that have none."""
    if words == NOTHING:
        return f'<td class="nothing">{NOTHING}</td>'
    return f'<td data-heading="{escaped(heading)}">{escaped(words)}</td>'


def table(rows: list[list[str]], label: str) -> str:
    """The first row has the headings, and the first column the names."""
    headings, *rest = rows
    head = "".join(f'<th scope="col">{escaped(heading)}</th>' for heading in headings)
    body = "".join(
        f'<tr><th scope="row">{escaped(name)}</th>{"".join(map(_figure, headings[1:], cells))}</tr>'
        for name, *cells in rest
    )
    return (
        f'<div class="wide" tabindex="0" role="group" aria-label="{escaped(label)}">'
        f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def _with_bar(words: str, number: float | None, most: float) -> str:
    bar = f'<i class="bar" style="--share:{number / most:.0%}"></i>' if number and number > 0 else ""
    return f'<td class="measured"><span>{words}</span>{bar}</td>'


def _harm(found: FightSummary) -> str:
    tallies = found.harm
    if not tallies:
        return ""
    most = max(max(each.dealt or 0, each.wounds or 0) for each in tallies)
    has_healing = any(each.healed for each in tallies)

    def row(tally: Tally) -> str:
        dealt, taken, healed, defeats = harm_cells(tally)
        cells = [
            f'<th scope="row">{escaped(tally.name)}</th>',
            _with_bar(dealt, tally.dealt, most),
            _with_bar(taken, tally.wounds, most),
            f"<td>{healed}</td>" if has_healing else "",
            f"<td>{defeats}</td>",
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


def _turning_points(found: FightSummary) -> str:
    if not found.turning_points:
        return ""
    items = "".join(
        f'<li><a href="#e{point.entry}"><small>{found.with_part(round_name(point.round), point.entry)}</small> '
        f"<span>{escaped(point.text)}</span></a></li>"
        for point in found.turning_points
    )
    return f'<div class="card"><h3>Turning points</h3><ol class="points">{items}</ol></div>'


def opening(found: FightSummary) -> str:
    outcome, strength = found.outcome, found.statistics.strength
    fallen = "".join(f"<p><b>{side}</b> {escaped(names)}</p>" for side, names in outcome.losses)
    parts = [
        f'<div class="outcome" data-verdict="{outcome.verdict}">',
        f'<p class="verdict">{escaped(outcome.headline)}</p>{fallen}</div>',
        f'<div class="cards">{_harm(found)}{_turning_points(found)}',
        f'<div class="card"><h3>Strength, in unhurt combatants</h3>{chart(strength)}</div>' if strength else "",
        "</div>",
    ]
    return "".join(parts)
