"""One HTML page that needs nothing else: no script, font or image is fetched."""

from collections.abc import Mapping
from importlib.resources import files

from tracker.core.event import Event
from tracker.export.pictures import chart, scene, text_of
from tracker.export.prose import damage, subtitle
from tracker.review.replay import Replay
from tracker.review.statistics import MOST_ROUNDS, statistics, table_of
from tracker.store.format import Entry
from tracker.transcript import headline

POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


def _event(event: Event, marks: Mapping[str, str]) -> str:
    spans = []
    for text, role in headline(event, marks):
        if role == "faces":
            spans += [f'<span class="die">{text_of(face)}</span>' for face in event.faces]
        else:
            spans.append(f'<span class="{role}">{text_of(text)}</span>' if role else text_of(text))
    return "".join(spans) + (f"<small>{text_of(event.working)}</small>" if event.working else "")


def _log(replay: Replay, entries: list[Entry]) -> tuple[list[str], list[str]]:
    """Its parts, and a link to each round."""
    parts, links = ["<details><summary>Setting up</summary>"], list[str]()
    for entry in entries:
        is_undone, number = entry.n in replay.undone, f'<a id="e{entry.n}" href="#e{entry.n}">{entry.n}</a>'
        for event in entry.events:
            if event.topic != "round" or is_undone:
                told = _event(event, replay.game.marks)
                parts.append(f'<p class="event{" undone" * is_undone}">{number}<span>{told}</span></p>')
                number = "<a></a>"
                continue
            parts.append(f'{"</details>" * (not links)}<h2 id="r{entry.n}">{text_of(event.text)}</h2>')
            links.append(f'<a href="#r{entry.n}">{text_of(event.text)}</a>')
            fight = replay.fight_at(entry.n) if len(links) <= MOST_ROUNDS else None
            if fight and fight.turns.running and (picture := scene(fight)):
                parts.append(f"<details{' open' * (len(links) == 1)}><summary>The map</summary>{picture}</details>")
    return parts if links else parts[1:], links


def as_html(replay: Replay, entries: list[Entry]) -> str:
    found, (log, links) = statistics(replay), _log(replay, entries)
    headings, *rows = table_of(found, replay.game)
    table = ["<tr>" + "".join(f"<th>{each}</th>" for each in headings) + "</tr>"]
    table += ["<tr>" + "".join(f"<td>{text_of(cell)}</td>" for cell in row) + "</tr>" for row in rows]
    last = scene(replay.last)
    parts = [
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}"><link rel="icon" href="data:,">',
        f"<title>{text_of(replay.title)}</title>",
        f"<style>{files(__package__).joinpath('page.css').read_text(encoding='utf-8')}</style></head><body>",
        f'<h1>{text_of(replay.title)}</h1><p class="muted">{text_of(subtitle(replay))}</p>',
        f'<p class="warning">{text_of(damage(replay))}</p>' * bool(replay.fault),
        f'<nav>{"".join(links[:MOST_ROUNDS])}<a href="#statistics">Statistics</a></nav>',
        *log,
        f"<h2>Where it stands</h2>{last}" * bool(last),
        f'<h2 id="statistics">Statistics</h2><div class="wide"><table>{"".join(table)}</table></div>',
        f"<h2>Strength, in unhurt combatants</h2>{chart(found.strength)}" if found.strength else "",
        "</body></html>",
    ]
    return "\n".join(filter(None, parts)) + "\n"
