"""A learner's first minutes in real JupyterLab, on a machine that is not set up for us."""

import json
import sys
from random import Random

import pytest
from playwright.sync_api import expect

from chesskit.cli.main import main
from chesskit.teaching.workspace.folder import course_at
from chesskit.teaching.workspace.work_zip import pack
from tests.support.browser import download_work
from tests.support.notebooks import edit
from tools.browser import command, running_lab, wait_for_kernel

# Not on PATH, and behind a user's own kernel that can't start. The "browser" writes down its URL.
START = """
import os, sys, webbrowser
from chesskit.cli.main import main

class Browser:
    def open(self, url, new):
        open("opened.txt", "w").write(url)

webbrowser.get = lambda name: Browser()
os.environ.update(PATH=os.defpath, JUPYTER_PREFER_ENV_PATH="0", SHELL="/bin/sh")
main(["lab", *(word for word in sys.argv[1:] if word != "--no-browser")])
"""


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    kernel = home / "jupyter_data_dir/kernels/python3/kernel.json"
    kernel.parent.mkdir(parents=True)
    kernel.write_text(json.dumps({"argv": ["gone"], "display_name": "Old", "language": "python"}))
    with running_lab(home, [sys.executable, "-c", START]) as running:
        yield running


@pytest.fixture
def page(browser, lab):
    page = browser.new_page(viewport={"width": 1300, "height": 1500})
    yield page
    page.close()
    lab.stop_kernels()


def test_the_first_page_is_quiet_and_survives_a_reload(lab, page):
    url = (lab.folder.parent / "opened.txt").read_text()
    assert url.startswith("file:") and lab.token not in url
    page.goto(url)
    page.wait_for_url("**/00_start_here.ipynb*")
    wait_for_kernel(page)
    assert page.locator(".jp-OutputArea-output").count() == 0
    command(page, "notebook:run-cell")  # the title
    while not page.evaluate("jupyterapp.shell.currentWidget.content.activeCell.outputArea != null"):
        command(page, "notebook:run-cell-and-select-next")
    command(page, "notebook:run-cell")
    panel = page.locator(".chesskit-panel").first
    panel.locator("[data-square=a1]").click()
    expect(panel).to_contain_text("move to A, 1")
    assert page.get_by_text("Jupyter news").count() == 0
    command(page, "docmanager:save")
    page.reload()
    panel.locator("[data-square=a2]").click()
    expect(panel).to_contain_text("move to A, 2")
    assert "not trusted" not in (lab.folder.parent / "lab.log").read_text()


def test_progress_leads_to_a_lesson_that_is_reset_only_once_it_is_closed(lab, page):
    lesson = lab.folder / "00a_numbers.ipynb"
    edit(lesson, {"title": "# My notes"})
    lab.write("own.ipynb", ["import chesskit as ck\nck.progress()", "!chesskit lessons --reset 0a"])
    lab.open(page, "own.ipynb")
    command(page, "notebook:run-cell-and-select-next")
    page.locator(".chesskit-progress").get_by_text("in lesson 0a").click()
    expect(page.locator(".jp-Cell.jp-mod-active:visible")).to_contain_text("Exercise 1")
    wait_for_kernel(page)
    command(page, "docmanager:save")
    for outcome in ("00a_numbers.ipynb is open in Jupyter", "00a_numbers.ipynb is a fresh copy"):
        assert "My notes" in lesson.read_text(encoding="utf-8")
        command(page, "docmanager:open", path="own.ipynb")
        command(page, "notebook:run-all-cells")
        expect(page.get_by_text(outcome)).to_be_visible(timeout=60_000)
        command(page, "docmanager:open", path="00a_numbers.ipynb")
        wait_for_kernel(page)
        command(page, "application:close")
    assert "My notes" not in lesson.read_text(encoding="utf-8")


@pytest.mark.skipif(sys.platform == "win32", reason="it types to a POSIX shell")
@pytest.mark.parametrize("launcher", [{}, {"cwd": ""}], ids=["the menu", "the launcher"])
def test_a_saved_program_runs_in_a_new_terminal(lab, page, launcher):
    save = 'import chesskit as ck\nck.save_program("capture.py", ck.mine("capture_program"))'
    lab.write("saves.ipynb", [save])
    lab.open(page, "saves.ipynb")
    command(page, "notebook:run-all-cells")
    expect(page.get_by_text("run: python3 capture.py")).to_be_visible(timeout=60_000)
    command(page, "terminal:create-new", **launcher)
    page.locator(".xterm:visible").click()
    page.evaluate("""() => {
        window.shown = "";
        const terminal = window.jupyterapp.shell.currentWidget.content.session;
        terminal.messageReceived.connect((_, message) => (window.shown += message.content));
    }""")
    for line, reply in [
        ("python3 capture.py", "White piece"),
        ("rook a1\npawn a4\ndone", "pawn at a4"),
        ("chesskit progress", "Next: squares_in"),
    ]:
        page.keyboard.type(f"{line}\n")
        page.wait_for_function("(text) => window.shown.includes(text)", arg=reply)


def test_an_open_lesson_is_seen_through_a_symlink(lab, page, tmp_path, terminal, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(lab.folder.parent / "jupyter_data_dir"))
    terminal("lessons", tmp_path)
    (lab.folder / "linked").symlink_to(tmp_path)
    lab.open(page, "linked/03_knight.ipynb")
    for folder in (tmp_path, lab.folder / "linked"):
        status, _, complaint = terminal("lessons", folder, "--reset", "03")
        assert status == 1 and "is open in Jupyter" in complaint


def test_work_is_downloaded_and_brought_back_without_a_terminal(lab, page, tmp_path):
    notes = lab.folder / "notes.bin"
    notes.write_bytes(content := Random(0).randbytes(1_500_000))  # goes back in several messages
    lab.write("own.ipynb", ["import chesskit as ck\nck.progress()"])
    lab.open(page, "own.ipynb")
    command(page, "notebook:run-all-cells")
    bar = page.locator(".chesskit-work")
    download_work(page, bar, tmp_path / "work.zip")
    notes.unlink()
    bar.locator("input").set_input_files(tmp_path / "work.zip")
    expect(bar).to_contain_text("Brought back 1 file")
    assert notes.read_bytes() == content


def test_work_is_brought_back_into_the_lesson_that_is_open(lab, page, tmp_path):
    main(["lessons", str(tmp_path)])
    edit(tmp_path / "03_knight.ipynb", {"title": "# From the other computer"})
    (tmp_path / "work.zip").write_bytes(pack(course_at(), tmp_path))
    edit(lab.folder / "03_knight.ipynb", {"import": "import chesskit as ck\nck.progress()"})
    lab.open(page, "03_knight.ipynb")
    page.locator(".jp-CodeCell .cm-content").first.click()
    page.keyboard.press("Shift+Enter")
    page.locator(".chesskit-work input").set_input_files(tmp_path / "work.zip", timeout=60_000)
    expect(page.locator("h1:visible")).to_contain_text("From the other computer", timeout=30_000)
    expect(page.locator(".chesskit-work")).to_contain_text("03_knight.ipynb got 1 cell")
    expect(page.locator(".chesskit-work [role=status]")).to_be_in_viewport()
