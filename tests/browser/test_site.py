"""The course's website, below a path, with other hosts cut off.

CHESSKIT_WHOLE_SITE=1 adds every solved lesson, which takes about ten minutes.
"""

import gzip
import json
import os
import shutil
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from chesskit.cli.main import main
from chesskit.teaching.workspace.folder import BUILT_IN, course_at
from tests.support.browser import button, click, download_work, says
from tests.support.grading import rows_of
from tools.browser import command, wait_for_kernel
from tools.site import open_notebook, run_all, run_first_cell, serving, store

pytest.importorskip("jupyterlite_core", reason="it comes with the extra site")
pytestmark = pytest.mark.skipif(not shutil.which("npm"), reason="npm is not on PATH")
whole = pytest.mark.skipif(not os.environ.get("CHESSKIT_WHOLE_SITE"), reason="it takes long")
TOTAL = sum(len(lesson.marked) for lesson in course_at().lessons)
# What Chromium held after a learner had solved gap on that release's site, served at /course/.
THIRD_RELEASE = Path(__file__).parents[1] / "support/third_release_browser.json.gz"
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


def kinds_of_files(page):
    files = page.evaluate("window.jupyterapp.serviceManager.contents.get('')")["content"]
    return {each["name"]: each["type"] for each in files}


def notice(page):
    return page.locator(".chesskit-notices")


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
    assert 10 < host.megabytes() < 22
    expect(page.get_by_alt_text("choose Run > Run All Cells").first).to_be_hidden()
    command(page, "docmanager:save")

    open_notebook(page, "02_sliders.ipynb")
    page.evaluate(SET_SOURCE, ["exercise-gap", f"{GAP}\n\n\nwhile True:\n    pass"])
    page.evaluate("() => { window.jupyterapp.commands.execute('notebook:run-all-cells') }")
    expect(in_front(page, ".jp-InputPrompt").filter(has_text="*").first).to_be_visible()
    command(page, "docmanager:save")

    visit(page, host)
    expect(in_front(page, "h1")).to_contain_text("Lesson 2")
    open_notebook(page, "00_start_here.ipynb")
    expect(page.get_by_alt_text("choose Run > Run All Cells").first).to_be_visible()
    expect(page.get_by_text("Loading widget").first).to_be_hidden()
    assert f"Solved 1 of {TOTAL}" in text_of(run_all(page))
    download_work(page, in_front(page, ".chesskit-work"), tmp_path / "class/ann.zip")
    expect(in_front(page, ".chesskit-work")).to_contain_text("You last downloaded your work on")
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
    assert kinds_of_files(page)["02_sliders.ipynb"] == "notebook"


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


def test_a_cell_that_is_run_while_python_starts_waits_for_it(page, host):
    held = []
    page.context.route("**/libraries.zip*", lambda route: held.append(route))
    page.goto(f"{host.url}/course/")
    expect(notice(page)).to_contain_text("Python is starting", timeout=60_000)
    run_first_cell(page)
    for route in held:
        route.continue_()
    page.context.unroute_all()
    expect(page.locator("[data-square=e3]")).to_be_visible(timeout=90_000)
    expect(notice(page)).to_be_empty()


def test_an_answer_outlasts_a_reload_right_after_it_is_run(page, host):
    visit(page, host)
    open_notebook(page, "02_sliders.ipynb")
    page.evaluate(SET_SOURCE, ["exercise-gap", f"import chesskit as ck\n{GAP}\nck.check(gap)"])
    in_front(page, ".cm-content").filter(has_text="ck.check(gap)").click()
    page.keyboard.press("Shift+Enter")
    expect(page.get_by_text("gap: correct!")).to_be_attached(timeout=60_000)
    visit(page, host)
    expect(in_front(page, ".jp-mod-active .cm-content")).to_contain_text("return abs(a - b)")
    expect(in_front(page, ".jp-Cell.jp-mod-active")).to_be_in_viewport()


def test_interrupt_offers_the_restart_that_ends_a_loop_or_a_question(page, host):
    visit(page, host)
    program = "def ask():\n    print(2 * int(input('How many? ')))\nck.save_program('ask.py', ask)"
    cells = [f"import chesskit as ck\n{program}\nck.progress()", "%run ask.py", "input()"]
    store(page, "own.ipynb", cells)
    open_notebook(page, "own.ipynb")
    page.evaluate("() => { window.jupyterapp.commands.execute('notebook:run-all-cells') }")
    page.locator(".jp-Stdin-input").fill("21", timeout=90_000)
    page.keyboard.press("Enter")
    expect(in_front(page, ".jp-OutputArea").nth(1)).to_contain_text("42")
    expect(in_front(page, ".jp-OutputArea").nth(2).locator(".jp-Stdin-input")).to_be_visible()

    def interrupt():
        in_front(page, "[data-command='notebook:interrupt-kernel']").click()
        button(notice(page), "Restart Python").click()
        expect(notice(page)).to_contain_text("Python has restarted", timeout=60_000)
        wait_for_kernel(page)

    interrupt()
    expect(page.locator(".jp-Stdin-input")).to_have_count(0)
    press(page, "Download my work", "choose Run > Run All Cells")
    page.evaluate("window.jupyterapp.shell.currentWidget.model.sharedModel.deleteCell(1)")
    last = page.evaluate("window.jupyterapp.shell.currentWidget.model.cells.get(1).id")
    page.evaluate(SET_SOURCE, [last, "print('looping')\nwhile True: pass"])
    page.evaluate("() => { window.jupyterapp.commands.execute('notebook:run-all-cells') }")
    expect(in_front(page, ".jp-OutputArea").nth(1)).to_contain_text("looping", timeout=60_000)
    interrupt()
    page.evaluate(SET_SOURCE, [last, "6 * 7"])
    assert "42" in text_of(run_all(page))


@pytest.mark.usefixtures("chromium_only")
def test_a_phone_shows_the_lesson_and_works_by_touch(browser, host):
    phone = {"viewport": {"width": 390, "height": 760}, "has_touch": True}
    with browser.new_context(**phone) as context:
        visit(page := context.new_page(), host)
        assert page.locator(".jp-Notebook").bounding_box()["width"] > 370
        page.locator(".jp-CodeCell .cm-content").first.tap()
        button(page, "▶ Run").tap()
        page.locator("[data-square=e3]").tap(timeout=90_000)
        says(page, "can NOT move")
        button(page, "▶ Run").tap()  # this must not run the board's cell again
        says(page, "can NOT move")
        button(page, "Lessons").tap()
        page.get_by_text("01_king.ipynb").first.tap()
        expect(in_front(page, "h1")).to_contain_text("Lesson 1")
        expect(page.locator(".jp-DirListing")).to_be_hidden()


@pytest.mark.usefixtures("chromium_only")
def test_work_from_the_third_release_opens_and_another_course_has_none_of_it(browser, host, www):
    stored = gzip.decompress(THIRD_RELEASE.read_bytes()).decode().replace("HOST", host.url)
    shutil.copytree(www / "course", www / "twin", copy_function=os.link)
    with browser.new_context(storage_state={"origins": [json.loads(stored)]}) as context:
        ours, twins = context.new_page(), context.new_page()
        visit(ours, host)
        visit(twins, host, "twin")
        assert "notes.txt" in kinds_of_files(ours) and "notes.txt" not in kinds_of_files(twins)
        store(twins, "own.ipynb", ["import chesskit as ck\nck.progress()"])
        for page, solved in [(ours, 1), (twins, 0)]:
            open_notebook(page, "own.ipynb")
            assert f"Solved {solved} of {TOTAL}" in text_of(run_all(page))
        press(ours, "Get the newer lessons", "Updated 02_sliders.ipynb")
        open_notebook(ours, "02_sliders.ipynb")
        assert "gap: correct!" in text_of(run_all(ours))
        visit(twins, host, "twin")
        expect(in_front(twins, "h1")).to_contain_text("Start here")


def test_without_a_service_worker_the_page_says_what_will_not_work(page, host):
    page.add_init_script("delete Navigator.prototype.serviceWorker")
    visit(page, host)
    expect(notice(page)).to_contain_text("can't reach your notebooks")
    said = text_of(run_all(page))
    assert "rook: 904 of" in said and "can't reach your notebooks" in said


def test_the_licenses_are_linked(page, host):
    visit(page, host)
    with page.expect_popup() as popup:
        page.get_by_role("link", name="Licenses").click()
    for name in [
        "Pyodide",
        "CPython",
        "ipython",
        "DejaVu Sans",
        "jupyterlite-core",
        "@jupyterlab/",
    ]:
        entry = popup.value.locator("details", has=popup.value.locator("summary", has_text=name))
        assert len(entry.first.text_content()) > len(name) + 20


@whole
def test_work_outlasts_a_newer_site(page, host, www, tmp_path, terminal):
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
    with gzip.open(next(www.glob("other/python/libraries.zip*"))) as content:
        names = zipfile.ZipFile(content).namelist()
    assert not [name for name in names if name.startswith("chesskit/handout/solutions")]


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
