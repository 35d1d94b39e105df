"""The code that exercises start from."""

import re

import pytest

import chesskit as ck
from chesskit.teaching.checker.judge.judgement import judge
from chesskit.teaching.checker.run.source import definitions_of
from chesskit.teaching.course.authoring import BEFORE_CODE
from chesskit.teaching.workspace.folder import BUILT_IN as NOTEBOOKS
from chesskit.teaching.workspace.folder import course_at
from tests.support.learner_code import run_cell
from tests.support.notebooks import read

SOLVED = {path.name: read(path) for path in sorted(NOTEBOOKS.glob("solutions/*.ipynb"))}
EXERCISE_CELLS = {
    cell.id.removeprefix("exercise-"): (cell.source, blank.source.rpartition("\n")[0])
    for file, notebook in SOLVED.items()
    for blank in read(NOTEBOOKS / file).cells
    for cell in notebook.cells
    if cell.id == blank.id and cell.id.startswith("exercise-")
}


@pytest.mark.parametrize("name", EXERCISE_CELLS)
def test_an_exercise_runs_as_it_is_handed_out_and_needs_work(name):
    solved, starter = EXERCISE_CELLS[name]
    namespace = dict(definitions_of(course_at().solution_of(name))[0].namespace)
    if name == "clock_seconds":
        with pytest.raises(SyntaxError):
            run_cell(starter, namespace)
        return
    answer = run_cell(starter, namespace)[name]
    status = judge(course_at().find(name), answer, to_first_failure=True).status
    if not BEFORE_CODE.search(solved):
        assert status == "not_attempted"
    else:
        assert status in ("wrong", "error", "stopped")
    if solved.count("#: # ") > 1:
        shuffled = re.findall(r"^    # (.*)", starter, re.MULTILINE)
        in_order = [line.strip() for line in solved.splitlines()[1:] if "#" not in line]
        assert shuffled != in_order and sorted(shuffled) == sorted(in_order)


@pytest.mark.parametrize("name", ["gap", "write_pawns", "ChessClock"])
def test_the_dots_of_a_blank_may_stay(name):
    solved, _ = EXERCISE_CELLS[name]
    answer = re.sub("### (BEGIN|END) SOLUTION", "...", solved)
    assert ck.check(run_cell(answer)[name])
