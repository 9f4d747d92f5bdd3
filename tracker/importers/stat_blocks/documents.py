"""Loads JSON and YAML as plain lists, dicts and scalars, within limits."""

import msgspec

from tracker.core.commands.refusal import Invalid
from tracker.importers.faults import BadFile, FileLine

DEEPEST = 40
MOST_CREATURES = 5000
MOST_VALUES = 1_000_000
LARGEST_YAML = 2_000_000
"""The limit in characters for the YAML of a note, with each alias counted as what it stands for."""
VALUE_SIZE = 8
"""Each value counts as this many characters more than its text, so that very many small ones pass the limit too."""


def require_few_enough(creatures: int) -> None:
    if creatures > MOST_CREATURES:
        raise Invalid(f"it is past the limit of {MOST_CREATURES:,} stat blocks in a file")


def _too_deep() -> Invalid:
    return Invalid(f"it is nested past the limit of {DEEPEST} levels")


def _require_shallow(document: object) -> None:
    level = [document]
    for _ in range(DEEPEST + 1):
        inside: list[object] = []
        for value in level:
            if isinstance(value, dict):
                inside += value.values()
            elif isinstance(value, list):
                inside += value
        if not inside:
            return
        level = inside
    raise _too_deep()


def load_json(text: str) -> object:
    # Counting commas overstates the values a little, but it is done before millions of them are built.
    if text.count(",") > MOST_VALUES:
        raise Invalid(f"it is past the limit of {MOST_VALUES:,} values")
    try:
        document = msgspec.json.decode(text)
    except RecursionError:
        raise _too_deep() from None
    except ValueError as error:
        raise Invalid(f"it is damaged or cut short ({error})") from None
    _require_shallow(document)
    return document


class YamlReader:
    """Reads the pieces of YAML in one note, which share one limit of size.

    Every scalar stays text and tags are ignored, so a file can have nothing built or run.
    """

    def __init__(self) -> None:
        self._size = 0

    def documents(self, text: str, first_line: int) -> list[object]:
        import yaml

        loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
        self._require_room(len(text))
        try:
            self._measure(text)
            documents = list(yaml.load_all(text, loader))
        except yaml.MarkedYAMLError as error:
            line = first_line + (error.problem_mark.line if error.problem_mark else 0)
            raise BadFile(f"its YAML cannot be read ({error.problem})", at=FileLine(line)) from None
        except (yaml.YAMLError, ValueError):
            raise BadFile("the YAML that starts here has a forbidden character", at=FileLine(first_line)) from None
        for document in documents:
            _require_shallow(document)
        return documents

    def _require_room(self, size: int) -> None:
        if self._size + size > LARGEST_YAML:
            raise Invalid(f"its YAML is past the limit of {LARGEST_YAML // 10**6} MB, with any aliases written out")

    def _measure(self, text: str) -> None:
        """Checks size and depth on the parser's events, before anything is built."""
        import yaml

        anchored: dict[str | None, int] = {}
        opened: list[tuple[str | None, int]] = []
        for event in yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
            self._size += VALUE_SIZE
            if isinstance(event, yaml.CollectionStartEvent):
                opened.append((event.anchor, self._size))
            elif isinstance(event, yaml.CollectionEndEvent):
                anchor, start = opened.pop()
                anchored[anchor] = self._size - start
            elif isinstance(event, yaml.ScalarEvent):
                anchored[event.anchor] = len(event.value)
                self._size += len(event.value)
            elif isinstance(event, yaml.AliasEvent):
                self._size += anchored.get(event.anchor, 0)
            if len(opened) > DEEPEST:
                raise _too_deep()
            self._require_room(0)
