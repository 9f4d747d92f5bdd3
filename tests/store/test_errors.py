import pickle

import pytest

from tracker.games import GAMES
from tracker.store.checked_journal import CheckedJournal
from tracker.store.errors import DamagedSave, UnknownFormat
from tracker.store.journal import Journal


def test_damage_has_its_facts_as_fields_and_can_be_worded_without_the_path(save):
    save.write_bytes(save.read_bytes().replace(b'{"n":3', b'{"n":7'))
    with CheckedJournal.read(save, GAMES) as salvage:
        damage = salvage.damage
        assert (damage.path, damage.line, damage.cause) == (str(save), 4, "entry 3 should be here")
        assert salvage.fault == f"{save}, line {damage.line}: {damage.fault}. Only what comes before it is shown"
        assert salvage.fault_naming("The save").startswith("The save, line 4: the save is damaged")


def test_a_newer_format_is_refused_by_name(save):
    save.write_bytes(save.read_bytes().replace(b'"version":2', b'"version":3,"more":1'))
    with pytest.raises(UnknownFormat, match="save format 3, and this tracker reads 2"):
        Journal.read(save, GAMES)


def test_a_failure_can_cross_to_another_process():
    failure = DamagedSave("a.jsonl", 3, "why")
    copy = pickle.loads(pickle.dumps(failure))
    assert (copy.line, copy.args) == (3, (str(failure),))
