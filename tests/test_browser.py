"""Real JupyterLab in Chromium: what the page shows, not what Python believes."""

import io
import os
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from chesskit.drawing import shapes
from tools.browser import CHROMIUM, chromium, command, running_lab, wait_for_kernel

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        give_up = pytest.fail if os.environ.get("CHESSKIT_REQUIRE_BROWSER") else pytest.skip
        give_up("Chromium is not on PATH; install it to run the browser tests.")
    with chromium() as running:
        yield running


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("home")) as running:
        yield running


@pytest.fixture
def page(browser, lab):
    page = browser.new_page(viewport={"width": 1300, "height": 1500})
    yield page
    page.close()
    lab.stop_kernels()


@pytest.fixture
def run(lab, page, request):
    """Run cells in a new notebook; gives its panels."""

    def run_cells(*cells):
        name = f"{request.node.name}.ipynb"
        lab.write(name, [f"import chesskit as ck\n{cell}" for cell in cells])
        lab.open(page, name)
        command(page, "notebook:run-all-cells")
        return [page.locator(".chesskit-panel").nth(index) for index in range(len(cells))]

    return run_cells


def square(panel, name):
    return panel.locator(f"[data-square={name}]")


def click(panel, *names):
    for name in names:
        square(panel, name).click()


def says(panel, text):
    expect(panel.locator(".chesskit-caption")).to_contain_text(text)


def middle_color(panel, name):
    picture = Image.open(io.BytesIO(square(panel, name).screenshot())).convert("RGB")
    return "#{:02x}{:02x}{:02x}".format(
        *picture.getpixel((picture.width // 2, picture.height // 2))
    )


def test_lab_opens_the_first_lesson_with_pictures_and_it_runs(lab, page):
    page.set_viewport_size({"width": 1366, "height": 768})
    page.goto(f"{lab.url}/?token={lab.token}")
    wait_for_kernel(page)
    expect(page.locator(".jp-RenderedImage img").first).to_be_in_viewport(ratio=0.9)
    expect(page.get_by_text("Run this cell to use the panel").first).to_be_hidden()
    page.locator(".jp-CodeCell .cm-content").first.click()
    page.keyboard.press("Shift+Enter")
    says(page, "Queen at D, 1 can move to H, 5")


def test_the_explorer(run, page):
    panel, other = run("ck.explorer()", "ck.explorer()")
    for label, value, sentence in [
        ("Piece", "pawn", "Pawn at D, 1 can NOT move to H, 5"),
        ("Start", "e2", "Reachable (2): e3, e4."),
        ("Target", "e4", "Pawn at E, 2 can move to E, 4"),
        ("Color", "black", "never backward"),
    ]:
        panel.get_by_label(label).select_option(value)
        says(panel, sentence)
    expect(square(panel, "e2")).to_have_accessible_name("e2, black pawn, selected")
    assert [middle_color(panel, name) for name in ("e1", "a1")] == [shapes.GREEN, shapes.DARK]
    click(panel, "e1")
    expect(panel.get_by_label("Target")).to_have_value("e1")
    for key in ["ArrowUp", "Enter", "ArrowUp", "ArrowRight", "Space"]:
        page.keyboard.press(key)
    expect(panel.get_by_label("Start")).to_have_value("f3")
    expect(panel.locator(".chesskit-board [tabindex='0']")).to_have_count(1)
    square(panel, "f3").drag_to(square(panel, "b7"))
    says(panel, "Pawn at B, 7 can NOT move to E, 1")
    says(other, "Queen at D, 1 can move to H, 5")


def test_keys_never_reach_labs_cell_commands(run, page):
    panel, _ = run("ck.explorer()", "1")
    # This is where Notebook 7 listens, which is earlier than JupyterLab does.
    page.evaluate(
        "seen = new Set(); document.addEventListener('keydown', e => seen.add(e.key), true)"
    )
    for place in (panel.get_by_label("Target"), square(panel, "a5")):
        place.click()
        page.keyboard.press("Escape")
        place.focus()
        for key in ["d", "d", "a", "b", "x", "m", "Shift+M"]:
            page.keyboard.press(key)
    click(panel, "d8")
    says(panel, "can move to D, 8")
    expect(page.locator(".jp-CodeCell")).to_have_count(2)
    expect(page.locator(".jp-Cell")).to_have_count(2)
    assert page.evaluate("[...seen]") == ["Escape"]


def test_a_burst_of_clicks_ends_in_the_right_state(run):
    [panel] = run("ck.game_panel()")
    moves = "e2 e4 e7 e5 f1 c4 b8 c6 d1 h5 g8 f6 h5 f7"
    panel.locator(".chesskit-board").evaluate(
        "(board, names) => names.forEach((n) => board.querySelector(`[data-square=${n}]`).click())",
        ["a2", "b2"] * 40 + moves.split(),
    )
    says(panel, "Checkmate: White wins.Moves: 1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#")
    expect(panel.get_by_label("From")).to_have_value("")


def test_the_game_panel(run):
    [panel] = run("ck.game_panel(rules=ck.SIMPLE)")
    panel.get_by_label("First").select_option("black")
    panel.get_by_label("From").select_option("e7")
    panel.get_by_label("To", exact=True).select_option("e5")
    says(panel, "Simple Chess differs")
    click(panel, "e6")
    says(panel, "Moves: 1... e6")
    panel.get_by_role("button", name="Flip").click()
    panel.get_by_role("button", name="Undo").click()
    says(panel, "Black to move.")
    assert square(panel, "a1").bounding_box()["y"] < square(panel, "a8").bounding_box()["y"]
    panel.get_by_label("Rules").select_option("Standard chess")
    panel.get_by_placeholder("Paste a FEN").fill("<b>$x$/8/8/8/8/8/8/8")
    panel.get_by_role("button", name="Load").click()
    says(panel, "<b>$x$")
    panel.get_by_placeholder("Paste a FEN").fill("4k3/P7/8/8/8/8/8/4K3 w")
    panel.get_by_placeholder("Paste a FEN").press("Enter")
    expect(square(panel, "a7")).to_have_accessible_name("a7, white pawn")
    click(panel, "a7", "a8")
    panel.get_by_role("button", name="Rook", exact=True).click()
    says(panel, "1. a8=R+")


def test_the_capture_and_star_panels(run):
    panel, stars = run("ck.capture_panel()", "ck.star_panel('rook', 'a1', ['a8'])")
    panel.get_by_label("White", exact=True).select_option("rook")
    click(panel, "d6", "d8")
    says(panel, "The pawn at d8 is safe.")
    click(panel, "d6")
    panel.get_by_role("button", name="Remove", exact=True).click()
    says(panel, "can capture: pawn at d8")
    click(stars, "a8")
    says(stars, "That is par!")


def test_the_validate_panel(run):
    [panel] = run("ck.validate_panel('data/pieces.txt')")
    panel.get_by_label("Target").select_option("h1")
    panel.get_by_role("cell", name="Rook at H, 8 can move to H, 1").click()
    expect(square(panel, "h8")).to_have_accessible_name(re.compile("black rook"))
    panel.get_by_label("Or paste").fill("<script>$x$</script>, white, a, 1")
    panel.get_by_role("button", name="Read pasted text").click()
    says(panel, '"<script>$x$</script>" is not a piece')
    for rows, sentence in [(1_000_000, "larger than the limit"), (40_000, "40,000 of 40,000")]:
        upload = {"name": "a.txt", "mimeType": "text/plain", "buffer": b"Rook,white,a,1\n" * rows}
        panel.locator("input[type=file]").set_input_files(upload)
        says(panel, sentence)
    panel.get_by_role("button", name="Next page").click()
    expect(panel).to_contain_text("11 to 20 of 40,000")


def test_panels_fit_a_narrow_window(run, page):
    page.set_viewport_size({"width": 420, "height": 3000})
    panels = run("ck.explorer()", "ck.game_panel()", "ck.validate_panel('data/pieces.txt')")
    command(page, "application:toggle-left-area")
    for panel in panels:
        expect(square(panel, "h1")).to_be_visible()
        assert panel.evaluate("(node) => node.scrollWidth <= node.clientWidth")
        assert square(panel, "h1").bounding_box()["width"] > 24


def test_names_stay_text_and_bad_input_has_no_traceback(run, page):
    piece = "ck.invent('<i>$x$ or $y$', leaps=[(1, 3)])"
    run(f"ck.can_move({piece}, 'a1', 'b4')", f"ck.explorer({piece})", "ck.can_move('nite', 1, 2)")
    outputs = page.locator(".jp-OutputArea")
    expect(outputs.nth(2)).to_have_text(re.compile('^InputError: "nite" is not a piece'))
    for index in (0, 1):
        expect(outputs.nth(index)).to_contain_text("The <i>$x$ or $y$ jumps")
    expect(outputs.nth(0).locator("img")).to_have_count(1)
    expect(page.locator("mjx-container")).to_have_count(0)


def test_the_kernel_survives_exit_and_an_endless_loop(run, page):
    loop = "def rook(a, b, c, d):\n    while True:\n        print(a)\nck.check('rook', rook)"
    run("ck.check('rook', lambda a, b, c, d: exit())", loop, "ck.explorer()")
    expect(page.locator(".jp-OutputArea").nth(0)).to_contain_text("calls exit()")
    expect(page.locator(".jp-OutputArea").nth(1)).to_contain_text("endless loop")
    panel = page.locator(".chesskit-panel")
    click(panel, "a1")
    says(panel, "can move to A, 1")


def test_rerun_reload_restart_and_reopen(run, page, lab):
    def still_works(name):
        click(panel, name)
        says(panel, f"move to {name[0].upper()}, {name[1]}")
        expect(page.locator(".chesskit-board")).to_have_count(1)
        expect(page.get_by_text("Run this cell to use the panel")).to_be_hidden()

    def run_again():
        command(page, "notebook:run-all-cells")
        says(panel, "move to H, 5")

    [panel] = run("ck.explorer()")
    still_works("a1")
    run_again()
    still_works("a2")
    command(page, "docmanager:save")
    page.reload()
    says(panel, "move to A, 2")
    still_works("a3")
    page.evaluate("window.jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    wait_for_kernel(page)
    click(panel, "a4")
    says(panel, "run this cell again")
    run_again()
    still_works("a5")
    command(page, "docmanager:save")
    page.goto("about:blank")
    lab.stop_kernels()
    lab.open(page, "test_rerun_reload_restart_and_reopen.ipynb")
    expect(page.get_by_text("Run this cell to use the panel")).to_be_visible()
    expect(page.get_by_text("model not found")).to_be_hidden()
    run_again()
    still_works("a6")
