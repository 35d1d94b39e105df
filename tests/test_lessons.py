"""nbval runs the notebooks. These tests look at what it can't see."""

import re
import shutil

import nbformat
import pytest

from tools.build_lessons import NOTEBOOKS, SOLUTION, drifted, read

LESSONS = sorted(path.name for path in NOTEBOOKS.glob("solutions/*.ipynb"))


def test_the_learner_copies_have_not_drifted():
    assert len(LESSONS) == 13 and drifted() == []


def test_drift_would_be_noticed(tmp_path):
    copy = shutil.copytree(NOTEBOOKS, tmp_path / "notebooks")
    notebook = read(copy / LESSONS[1])
    notebook.cells[0].source += "!"
    nbformat.write(notebook, copy / LESSONS[1])
    (copy / "data/pieces.txt").write_text("")
    assert drifted(copy) == [LESSONS[1], "data/pieces.txt"]


@pytest.mark.parametrize(
    "folder", [NOTEBOOKS, NOTEBOOKS / "solutions"], ids=["learner", "solutions"]
)
@pytest.mark.parametrize("name", LESSONS)
def test_a_notebook_is_small_and_shows_pictures_before_it_is_run(folder, name):
    notebook, text = read(folder / name), (folder / name).read_text(encoding="utf-8")
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert len(text) < 500_000 and "widget-view" not in text and "widgets" not in notebook.metadata
    assert any("image/png" in output.get("data", {}) for output in outputs)
    assert all(output.output_type != "error" for output in outputs)
    for link in re.findall(r"\]\(([\w/]+\.\w+)\)", text):
        assert (folder / link).exists()


@pytest.mark.parametrize("number", range(1, 13))
def test_a_lesson_has_its_parts(number):
    cells = read(NOTEBOOKS / LESSONS[number]).cells
    text = "\n".join(cell.source for cell in cells)
    assert all(part in text for part in ["**Goal:**", "**Predict", "## Recap"])
    assert LESSONS[(number + 1) % 13] in cells[-1].source
    assert 3 <= sum(cell.id.startswith("check-") for cell in cells) <= 5


def test_no_solution_leaks_into_any_learner_copy():
    cells = [cell for name in LESSONS for cell in read(NOTEBOOKS / "solutions" / name).cells]
    blocks = [found[0] for cell in cells for found in SOLUTION.finditer(cell.source)]
    secrets = {line.strip() for block in blocks for line in block.splitlines()}
    secrets = {line for line in secrets if len(line) > 24}
    shown = [cell for name in LESSONS for cell in read(NOTEBOOKS / name).cells]
    text = "\n".join(f"{cell.source}\n{cell.get('outputs')}" for cell in shown)
    text = re.sub("def .*", "", text)  # a solution may call a function whose first line is given
    assert len(secrets) > 100 and [line for line in secrets if line in text] == []
    assert "correct!" not in text and "### BEGIN" not in text
