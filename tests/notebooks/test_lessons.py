"""nbval runs the notebooks. These tests look at what it can't see."""

import json
import re
from pathlib import Path

import pytest

import chesskit as ck
from chesskit.teaching.building.handout import handout_of
from chesskit.teaching.course.authoring import SOLUTION, STARTER_MARK
from chesskit.teaching.workspace.folder import BUILT_IN as NOTEBOOKS
from chesskit.teaching.workspace.folder import course_at
from tests.support.notebooks import read

SOLVED = NOTEBOOKS / "solutions"
LESSONS = sorted(path.name for path in SOLVED.glob("*.ipynb"))


def text_of(cells):
    return "\n".join(cell.source for cell in cells)


def unrun(content):
    """nbval holds the outputs."""
    return [cell | {"outputs": [], "execution_count": 0} for cell in json.loads(content)["cells"]]


def test_what_is_stored_is_what_make_lessons_would_write():
    files = handout_of(course_at())
    for name in LESSONS:
        assert (NOTEBOOKS / name).read_bytes() == files[Path(name)], "run make lessons"
        assert unrun((SOLVED / name).read_bytes()) == unrun(files[Path("solutions", name)])
    assert len(LESSONS) == len([*NOTEBOOKS.glob("*.ipynb")])
    assert (SOLVED / "data/pieces.txt").read_bytes() == files[Path("data/pieces.txt")]


@pytest.mark.parametrize("name", LESSONS)
def test_a_fresh_copy_looks_unrun(name):
    code = [cell for cell in read(NOTEBOOKS / name).cells if cell.cell_type == "code"]
    assert code and all(cell.execution_count is None and not cell.outputs for cell in code)


@pytest.mark.parametrize("name", LESSONS)
def test_a_solution_notebook_is_small_and_stored_as_it_ran(name):
    notebook, text = read(SOLVED / name), (SOLVED / name).read_text(encoding="utf-8")
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert len(text) < 500_000 and "widget-view" not in text and "widgets" not in notebook.metadata
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert all(output.output_type != "error" for cell in code for output in cell.outputs)
    assert "Using the course's" not in text


@pytest.mark.parametrize("name", LESSONS)
def test_links_lead_somewhere_and_nothing_is_pasted(name):
    text = text_of(read(NOTEBOOKS / name).cells)
    assert all((NOTEBOOKS / link).exists() for link in re.findall(r"\]\(([\w/]+\.\w+)\)", text))
    assert not re.search(r"(?i)paste|\bmend|`raise` line", text)


@pytest.mark.parametrize("number", range(1, len(LESSONS)))
def test_a_lesson_has_its_parts(number):
    cells = read(NOTEBOOKS / LESSONS[number]).cells
    assert all(part in text_of(cells) for part in ["**Goal:**", "ck.predict(", "## Recap"])
    ids = [cell.id for cell in cells]
    assert LESSONS[(number + 1) % len(LESSONS)] in cells[ids.index("recap")].source
    assert "**Do you remember" in text_of(cells[:3])
    lesson = course_at().lessons[number]
    assert 2 <= len(lesson.marked) <= 5 and len(lesson.exercises) <= 7
    for name in lesson.exercises:
        task, exercise = cells[(at := ids.index(f"task-{name}")) : at + 2]
        assert exercise.id == f"exercise-{name}"
        assert exercise.source.endswith(f"\n\n\nck.check({name})")
        assert "NotImplementedError" not in exercise.source
        is_marked = name in lesson.marked
        title = f"Exercise {lesson.marked.index(name) + 1}" if is_marked else "Warm-up"
        assert f"### {title}:" in task.source


@pytest.mark.parametrize("name", LESSONS)
def test_a_learners_copy_has_a_place_for_each_cell_that_nbgrader_marks(name):
    solved, copy = (
        {cell.metadata.nbgrader.grade_id: cell for cell in cells if "nbgrader" in cell.metadata}
        for cells in (read(SOLVED / name).cells, read(NOTEBOOKS / name).cells)
    )
    assert copy.keys() == solved.keys()
    assert all(copy[id].metadata == solved[id].metadata for id in solved)


def test_the_plan_lists_each_exercise_under_its_lesson():
    plan = (NOTEBOOKS.parent / "docs/learn.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (\d\d[a-z]?) .*\|(.*)\|$", plan, re.MULTILINE)
    assert [(number, re.findall(r"`(\w+)`", names)) for number, names in rows] == [
        (lesson.number, lesson.marked) for lesson in course_at().lessons
    ]


def test_a_lesson_fetches_only_exercises_of_earlier_lessons():
    earlier, fetched = set(), 0
    for lesson in course_at().lessons:
        names = re.findall(r'ck.mine\("(\w+)"\)', text_of(read(NOTEBOOKS / lesson.file).cells))
        assert earlier.issuperset(names)
        earlier.update(lesson.exercises)
        fetched += len(names)
    assert fetched > 20


def test_a_solution_brings_the_earlier_functions_that_it_calls(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    namespace = {"ck": ck}
    exec(ck.solution("fits_rule"), namespace)
    assert namespace["fits_rule"]("n", 0, 1, 2, 2) and namespace["fits_rule"]("P", 6, 4, 5, 4)
    assert "#" not in ck.solution("same_square")


def test_no_solution_leaks_into_any_learner_copy():
    cells = [cell for name in LESSONS for cell in read(SOLVED / name).cells]
    with_starter = {cell.id for cell in cells if STARTER_MARK.search(cell.source)}
    shown = [cell for name in LESSONS for cell in read(NOTEBOOKS / name).cells]
    text = text_of(cell for cell in shown if cell.id not in with_starter)
    text = re.sub("def .*", "", text)  # a solution may call a function whose first line is given
    blocks = [found[0] for cell in cells for found in SOLUTION.finditer(cell.source)]
    secrets = {line.strip() for block in blocks for line in block.splitlines()}
    secrets = {line for line in secrets if len(line) > 24}
    assert len(secrets) > 100 and [line for line in secrets if line in text] == []
    assert "### BEGIN" not in text_of(shown) and "#: " not in text_of(shown)
