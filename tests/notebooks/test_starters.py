"""The code that exercises start from."""

import re

import pytest

import chesskit as ck
from chesskit.teaching.checker.judge.judgement import judge
from chesskit.teaching.course.authoring import STARTER_MARK
from chesskit.teaching.course.folder import BUILT_IN as NOTEBOOKS
from chesskit.teaching.course.folder import course_at
from tests.support.learner_code import run_cell
from tests.support.notebooks import read

SOLVED = {path.name: read(path) for path in sorted(NOTEBOOKS.glob("solutions/*.ipynb"))}
EXERCISE_CELLS = {
    cell.id.removeprefix("exercise-"): (file, cell.source, blank.source)
    for file, notebook in SOLVED.items()
    for cell, blank in zip(notebook.cells, read(NOTEBOOKS / file).cells, strict=True)
    if cell.id.startswith("exercise-")
}
STARTERS = [name for name, (_, source, _) in EXERCISE_CELLS.items() if STARTER_MARK.search(source)]


@pytest.mark.parametrize("name", STARTERS)
def test_a_starter_is_not_attempted_until_it_is_begun_and_then_needs_work(name):
    _, solved, starter = EXERCISE_CELLS[name]
    namespace = {"ck": ck}
    for helper in set(re.findall(r"\w+", solved)) & EXERCISE_CELLS.keys() - {name}:
        namespace[helper] = ck.mine(helper)
    assert (
        judge(course_at().find(name), run_cell(starter, namespace)[name]).status == "not_attempted"
    )
    begun = re.sub(r" *raise NotImplementedError.*\n", "", starter)
    if "    # " in begun:
        shuffled = re.findall(r"^    # (.*)", begun, re.MULTILINE)
        in_order = [line.strip() for line in solved.splitlines()[1:] if "#" not in line]
        assert shuffled != in_order and sorted(shuffled) == sorted(in_order)
    else:
        assert judge(course_at().find(name), run_cell(begun, namespace)[name]).status in (
            "wrong",
            "error",
            "stopped",
        )
