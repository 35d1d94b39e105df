"""Every exercise: a right answer in another style, a blank, nonsense, and its hints."""

import json
import re
from dataclasses import replace
from functools import partial

import pytest

import chesskit as ck
from chesskit.teaching.checker.examine import examine
from chesskit.teaching.course.folder import course_at
from tests.support.first_release import EXERCISES, SOLVED, handed_out
from tests.support.learner_code import TOOLS, check, run_cell
from tests.support.right_answers import OTHER_RIGHT_ANSWERS

pytestmark = pytest.mark.slow

COURSE = course_at()
NAMES = COURSE.names


@pytest.mark.parametrize("name", NAMES)
def test_a_right_answer_in_another_style_passes(name):
    result = check(name, OTHER_RIGHT_ANSWERS[name])
    assert (result.status, result.failed, result.mistake) == ("passed", 0, None), str(result)


@pytest.mark.parametrize("name", EXERCISES)
def test_a_blank_of_the_first_release_waits(name):
    [source] = [text for id, _, text in SOLVED[EXERCISES[name]] if id == f"exercise-{name}"]
    blank = ck.check(name, run_cell(handed_out(source, solved=False), run_cell(TOOLS))[name])
    assert (blank.status, blank.failed) == ("not_attempted", blank.total)


def shortened(name):
    exercise = COURSE.find(name)
    cases = exercise.key.cases
    if len(cases) < 130:
        return exercise
    kept = cases[:100] + [case for case in cases if case.expected][:30]
    return replace(exercise, make_cases=lambda: kept)


def give(answer, *arguments):
    return 1 // 0 if answer is ZeroDivisionError else answer


@pytest.mark.parametrize("name", NAMES)
def test_nonsense_gets_a_report_and_is_never_our_failure(name):
    exercise = shortened(name)
    before = repr([case.arguments for case in exercise.key.cases])
    crash = examine(exercise, partial(give, ZeroDivisionError))
    assert (crash.status, crash.mistake) == ("error", "zero_division_error")
    for junk in [
        None,
        0,
        "text",
        [[1], None],
        {"a": []},
        (2.5, 3),
        object,
        [(1, 1)],
        [[0] * 8] * 8,
    ]:
        result = examine(exercise, partial(give, junk))
        assert result.status in ("wrong", "error") and 0 < result.failed <= result.total
        if result.status == "error":
            assert result.mistake in ("type_error", "attribute_error", "file_not_found_error")
        assert json.dumps(result.to_dict()) and str(result).startswith(name)
    assert repr([case.arguments for case in exercise.key.cases]) == before


@pytest.mark.parametrize("name", NAMES)
def test_hints_come_in_stages_and_then_the_solution(name):
    assert ck.hint(name).startswith("Hint 1") and ck.hint(name, 2).startswith("Hint 2")
    assert f'ck.solution("{name}")' in ck.hint(name, 9)
    assert re.search(rf"^(def|class) {name}\b", ck.solution(name), re.M)
    assert "###" not in ck.solution(name)
