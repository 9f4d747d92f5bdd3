from tracker.core.caching import CALLS_KEPT, remembering_equal


def test_an_answer_is_given_again_only_for_equal_arguments():
    copied = remembering_equal(lambda words, *, twice=False: [*words, twice])
    first = copied(["a"])
    assert copied(["b"]) == ["b", False]
    assert copied(["a"], twice=True) == ["a", True]
    assert copied(["a"]) is first


def test_only_the_last_few_answers_are_kept():
    listed = remembering_equal(lambda number: [number])
    answers = [listed(number) for number in range(CALLS_KEPT + 1)]
    assert listed(1) is answers[1]
    assert listed(0) is not answers[0]
