"""Rules about the shape of the code that import-linter and ruff cannot express."""

import ast
from graphlib import TopologicalSorter
from typing import get_type_hints

import pytest

from tests.support.paths import ROOT
from tracker.core import fight
from tracker.core.commands import changes
from tracker.core.commands.side_effects import SideEffect
from tracker.core.house_rules import MARK
from tracker.table.side_effects import HANDLERS


def modules(package):
    paths = sorted((ROOT / package).rglob("*.py"))
    names = (".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__") for path in paths)
    return {name: ast.parse(path.read_text(encoding="utf-8")) for name, path in zip(names, paths, strict=True)}


SOURCE, TESTS = modules("tracker"), modules("tests")


def imported_by(tree, known):
    """Wherever the import is: in a function and behind TYPE_CHECKING too."""
    imports = (
        (node.module, alias.name) for node in ast.walk(tree) if isinstance(node, ast.ImportFrom) for alias in node.names
    )
    return {f"{module}.{name}" if f"{module}.{name}" in known else module for module, name in imports} & known.keys()


def found_in_source(is_wanted):
    return [f"{name}:{node.lineno}" for name, tree in SOURCE.items() for node in ast.walk(tree) if is_wanted(node)]


def test_no_imports_go_in_a_circle():
    order = TopologicalSorter({name: imported_by(tree, SOURCE) for name, tree in SOURCE.items()}).static_order()
    assert set(order) == SOURCE.keys()


def test_tests_share_code_only_through_support():
    shared = {module for tree in TESTS.values() for module in imported_by(tree, TESTS)}
    assert [module for module in shared if not module.startswith("tests.support.")] == []


def test_no_conditional_expression_is_nested():
    def is_nested(node):
        return isinstance(node, ast.IfExp) and any(isinstance(each, ast.IfExp) for each in (node.body, node.orelse))

    assert found_in_source(is_nested) == []


def test_only_a_house_rule_writes_its_mark():
    def is_marked(node):
        return isinstance(node, ast.Constant) and any(mark in str(node.value) for mark in (MARK, "(house rule)"))

    assert [place for place in found_in_source(is_marked) if place.startswith("tracker.games")] == []


@pytest.mark.parametrize("name", ["Fight", "Latest", "Combatant", "Zone", "Feature"])
def test_what_a_step_may_change_matches_the_state(name):
    assert get_type_hints(getattr(changes, f"{name}Changes")).items() <= get_type_hints(getattr(fight, name)).items()


def test_every_side_effect_has_a_handler():
    assert set(SideEffect.__subclasses__()) == HANDLERS.keys()
