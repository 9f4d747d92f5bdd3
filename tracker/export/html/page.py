"""One HTML page that needs nothing else: no script, font or image is fetched.

The script is the same on every page and holds nobody's words. It only shows and copies parts of the page.
"""

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files

from tracker.core.house_rules import LEGEND
from tracker.export.html.markup import escaped
from tracker.export.html.opening import opening, table
from tracker.export.html.scenes import Scenes
from tracker.export.html.turns import replay_of
from tracker.export.titles import save_fault, subtitle, title_of
from tracker.review.chapters import covered
from tracker.review.replay import Replay
from tracker.review.summary import FightSummary, summary
from tracker.review.tables import table_of
from tracker.store.format import Entry


def _file(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def _head(title: str, description: str) -> str:
    """The policy lets the page run its own script and no other, and fetch nothing."""
    script = _file("page.js")
    digest = b64encode(sha256(script.encode()).digest()).decode()
    policy = (
        f"default-src 'none'; script-src 'sha256-{digest}'; style-src 'unsafe-inline'; img-src data:; "
        "base-uri 'none'; form-action 'none'"
    )
    return (
        f'<head><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">\n'
        f'<title>{escaped(title)}</title><meta name="description" content="{escaped(description)}">\n'
        f"<style>{_file('page.css')}</style>\n<script>{script}</script></head>"
    )


def _contents(summaries: list[FightSummary]) -> str:
    links = "".join(
        f'<li><a href="#fight-{each.chapter.number}" data-verdict="{each.outcome.verdict}">'
        f"<b>{escaped(each.chapter.heading)}</b> <span>{escaped(each.outcome.headline)}</span></a></li>"
        for each in summaries
    )
    return f'<nav aria-label="The fights"><ol>{links}</ol></nav>'


def _fight(replay: Replay, found: FightSummary, entries: list[Entry], scenes: Scenes, *, is_alone: bool) -> str:
    chapter = found.chapter
    heading = '<h2 class="spoken">The fight</h2>' if is_alone else f"<h2>{escaped(chapter.heading)}</h2>"
    parts = [heading, opening(found), replay_of(replay, found, entries, scenes)]
    if found.statistics.combatants:
        figures = table(table_of(found.statistics, chapter.game), "Statistics")
        parts.append(f'<div class="card statistics"><h3>Statistics</h3>{figures}</div>')
    return f'<section class="fight" id="fight-{chapter.number}">{"".join(parts)}</section>'


def as_html(replay: Replay, entries: list[Entry]) -> str:
    chapters = covered(replay)
    summaries = [summary(replay, chapter) for chapter in chapters]
    is_one_fight = len(summaries) == 1
    title = title_of(chapters)
    scenes = Scenes()
    fights = [_fight(replay, each, entries, scenes, is_alone=is_one_fight) for each in summaries]
    parts = [
        '<!doctype html>\n<html lang="en">',
        _head(title, " ".join(each.outcome.headline for each in summaries)),
        f'<body><header><p class="subtitle">{escaped(subtitle(replay, chapters))}</p><h1>{escaped(title)}</h1>',
        f'<p class="warning">{escaped(save_fault(replay))}</p>' if replay.fault else "",
        "" if is_one_fight else _contents(summaries),
        "</header><main>",
        *fights,
        f"</main><footer>{escaped(LEGEND)}</footer>",
        scenes.shared_parts(),
        "</body></html>",
    ]
    return "\n".join(filter(None, parts)) + "\n"
