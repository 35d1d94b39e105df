"""Every exercise: right answers in two styles, a blank, known mistakes, and nonsense."""

import json
import re
from dataclasses import replace
from functools import partial

import pytest
from first_release import EXERCISES, SOLVED, handed_out
from learner_answers import MISTAKES, OTHER_RIGHT_ANSWERS
from learner_code import TOOLS, check, run_cell

import chesskit as ck
from chesskit.checking.explain import examine
from chesskit.exercises.catalogue import CATALOGUE
from tools.build_lessons import NOTEBOOKS, read

NAMES = [exercise.name for exercise in CATALOGUE.values()]


def test_the_catalogue_has_the_lessons_exercises_in_their_order():
    cells = [cell for path in sorted(NOTEBOOKS.glob("*.ipynb")) for cell in read(path).cells]
    ids = [cell.id.removeprefix("exercise-") for cell in cells if cell.id.startswith("exercise-")]
    assert sorted(ids) == sorted(NAMES) and {*EXERCISES} == {*OTHER_RIGHT_ANSWERS} <= {*NAMES}


@pytest.mark.parametrize("name", EXERCISES)
def test_a_right_answer_in_another_style_passes_and_the_blank_waits(name):
    result = check(name, OTHER_RIGHT_ANSWERS[name])
    assert (result.status, result.failed, result.mistake) == ("passed", 0, None), str(result)
    [source] = [text for id, _, text in SOLVED[EXERCISES[name]] if id == f"exercise-{name}"]
    blank = ck.check(name, run_cell(handed_out(source, solved=False), run_cell(TOOLS))[name])
    assert (blank.status, blank.failed) == ("not_attempted", blank.total)


@pytest.mark.parametrize(
    ("name", "written", "status", "mistake", "words"),
    MISTAKES,
    ids=[f"{row[0]}-{row[3] or row[4]}" for row in MISTAKES],
)
def test_a_known_mistake(name, written, status, mistake, words):
    result = check(name, written)
    assert (result.status, result.mistake) == (status, mistake), str(result)
    assert words in str(result) and not result._report.footnote
    assert bool(result.diagnosis) == bool(mistake)
    assert mistake == "parameters" or result._report.listings


def shortened(name):
    exercise = CATALOGUE[name.lower()]
    if len(exercise.key) < 130:
        return exercise
    kept = exercise.key[:100] + [case for case in exercise.key if case.expected][:30]
    return replace(exercise, cases=lambda: [case.arguments for case in kept])


def give(answer, *arguments):
    return 1 // 0 if answer is ZeroDivisionError else answer


@pytest.mark.parametrize("name", NAMES)
def test_nonsense_gets_a_report_and_is_never_our_failure(name):
    exercise = shortened(name)
    before = repr([case.arguments for case in exercise.key])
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
    assert repr([case.arguments for case in exercise.key]) == before


@pytest.mark.parametrize("name", NAMES)
def test_hints_come_in_stages_and_then_the_solution(name):
    assert ck.hint(name).startswith("Hint 1") and ck.hint(name, 2).startswith("Hint 2")
    assert f'ck.solution("{name}")' in ck.hint(name, 9)
    assert re.search(rf"^(def|class) {name}\b", ck.solution(name), re.M)
    assert "###" not in ck.solution(name)
