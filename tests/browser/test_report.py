"""The checker and the stepper in real JupyterLab, where cells, kernels and themes matter."""

import pytest
from playwright.sync_api import expect

from tools.browser import command, running_lab

SLOW = 120_000
CELLS = [
    "import time\nimport chesskit as ck\nfrom IPython.display import display",
    # Two blank lines on top, which IPython leaves out of its own line numbers.
    "\n\ndef queen(x1, y1, x2, y2):\n    if x1 == x2 and y1 == y2:\n        return False\n"
    "    if abs(x1 - x2) == abs(y1 - y2):\n        return True\n"
    "    if x1 == x2 or y1 - y2:\n        return True\n    return False",
    'ck.check("queen", queen)',
    "def rook(x1, y1, x2, y2):\n    display(ck.Diagram())\n    time.sleep(100)\n"
    '    return (x1 == x2) != (y1 == y2)\nck.check("rook", rook)',
    'def gap(a, b):\n    return abs(a - b)\nck.check("gap", gap)',
    "def gap(a, b)\n    return a - b",
    'ck.check("gap", gap)',
]


@pytest.fixture(scope="module")
def notebook(browser, tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("home")) as lab:
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        lab.write("reports.ipynb", CELLS)
        lab.open(page, "reports.ipynb")
        for _ in CELLS:
            command(page, "notebook:run-cell-and-select-next")
        expect(page.locator(".ck-report")).to_have_count(4, timeout=SLOW)
        yield page, lab


def output(page, cell):
    return page.locator(".jp-OutputArea").nth(cell)


def test_the_report_fits_one_screen_with_the_board_beside_the_code(notebook):
    page, _ = notebook
    report = output(page, 2).locator(".ck-report")
    code, board = (report.locator(part).first.bounding_box() for part in (".ck-code", "img"))
    room = page.locator(".jp-WindowedPanel-outer").bounding_box()["height"]
    assert report.bounding_box()["height"] < room and board["x"] >= code["x"] + code["width"]
    expect(report.locator(".ck-marked .ck-number")).to_have_text("8")
    expect(report.locator(".ck-decided code")).to_have_text("y1 - y2")


def test_display_and_sleep_are_captured(notebook):
    expect(output(notebook[0], 3).locator(".jp-OutputArea-child")).to_have_count(1)
    expect(output(notebook[0], 3)).to_contain_text("rook: correct!")


def test_a_cell_with_a_syntax_error_is_not_judged_by_its_last_version(notebook):
    expect(output(notebook[0], 4)).to_contain_text("gap: correct!")
    expect(output(notebook[0], 6)).to_contain_text("newest gap did not run")


def test_hints_and_the_stepper_need_no_kernel(notebook):
    page, lab = notebook
    lab.stop_kernels()
    report = output(page, 2)
    report.get_by_text("Hint 1").click()
    expect(report.get_by_text("Hint 2")).to_be_visible()
    expect(report.get_by_text("Last hint")).to_be_hidden()
    report.get_by_text("Step through this call").click()
    report.get_by_role("button", name="Forward").click()
    for key in ["ArrowRight", "ArrowRight", "ArrowLeft", "d", "d"]:
        page.keyboard.press(key)
    expect(report.locator(".ck-now")).to_contain_text("if x1 == x2 or y1 - y2:")
    expect(report.locator("[title=b3]")).to_contain_text("x2,y2")


def test_a_report_in_the_lab_harms_no_file(lab, page, run):
    pieces = lab.folder / "data/pieces.txt"
    before = pieces.read_bytes()
    answer = "def read_file(path):\n    open({!r}, 'w')\nck.check('read_file', read_file)"
    run(answer.format("data/pieces.txt"), answer.format(str(pieces)), "ck.progress()")
    expect(page.locator(".ck-report").first).to_contain_text("Step through this call")
    expect(page.locator(".ck-report").nth(1)).to_contain_text("Line 3 of your code tried to write")
    assert pieces.read_bytes() == before
