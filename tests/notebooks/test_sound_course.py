"""What must hold for any course, on ours and on a tiny one with no chess."""

import json
import re
from dataclasses import replace
from functools import partial

import pytest

import chesskit as ck
from chesskit.teaching.building import review
from chesskit.teaching.building.new import new_course
from chesskit.teaching.checker.examine import examine
from chesskit.teaching.workspace.folder import course_at, open_course
from chesskit.teaching.workspace.jupyter import file_bytes
from chesskit.teaching.workspace.saved_work import SavedWork

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("unharmed")]
JUNK = [None, 0, "text", [[1], None], {"a": []}, (2.5, 3), object, [(1, 1)], [[0] * 8] * 8]


@pytest.fixture(scope="module", params=["ours", "tiny"])
def course(request, tmp_path_factory):
    if request.param == "ours":
        return course_at()
    new_course(folder := tmp_path_factory.mktemp("tiny"))
    return open_course(folder)


def test_the_build_finds_no_fault(course):
    assert (
        course.names and [*review.faults_of_form(course), *review.faults_of_exercises(course)] == []
    )


def test_a_fresh_copy_has_every_exercise_waiting(course, tmp_path):
    for lesson in course.lessons:
        (tmp_path / lesson.file).write_bytes(file_bytes(lesson.notebook))
    work = SavedWork(course, tmp_path, sorted(tmp_path.iterdir()))
    assert {work.standings([name])[name].state for name in course.names} == {"blank"}


def shortened(exercise):
    cases = exercise.key.cases
    if len(cases) < 130:
        return exercise
    kept = cases[:100] + [case for case in cases if case.expected][:30]
    return replace(exercise, make_cases=lambda: kept)


def give(answer, *arguments):
    return 1 // 0 if answer is ZeroDivisionError else answer


def test_nonsense_gets_a_report_and_is_never_our_failure(course):
    for exercise in (shortened(course.find(name)) for name in course.names):
        before = repr([case.arguments for case in exercise.key.cases])
        crash = examine(exercise, partial(give, ZeroDivisionError))
        assert (crash.status, crash.mistake) == ("error", "zero_division_error")
        for result in (examine(exercise, partial(give, junk)) for junk in JUNK):
            assert result.status in ("wrong", "error") and 0 < result.failed <= result.total
            if result.status == "error":
                assert result.mistake in ("type_error", "attribute_error", "file_not_found_error")
            assert json.dumps(result.to_dict()) and str(result).startswith(exercise.name)
        assert repr([case.arguments for case in exercise.key.cases]) == before


def test_hints_come_first_and_then_the_solution_if_it_is_shown(course):
    for exercise in map(course.find, course.names):
        assert ck.hint(exercise).startswith("Hint 1")
        assert ("ck.solution" in ck.hint(exercise, 9)) is not course.is_secret
        if not course.is_secret:
            source = ck.solution(exercise)
            assert (
                re.search(rf"^(def|class) {exercise.name}\b", source, re.M) and "##" not in source
            )
