"""The course's website, below a path, with other hosts cut off.

CHESSKIT_WHOLE_SITE=1 adds every solved lesson, which takes about ten minutes.
"""

import json
import os
import shutil
import zipfile

import pytest
from playwright.sync_api import expect

from chesskit.cli.main import main
from chesskit.teaching.course.folder import BUILT_IN, course_at
from tests.support.browser import button, click, download_work, says
from tests.support.grading import rows_of
from tools.browser import command, wait_for_kernel
from tools.site import open_notebook, run_all, run_first_cell, serving, store

pytest.importorskip("jupyterlite_core", reason="it comes with the extra site")
pytestmark = pytest.mark.skipif(not shutil.which("npm"), reason="npm is not on PATH")
whole = pytest.mark.skipif(not os.environ.get("CHESSKIT_WHOLE_SITE"), reason="it takes long")
TOTAL = sum(len(lesson.marked) for lesson in course_at().lessons)
GAP = "def gap(a, b):\n    return abs(a - b)"
SET_SOURCE = """([id, source]) => {
    const cells = [...window.jupyterapp.shell.currentWidget.model.cells];
    cells.find((cell) => cell.id === id).sharedModel.setSource(source);
}"""


@pytest.fixture(scope="module")
def www(tmp_path_factory):
    folder = tmp_path_factory.mktemp("www")
    assert main(["site", str(folder / "course")]) == 0
    return folder


@pytest.fixture(scope="module")
def host(www):
    with serving(www) as running:
        yield running


@pytest.fixture
def page(browser, host):
    context, asked = browser.new_context(viewport={"width": 1300, "height": 1500}), []
    context.on("request", lambda request: asked.append(request.url))
    yield context.new_page()
    context.close()
    assert [url for url in asked if url.startswith("http") and not url.startswith(host.url)] == []


def visit(page, host, path="course"):
    page.goto(f"{host.url}/{path}/")
    wait_for_kernel(page)


def text_of(cells):
    outputs = [output for cell in cells for output in cell["outputs"]]
    parts = (o.get("text") or o.get("evalue") or o["data"].get("text/plain", "") for o in outputs)
    return "\n".join("".join(part) for part in parts)


def in_front(page, selector):
    return page.locator(f".jp-NotebookPanel:not(.lm-mod-hidden) {selector}")


def press(page, name, said):
    button(in_front(page, ".chesskit-work"), name).click()
    expect(in_front(page, ".chesskit-work")).to_contain_text(said, timeout=90_000)


def test_a_learners_round(page, host, tmp_path, terminal):
    page.goto(f"{host.url}/course/")
    run_first_cell(page)
    panel = page.locator(".chesskit-panel").first
    expect(panel.locator("[data-square=e3]")).to_be_visible(timeout=180_000)
    click(panel, "e3")
    says(panel, "can NOT move")
    assert "rook: 904 of" in text_of(run_all(page))
    expect(page.locator(".jp-Dialog")).to_have_count(0)
    assert page.locator(".ck-pictures img").evaluate("image => image.naturalWidth") > 0
    assert 20 < host.megabytes() < 30
    expect(page.get_by_alt_text("choose Run > Run All Cells").first).to_be_hidden()
    command(page, "docmanager:save")

    open_notebook(page, "02_sliders.ipynb")
    page.evaluate(SET_SOURCE, ["exercise-gap", f"{GAP}\n\n\nwhile True:\n    pass"])
    page.evaluate("() => { window.jupyterapp.commands.execute('notebook:run-all-cells') }")
    expect(in_front(page, ".jp-InputPrompt").filter(has_text="*").first).to_be_visible()
    command(page, "docmanager:save")

    visit(page, host)
    expect(page.get_by_alt_text("choose Run > Run All Cells").first).to_be_visible()
    expect(page.get_by_text("Loading widget").first).to_be_hidden()
    assert f"Solved 1 of {TOTAL}" in text_of(run_all(page))
    download_work(page, in_front(page, ".chesskit-work"), tmp_path / "class/ann.zip")
    assert terminal("grade", tmp_path / "class", "--lesson", "02", "--out", tmp_path)[0] == 0
    assert [(row["student"], row["gap"]) for row in rows_of(tmp_path / "grades.csv")] == [
        ("ann", "1")
    ]

    in_front(page, ".chesskit-work select").select_option("02_sliders.ipynb")
    press(page, "Get a fresh copy", "The old file is backups/02_sliders-1.ipynb")
    assert f"Solved 0 of {TOTAL}" in text_of(run_all(page))
    in_front(page, ".chesskit-work input").set_input_files(tmp_path / "class/ann.zip")
    expect(in_front(page, ".chesskit-work")).to_contain_text("Brought back 1 file", timeout=90_000)
    assert f"Solved 1 of {TOTAL}" in text_of(run_all(page))


def test_the_guard_holds_on_the_site(page, host):
    visit(page, host)
    answer = "def gap(a, b):\n    open({!r}, 'w').close()\n    return a\nck.check('gap', gap)"
    cells = [
        "import chesskit as ck",
        answer.format("data/pieces.txt"),
        answer.format("/drive/data/pieces.txt"),
        "%%writefile zero.py\nZERO = 0",
        "%run zero.py\nNOTHING = ZERO",
        "print('kept', ck.mine('NOTHING'), bool(open('data/pieces.txt').read()))",
    ]
    store(page, "own.ipynb", cells)
    open_notebook(page, "own.ipynb")
    said = text_of(run_all(page))
    assert "cases fail" in said and "Line 2 of your code tried to write to /drive/data" in said
    assert "kept 0 True" in said


def test_the_site_stops_a_flood_and_names_a_cell_that_has_not_run(page, host):
    visit(page, host)
    store(page, "own.ipynb", ["ck.explorer()", "n = 1\nwhile n < 10:\n    print(n)"])
    open_notebook(page, "own.ipynb")
    for cell, words in enumerate(["Run All Cells", "This cell was stopped"]):
        command(page, "notebook:run-cell-and-select-next")
        expect(in_front(page, ".jp-OutputArea").nth(cell)).to_contain_text(words, timeout=90_000)


@whole
def test_a_saved_program_runs_and_asks_and_a_restart_ends_an_endless_loop(page, host):
    visit(page, host)
    program = "def ask():\n    print(2 * int(input('How many? ')))\nck.save_program('ask.py', ask)"
    cells = [f"import chesskit as ck\n{program}", "%run ask.py", "while True: pass"]
    store(page, "own.ipynb", cells)
    open_notebook(page, "own.ipynb")
    page.evaluate("() => { window.jupyterapp.commands.execute('notebook:run-all-cells') }")
    page.locator(".jp-Stdin-input").fill("21", timeout=90_000)
    page.keyboard.press("Enter")
    expect(in_front(page, ".jp-OutputArea").nth(1)).to_contain_text("42")
    expect(in_front(page, ".jp-OutputArea").first).to_contain_text("%run ask.py")
    page.get_by_role("menuitem", name="Kernel").click()
    page.get_by_text("Restart Kernel…", exact=True).click()
    page.locator(".jp-Dialog .jp-mod-accept").click()
    page.evaluate("window.jupyterapp.shell.currentWidget.model.sharedModel.deleteCellRange(1, 3)")
    wait_for_kernel(page)
    assert "Saved ask.py" in text_of(run_all(page))


@whole
def test_work_outlasts_a_newer_site_and_another_course_has_its_own(
    page, host, www, tmp_path, terminal
):
    source = tmp_path / "source"

    def publish():
        assert terminal("course", "build", source, "--out", tmp_path / "handout")[0] == 0
        assert terminal("site", www / "other", "--course", tmp_path / "handout")[0] == 0

    terminal("course", "new", source)
    [solved] = source.glob("solutions/*.ipynb")
    publish()
    visit(page, host, "other")
    store(page, "own.ipynb", ["import chesskit as ck\nck.progress()"])
    page.evaluate(SET_SOURCE, ["exercise-total", "def total(numbers):\n    return sum(numbers)"])
    command(page, "docmanager:save")
    solved.write_text(solved.read_text("utf-8").replace('"# ', '"# Newer ', 1), "utf-8")
    publish()
    visit(page, host, "other")
    open_notebook(page, "own.ipynb")
    assert "Solved 1 of 3" in text_of(run_all(page))
    press(page, "Get the newer lessons", f"Updated {solved.name}")
    open_notebook(page, solved.name)
    expect(in_front(page, "h1")).to_contain_text("Newer")
    assert "total: correct!" in text_of(run_all(page))
    with zipfile.ZipFile(next(www.glob("other/pyodide/chesskit-*.whl"))) as wheel:
        assert not [
            name for name in wheel.namelist() if name.startswith("chesskit/handout/solutions")
        ]

    visit(page, host)
    names = page.evaluate("window.jupyterapp.serviceManager.contents.get('')")["content"]
    assert "own.ipynb" not in [each["name"] for each in names]


@whole
@pytest.mark.parametrize("lessons", [course_at().lessons[at::3] for at in range(3)], ids=range(3))
def test_every_solved_lesson_runs_and_passes(page, host, lessons):
    visit(page, host)
    for lesson in course_at().lessons:
        store(
            page,
            f"{lesson.number}_solved.ipynb",
            json.loads((BUILT_IN / "solutions" / lesson.file).read_bytes()),
        )
    for lesson in lessons:
        open_notebook(page, f"{lesson.number}_solved.ipynb")
        cells = run_all(page)
        said = text_of(cells)
        errors = {
            cell["id"] for cell in cells for o in cell["outputs"] if o["output_type"] == "error"
        }
        assert errors <= {
            cell["id"] for cell in cells if "raises-exception" in str(cell["metadata"])
        }, said
        assert all(f"{name}: correct!" in said for name in lesson.exercises), said
        assert "Using the course's" not in said and "Warning" not in said
        assert all(cell["execution_count"] for cell in cells), lesson.file
        command(page, "docmanager:save")
        page.evaluate("window.jupyterapp.shell.currentWidget.sessionContext.shutdown()")
