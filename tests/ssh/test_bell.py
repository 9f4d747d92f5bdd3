from tracker.ssh.bell import LONGEST_TITLE, title_code


def test_a_title_has_no_control_characters_and_is_bounded():
    assert title_code("Mi\x1b\\ra\a\x9c\n\u202e é") == "\x1b]0;Mi\\ra é\x1b\\"
    assert title_code("x" * 500).count("x") == LONGEST_TITLE
