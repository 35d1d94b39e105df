"""Our exercises accept right answers in any style, and no likely shortcut."""

import pytest

import chesskit as ck
from chesskit.teaching.checker.judge.judgement import judge
from chesskit.teaching.workspace.folder import course_at
from tests.support.first_release import EXERCISES, SOLVED, handed_out
from tests.support.learner_code import TOOLS, answer, check, run_cell
from tests.support.right_answers import OTHER_RIGHT_ANSWERS

pytestmark = pytest.mark.slow

COURSE = course_at()
NAMES = [name for lesson in COURSE.lessons for name in lesson.marked]


@pytest.mark.parametrize("name", NAMES)
def test_a_right_answer_in_another_style_passes(name):
    lesson = getattr(COURSE.solution_of(name), "__globals__", {})
    helpers = {other: lesson[other] for other in NAMES if other in lesson and other != name}
    result = check(name, OTHER_RIGHT_ANSWERS[name], helpers)
    assert (result.status, result.failed, result.mistake) == ("passed", 0, None), str(result)


@pytest.mark.parametrize("name", EXERCISES)
def test_a_blank_of_the_first_release_waits(name):
    [source] = [text for id, _, text in SOLVED[EXERCISES[name]] if id == f"exercise-{name}"]
    blank = ck.check(name, run_cell(handed_out(source, solved=False), run_cell(TOOLS))[name])
    assert (blank.status, blank.failed) == ("not_attempted", blank.total)


GREEDY = """
def star_par(start, stars):
    total, left = 0, list(stars)
    while left:
        nearest = left[0]
        for star in left:
            if knight_distance(start, star) {} knight_distance(start, nearest):
                nearest = star
        total, start = total + knight_distance(start, nearest), nearest
        left.remove(nearest)
    return total
"""
REACH = "lambda name, color, *m: {}(m[2:] in ck.reachable({}, m[:2], color))"


@pytest.mark.parametrize(
    ("name", "written", "passes"),
    [
        ("star_par", GREEDY.format("<"), False),
        ("star_par", GREEDY.format("<="), False),
        ("write_pawns", OTHER_RIGHT_ANSWERS["write_pawns"].replace("'w'", "'a'"), False),
    ],
)
def test_a_likely_shortcut_is_told_from_a_right_answer(name, written, passes):
    assert bool(judge(COURSE.find(name), answer(name, written), to_first_failure=True)) is passes


@pytest.mark.parametrize(
    ("written", "passes"),
    [
        (REACH.format("", "name.replace('tower', 'pawn')"), False),
        ([], False),  # its last branch takes any other name for a pawn
        (REACH.format("", "name"), True),
        (REACH.format("name != 'tower' and ", "name"), True),
        (REACH.format("", "name.replace('tower', 'unknown')"), True),
    ],
)
def test_a_tower_is_a_rook_or_is_not_known(written, passes):
    result = ck.check("can_reach", answer("can_reach", written))
    assert bool(result) is passes
    assert ("tower" in str(result)) is not passes
