"""The keys of a review, and of its fields for searching and for going to an entry."""

from typing import Literal, Protocol

from tracker.core.structs import replace
from tracker.ui.keys.binding import Binding, KeyTable

Unit = Literal["entry", "turn", "round", "fight"]


class ReviewControls(Protocol):
    def step(self, by: int, unit: Unit) -> None: ...
    def go_to_first(self) -> None: ...
    def go_to_last(self) -> None: ...
    def play_or_pause(self) -> None: ...
    def change_pace(self, by: int) -> None: ...
    def open_search(self) -> None: ...
    def open_go_to(self) -> None: ...
    def show_statistics(self) -> None: ...
    def filter_by_combatant(self) -> None: ...
    def filter_by_kind(self) -> None: ...
    def filter_undone(self) -> None: ...
    def clear_filter(self) -> None: ...
    def view_as_next(self) -> None: ...
    def branch(self) -> None: ...
    def show_help(self) -> None: ...
    def close_review(self) -> None: ...
    def is_filtered(self) -> bool: ...
    def is_map_focused(self) -> bool: ...
    def why_no_combatant(self) -> str: ...
    def why_no_view_as(self) -> str: ...
    def why_locked(self) -> str: ...


class FieldControls(Protocol):
    def accept_field(self) -> None: ...
    def cancel_field(self) -> None: ...
    def erase(self) -> None: ...
    def step(self, by: int, unit: Unit) -> None: ...
    def why_no_matches(self) -> str: ...


def _step(name: str, key: str, by: int, unit: Unit) -> Binding[ReviewControls]:
    return Binding(f"review.{name}", (key,), f"The previous or the next {unit}", lambda review: review.step(by, unit))


def _arrow(key: str, by: int) -> Binding[ReviewControls]:
    return Binding(
        f"review.{key}",
        (key,),
        "The same, unless the map is focused",
        lambda review: review.step(by, "entry"),
        applies=lambda review: not review.is_map_focused(),
    )


def _match(name: str, key: str, by: int) -> Binding[FieldControls]:
    return Binding(
        f"review-field.{name}",
        (key,),
        "The previous or the next match",
        lambda field: field.step(by, "entry"),
        why_not=lambda field: field.why_no_matches(),
    )


REVIEW = KeyTable[ReviewControls](
    "In a review",
    (
        _step("previous", ",", -1, "entry"),
        _step("next", ".", 1, "entry"),
        _arrow("left", -1),
        _arrow("right", 1),
        _step("previous-turn", "[", -1, "turn"),
        _step("next-turn", "]", 1, "turn"),
        _step("previous-round", "{", -1, "round"),
        _step("next-round", "}", 1, "round"),
        replace(_step("previous-fight", "<", -1, "fight"), gives_way=True),
        replace(_step("next-fight", ">", 1, "fight"), gives_way=True),
        Binding("review.first", ("home",), "The first or the last entry", lambda review: review.go_to_first()),
        Binding("review.last", ("end",), "The first or the last entry", lambda review: review.go_to_last()),
        Binding("review.play", (" ",), "Play, or pause", lambda review: review.play_or_pause()),
        Binding("review.faster", ("+", "="), "Play faster or slower", lambda review: review.change_pace(1)),
        Binding("review.slower", ("-",), "Play faster or slower", lambda review: review.change_pace(-1)),
        Binding("review.search", ("/",), "Search as you type", lambda review: review.open_search()),
        Binding("review.stats", ("s",), "Statistics", lambda review: review.show_statistics(), is_host_only=True),
        Binding(
            "review.go-to",
            ("g", ":"),
            "Go to an entry or a round, as clicking the log or the timeline does",
            lambda review: review.open_go_to(),
        ),
        Binding(
            "review.who",
            ("c",),
            "Only the selected combatant's entries",
            lambda review: review.filter_by_combatant(),
            why_not=lambda review: review.why_no_combatant(),
        ),
        Binding(
            "review.kind",
            ("f",),
            "Only rolls, harm, movement, rulings or notes",
            lambda review: review.filter_by_kind(),
        ),
        Binding("review.undone", ("u",), "Hide or show what was undone", lambda review: review.filter_undone()),
        Binding(
            "review.show-all",
            ("escape",),
            "Clear the search and the filters",
            lambda review: review.clear_filter(),
            applies=lambda review: review.is_filtered(),
        ),
        Binding(
            "review.view-as",
            ("V",),
            "As each seat saw it, in turn",
            lambda review: review.view_as_next(),
            why_not=lambda review: review.why_no_view_as(),
            is_host_only=True,
        ),
        Binding(
            "review.branch",
            ("b",),
            "Play on from here in a new save",
            lambda review: review.branch(),
            why_not=lambda review: review.why_locked(),
            is_host_only=True,
        ),
        Binding("review.help", ("?", "f1"), "These keys", lambda review: review.show_help()),
        Binding("review.close", ("q", "ctrl+c"), "Leave the review", lambda review: review.close_review()),
    ),
)
REVIEW_FIELD = KeyTable[FieldControls](
    "In a review's search or go-to field",
    (
        Binding("review-field.accept", ("enter",), "Keep the search, or go there", lambda field: field.accept_field()),
        Binding("review-field.cancel", ("escape", "ctrl+c"), "Cancel", lambda field: field.cancel_field()),
        Binding("review-field.erase", ("backspace",), "Delete a character", lambda field: field.erase()),
        _match("previous", "up", -1),
        _match("next", "down", 1),
    ),
    is_for_typing=True,
)
