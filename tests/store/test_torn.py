import pytest

from tests.support.cli import run
from tests.support.disk import contents, run_with_room
from tests.support.gm import GM


def join_entries(save):
    header, _, entries = save.read_bytes().partition(b"\n")
    save.write_bytes(header + b"\n" + (joined := entries.replace(b"\n", b" ")))
    return joined


def test_each_torn_tail_is_kept_in_a_file_of_its_own_and_the_gm_is_told(save):
    save.chmod(0o600)
    for torn, name in ((b'{"n":4,"ti', "fight.jsonl.torn"), (b"\0" * 200_000, "fight.jsonl.torn-2")):
        kept = save.with_name(name)
        save.write_bytes(before := save.read_bytes() + torn)
        gm = GM(save)
        with gm.table.journal:
            gm("show")
            assert (save.read_bytes(), kept.exists(), "next change" in gm.table.notice) == (before, False, True)
            gm("note one")
            assert (kept.read_bytes(), kept.stat().st_mode) == (torn, save.stat().st_mode)
            assert (f"kept them in {kept}" in gm.table.notice, gm.table.warning) == (True, "")
            gm("note two")
            assert gm.table.notice == ""


def test_joined_entries_are_kept_and_can_be_recovered(save, tmp_path, capsys):
    shown, joined = run(capsys, "show", save)[1], join_entries(save)
    assert "tracker recover" in run(capsys, "show", save)[2]
    (script := tmp_path / "a.fight").write_text("note one\nnote two")
    status, _, err = run(capsys, "run", script, "--save", save)
    kept = save.with_name("fight.jsonl.torn")
    assert (status, kept.read_bytes(), err.count("\n")) == (0, joined, 1)
    assert str(kept) in err
    assert "tracker recover" in err
    run(capsys, "recover", kept, tmp_path / "new.jsonl")
    assert run(capsys, "show", tmp_path / "new.jsonl")[1] == shown


@pytest.mark.parametrize("separator", [b"", b" ", b"\r"])
@pytest.mark.parametrize("ending", [b"", b"\n"])
def test_a_save_that_is_all_one_line_is_left_alone_and_can_be_recovered(save, tmp_path, capsys, separator, ending):
    shown = run(capsys, "show", save)[1]
    save.write_bytes(joined := separator.join(save.read_bytes().splitlines()) + ending)
    status, _, err = run(capsys, "play", save)
    assert (status, "its lines have been joined" in err, save.read_bytes()) == (1, True, joined)
    run(capsys, "recover", save, tmp_path / "new.jsonl")
    assert run(capsys, "show", tmp_path / "new.jsonl")[1] == shown


def test_a_tail_that_cannot_be_kept_is_not_cut(save, tmp_path):
    join_entries(save)
    before = contents(tmp_path)
    done = run_with_room(400, "run", "-", "--save", save, input="note x")
    assert (done.returncode, "Not saved" in done.stderr, contents(tmp_path)) == (1, True, before)


@pytest.mark.parametrize("command", ["show", "stats"])
def test_a_reader_says_which_kind_of_last_line_it_left_out(save, capsys, command):
    save.write_bytes(save.read_bytes()[:-30])
    assert "cut short" in run(capsys, command, save)[2]
    join_entries(save)
    assert "joined on one line" in run(capsys, command, save)[2]
