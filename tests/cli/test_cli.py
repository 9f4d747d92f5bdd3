import json
import subprocess
import sys

import pytest

from tests.support.cli import run
from tracker.cli import main

SCRIPT = 'add "Zoë B" vit=3\n\n# a comment\npay zo 9\npay zo 2\nshow zo\n'


@pytest.fixture
def script(tmp_path):
    (tmp_path / "a.fight").write_text(SCRIPT, encoding="utf-8")
    return tmp_path / "a.fight"


def test_run_stops_at_a_refusal_and_names_the_line(script, capsys):
    status, out, err = run(capsys, "run", script)
    assert (status, len(out.splitlines())) == (1, 1)
    assert err == f"{script}, line 4: Zoë B needs 9 Ready AD and has 3\n"


def test_json_answers_number_only_the_changes(script, capsys, home):
    answers = [json.loads(line) for line in run(capsys, "run", script, "--json", "--keep-going")[1].splitlines()]
    assert [(each["line"], each.get("entry"), each.get("error")) for each in answers] == [
        (1, 1, None), (4, None, "impossible"), (5, 2, None), (6, None, None),
    ]  # fmt: skip
    assert not home.exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_a_script_reads_the_same_however_it_was_saved(script, capsys, encoding, newline):
    expected = run(capsys, "run", script, "--keep-going")
    script.write_bytes(SCRIPT.replace('"Zoë B"', "“Zoë B”").replace("\n", newline).encode(encoding))
    assert run(capsys, "run", script, "--keep-going") == expected


def test_show_and_list_read_what_run_saved(script, capsys, home):
    save = home / "saves" / "a.jsonl"
    run(capsys, "run", script, "--keep-going", "--save", save)
    (home / "saves" / "broken.jsonl").write_text("nonsense")
    used = [
        json.loads(run(capsys, "show", save, "--json", *at)[1])["combatants"][0]["dice"]["used"]
        for at in ([], ["--at", 1])
    ]
    assert used == [2, 0]
    assert "from 1 to 2" in run(capsys, "show", save, "--at", 3)[2]
    listed = run(capsys, "list")[1]
    assert "a · Narateer · Not started" in listed
    assert "broken.jsonl is not a tracker save" in listed


def test_a_seed_repeats_the_dice(script, capsys):
    script.write_text("roll 20d20")
    rolls = [run(capsys, "run", script, "--seed", seed)[1] for seed in (1, 1, 2)]
    assert rolls[0] == rolls[1] != rolls[2]


@pytest.mark.parametrize("content", [None, b"", b"hello there\n", b"\x89PNG\x00\xff", b"[" * 5000, b'{"a": 1}\n'])
@pytest.mark.parametrize("job", ["show", "play"])
@pytest.mark.parametrize("name", ["odd.jsonl", "odd.txt"])
def test_a_file_that_is_not_a_save_is_named(tmp_path, capsys, home, job, content, name):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    status, _, err = run(capsys, job, tmp_path / name)
    assert (status, name in err, err.count("\n")) == (1, True, 1)
    assert not list(home.glob("saves/*.jsonl"))


def test_run_will_not_write_into_some_other_file(script, capsys):
    assert run(capsys, "run", script, "--save", script)[0] == 1
    assert script.read_text(encoding="utf-8") == SCRIPT


def test_wrong_usage_is_status_2():
    with pytest.raises(SystemExit, match="2"):
        main(["show"])


def test_standard_input_is_answered_line_by_line_and_textual_stays_unloaded(tmp_path):
    program = """if True:
        import sys
        from tracker.cli import main
        for args in (["run", "-", "--json", "--save", sys.argv[1]], ["show", sys.argv[1]], ["list"]):
            main(args)
        sys.exit("textual" in sys.modules)
    """
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", program, tmp_path / "a.jsonl"], **pipes) as tracker:
        for number in (1, 2):
            print("roll d6", file=tracker.stdin, flush=True)
            assert json.loads(tracker.stdout.readline())["entry"] == number
        tracker.communicate(timeout=30)
    assert tracker.returncode == 0
