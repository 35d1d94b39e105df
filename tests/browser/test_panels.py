"""Real JupyterLab in Chromium: what the page shows, not what Python believes."""

import io
import re
import time

import pytest
from PIL import Image
from playwright.sync_api import expect

from chesskit.drawing import tiles
from tests.support.browser import button, click, says, square
from tools.browser import DELAY, command, wait_for_kernel


def paste(box, text):
    box.fill(text[:-1])
    box.press_sequentially(text[-1])  # Firefox reports no change for what a script alone put in


def middle_color(panel, name):
    picture = Image.open(io.BytesIO(square(panel, name).screenshot())).convert("RGB")
    return "#{:02x}{:02x}{:02x}".format(
        *picture.getpixel((picture.width // 2, picture.height // 2))
    )


def test_lab_opens_the_first_lesson_unrun_and_it_runs(lab, page):
    page.set_viewport_size({"width": 1366, "height": 768})
    page.goto(f"{lab.url}/?token={lab.token}")
    wait_for_kernel(page)
    expect(page.locator(".jp-CodeCell").first).to_be_in_viewport(ratio=1)
    expect(page.locator(".jp-OutputArea-child")).to_have_count(0)
    page.locator(".jp-CodeCell .cm-content").first.click()
    page.keyboard.press("Shift+Enter")
    says(page, "Queen at D, 1 can move to H, 5")


def test_a_prediction_shows_why_only_after_it_is_locked_in(run):
    choice = "def double(x): return 2 * x\nck.predict(double, 4, choices=[6, 8])"
    squares, value = run('ck.predict("knight a1")', choice)
    click(squares, "b3")
    says(squares, "Your answer (1): b3.")
    squares.get_by_text("Lock in my answer").click()
    says(squares, "Missed, marked with a question mark (1): c2.")
    expect(value.locator(".chesskit-board")).to_be_hidden()
    expect(value.get_by_text("Forward")).to_have_count(0)
    value.get_by_label("6", exact=True).check()
    value.get_by_text("Lock in my answer").click()
    says(value, "Not quite. double(4) gives 8.")
    value.get_by_text("Forward").click()
    expect(value).to_contain_text("double returns 8")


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
    assert [middle_color(panel, name) for name in ("e1", "a1")] == [tiles.GREEN, tiles.DARK]
    click(panel, "e1")
    expect(panel.get_by_label("Target")).to_have_value("e1")
    for key in ["ArrowUp", "Enter", "ArrowUp", "ArrowRight", "Space"]:
        page.keyboard.press(key)
    expect(panel.get_by_label("Start")).to_have_value("f3")
    expect(panel.locator(".chesskit-board [tabindex='0']")).to_have_count(1)
    square(panel, "f3").drag_to(square(panel, "b7"))
    says(panel, "Pawn at B, 7 can NOT move to E, 1")
    says(other, "Queen at D, 1 can move to H, 5")


# anywidget loads a script from a blob, and gives up on it after 2 s.
SLOW_SCRIPTS = """{
    const make = URL.createObjectURL;
    URL.createObjectURL = (blob) => blob.type !== "text/javascript" ? make(blob) : make(new Blob(
        [blob, ";await new Promise((done) => setTimeout(done, 3000))"], { type: blob.type }));
}"""


def test_boards_come_alive_however_late_their_scripts_load(run, page):
    page.add_init_script(SLOW_SCRIPTS)
    explorer, file = run("ck.explorer()", "ck.validate_panel('data/pieces.txt')")
    holds(explorer, "d1", "white queen")
    click(explorer, "a4")
    expect(explorer.get_by_label("Target")).to_have_value("a4")
    explorer.get_by_label("Piece").select_option("rook")
    says(explorer, "Rook at D, 1 can NOT move to A, 4")
    file.get_by_label("Target").select_option("h1")
    expect(file.get_by_role("cell", name="Rook at H, 8 can move to H, 1")).to_be_visible()


def test_buttons_act_on_the_latest_values_over_a_slow_link(run, page):
    game, playground = run("ck.game_panel()", "ck.playground()")
    button(playground, "Invent a piece").click()
    says(playground, "that the dragon should reach")
    click(playground, "e7")
    page.evaluate(DELAY, 400)
    playground.get_by_label("Name").fill("")
    playground.get_by_label("Name").press_sequentially("unicorn")
    button(playground, "Add to the tray").click()
    expect(button(playground, "white unicorn")).to_be_visible()
    game.get_by_label("From").select_option("e2")
    game.get_by_label("To", exact=True).select_option("e2")
    for _ in range(2):
        game.get_by_label("To", exact=True).press("ArrowDown")
    button(game, "Move").click()
    assert "1. e4 *" in copied(page, game, "Copy PGN")
    click(game, "e7", "e5")
    assert "1. e4 e5 *" in copied(page, game, "Copy PGN")


def test_a_drag_foretells_what_the_drop_does(run, page):
    captures, explorer = run("ck.capture_panel('rook d4', ['queen d2'])", "ck.explorer()")
    drag_through(page, square(captures, "d2"), square(captures, "d1"), drop=False)
    expect(captures.locator(".chesskit-hint")).to_have_text("A queen on d1 could be captured.")
    page.mouse.up()
    says(captures, "can capture: queen at d1")
    square(captures, "d1").press("Delete")
    says(captures, "Add at least one black piece")
    click(captures, "d7")
    says(captures, "can capture: pawn at d7")
    drag_through(page, square(captures, "d7"), captures.get_by_label("White", exact=True))
    says(captures, "Add at least one black piece")
    drag_through(page, square(explorer, "d1"), square(explorer, "e3"), drop=False)
    says(explorer, "where the queen should start")
    expect(explorer.locator(".chesskit-hint")).to_have_text("")
    page.mouse.up()
    says(explorer, "Queen at E, 3")


def test_the_keyboard_is_on_the_board_after_a_promotion(run):
    [panel] = run("ck.game_panel('4k3/P7/8/8/8/8/8/4K3 w')")
    for name in ("a7", "a8"):
        square(panel, name).press("Enter")
    button(panel, "Rook").press("Enter")
    says(panel, "1. a8=R+")
    expect(square(panel, "a8")).to_be_focused()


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
    paste(panel.get_by_placeholder("Paste a FEN"), "<b>$x$/8/8/8/8/8/8/8")
    button(panel, "Load").click()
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
    paste(panel.get_by_label("Or paste"), "<script>$x$</script>, white, a, 1")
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
        expect(page.get_by_alt_text("choose Run > Run All Cells")).to_be_hidden()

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
    says(panel, "Run > Run All Cells")
    assert "lost its Python" in panel.evaluate("(p) => getComputedStyle(p, '::before').content")
    run_again()
    still_works("a5")
    command(page, "docmanager:save")
    page.goto("about:blank")
    lab.stop_kernels()
    lab.open(page, "test_rerun_reload_restart_and_reopen.ipynb")
    expect(page.get_by_alt_text("choose Run > Run All Cells")).to_be_visible()
    expect(page.get_by_text("model not found")).to_be_hidden()
    run_again()
    still_works("a6")


def holds(panel, name, words):
    expect(square(panel, name)).to_have_accessible_name(re.compile(words))


def copied(page, panel, label):
    if page.context.browser.browser_type.name == "chromium":
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    button(panel, label).click()
    expect(panel.locator("[data-result=Copied]").filter(has_text=label)).to_be_visible()
    return page.evaluate("navigator.clipboard.readText()")


def drag_through(page, *places, drop=True):
    for count, place in enumerate(places):
        box = place.bounding_box()
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=2)
        if count == 0:
            page.mouse.down()
    if drop:
        page.mouse.up()


def test_the_playground(run, page):
    [panel] = run("ck.playground()")
    outside = panel.get_by_label("Attacks")
    drag_through(page, button(panel, "white rook"), square(panel, "b2"))
    says(panel, "The white rook on b2")
    drag_through(page, square(panel, "b2"), outside, square(panel, "a1"))
    says(panel, "The white rook on a1")
    button(panel, "black pawn").press("Enter")
    square(panel, "a5").press("Enter")
    says(panel, "The black pawn on a5")
    click(panel, "a1", "a7")
    says(panel, "can't jump over the pawn on a5")
    page.keyboard.press("Escape")
    says(panel, "Click any piece")
    panel.get_by_label("Attacks").select_option("Black's")
    holds(panel, "b4", "attacked by Black")
    drag_through(page, square(panel, "a1"), outside)
    expect(panel.locator("code")).to_contain_text("8/8/8/p7/8/8/8/8")

    button(panel, "Invent a piece").click()
    paste(panel.get_by_label("Name"), "camel")
    says(panel, "the camel should reach")
    click(panel, "e7")
    expect(panel.locator("code")).to_have_text('camel = ck.invent("camel", leaps=[(1, 3)])')
    button(panel, "Add to the tray").click()
    expect(button(panel, "black camel")).to_be_visible()
    click(panel, "b2")
    holds(panel, "a5", "reachable")
    says(panel, "The white camel on b2")
    assert copied(page, panel, "Copy Python").endswith('1C6/8 w - - 0 1", invented=[camel])')
    button(panel, "Play from here").click()
    says(panel, "White to move")
    click(panel, "b2", "a5")
    says(panel, "Moves: 1. Cxa5")
    button(panel, "Back to the playground").click()
    holds(panel, "b2", "white camel")


def test_verdicts_show_while_the_kernel_is_busy(run, page, lab):
    flag = lab.folder / "busy"
    wait = (
        "import os, time\nopen('busy', 'w').close()\nwhile os.path.exists('busy'): time.sleep(.1)"
    )
    explorer, game, _ = run("ck.explorer()", "p = ck.game_panel(); p.start.value = 'f1'; p", "1")
    says(game, "Reachable (0)")
    kernel = "window.jupyterapp.shell.currentWidget.sessionContext.session.kernel"
    page.evaluate(f"(code) => void {kernel}.requestExecute({{code}})", wait)
    for _ in range(200):
        if not flag.exists():
            time.sleep(0.1)
    square(game, "c4").hover()
    expect(game.locator(".chesskit-hint")).to_contain_text("can't jump over the pawn on e2")
    click(game, "g1")
    says(game, "Reachable (2): f3, h3.")
    explorer.get_by_label("Target").select_option("e3")
    says(explorer, "Queen at D, 1 can NOT move to E, 3")
    click(explorer, "d8")
    says(explorer, "Queen at D, 1 can move to D, 8")
    holds(explorer, "e3", "^e3$")
    expect(explorer.get_by_label("Target")).to_have_value("e3")  # Python has heard nothing yet
    flag.unlink()
    expect(explorer.get_by_label("Target")).to_have_value("d8")
    says(explorer, "Queen at D, 1 can move to D, 8")


def test_a_game_goes_in_and_out(run, page):
    [panel] = run("ck.game_panel(rules=ck.SIMPLE)")
    box = panel.get_by_placeholder("Paste a FEN")
    paste(box, '[Event "Club"]\n\n1. a3 ; slow\na6 ' + "Nf3 Nf6 Ng1 Ng8 " * 60 + "h3 *")
    click(panel, "e2")
    says(panel, "Reachable (1)")
    expect(panel.locator(".chesskit-caption")).not_to_contain_text("Moves")
    button(panel, "Load").click()
    says(panel, "122. h3")
    moves = panel.locator(".chesskit-long")
    outer, inner = moves.bounding_box(), moves.locator("div").bounding_box()
    assert inner["height"] > outer["height"]
    assert inner["y"] + inner["height"] == pytest.approx(outer["y"] + outer["height"], abs=1)
    assert copied(page, panel, "Copy FEN").startswith("rnbqkbnr/1ppppppp/p7/")
    if page.context.browser.browser_type.name == "chromium":  # Playwright sees none in Firefox
        with page.expect_download() as download:
            button(panel, "Download PGN").click()
        assert download.value.path().read_text(encoding="utf-8").endswith("122. h3 *\n\n")
    box.click(button="right")
    expect(page.locator(".lm-Menu")).to_have_count(0)


def test_a_game_by_ones_own_rules(run):
    rule = "def is_legal(board, color, r1, c1, r2, c2):\n    return c1 == c2 and r2 < r1\n"
    [panel] = run(f"{rule}ck.game_panel(compare=is_legal)")
    click(panel, "e2", "e5")
    says(panel, "Your function is wrong about e2 to e5")
    holds(panel, "e5", "wrongly allowed")
    expect(panel.locator(".chesskit-code")).to_contain_text("c1 == c2")


def test_the_keys_that_run_a_cell_cost_a_panel_nothing(run, page):
    guess = "ck.predict(abs, -1, choices=[1, -1])"
    run("ck.playground()", guess, "ck.validate_panel('data/pieces.txt')")
    cells, prompts = page.locator(".jp-Cell"), page.locator(".jp-InputPrompt")
    playground, choice, file = (cells.nth(index) for index in range(3))

    def goes_on_to(index):
        for key in ("Control+Enter", "Alt+Enter", "Shift+Enter"):
            page.keyboard.press(key)
        expect(cells.nth(index)).to_be_focused()
        expect(cells.nth(index)).to_have_class(re.compile("jp-mod-active"))
        expect(prompts).to_have_text(["[1]:", "[2]:", "[3]:"])

    says(file, "can move")
    button(playground, "Full board").click()
    goes_on_to(1)
    for part in ("[data-square=e2]", "select", ".chesskit-headline", ".widget-label"):
        playground.locator(part).first.click()
        for _ in range(2):
            page.keyboard.press("Escape")
        goes_on_to(1)
    button(playground, "Play from here").click()
    says(playground, "White to move")
    goes_on_to(1)
    click(playground, "e2", "e4")
    playground.get_by_placeholder("Paste a FEN").click()
    goes_on_to(1)
    says(playground, "Moves: 1. e4")
    choice.get_by_label("1", exact=True).check()
    button(choice, "Lock in my answer").click()
    says(choice, "Right!")
    goes_on_to(2)
    file.get_by_role("cell", name="black").first.click()
    for count in (4, 5):  # after the last cell, Jupyter adds one
        page.keyboard.press("Shift+Enter")
        expect(cells).to_have_count(count)
    expect(prompts.nth(2)).to_have_text("[3]:")
    click(playground, "e7")
    playground.locator(".cm-content").click()
    page.keyboard.press("Shift+Enter")
    says(playground, "Drag a piece onto the board")


@pytest.mark.usefixtures("chromium_only")
def test_a_double_click_never_lands_on_what_replaces_its_button(run, page):
    [panel] = run("ck.playground(['rook a1', 'black king h8'])")

    def double_click(name, said):
        """So slowly that the panel has changed in between."""
        button(panel, name).click()
        says(panel, said)
        page.evaluate("landed = []")
        page.mouse.down(click_count=2)
        page.mouse.up(click_count=2)
        assert page.evaluate("landed") == []

    click(panel, "a1")
    page.evaluate("landed = []; document.addEventListener('click', () => landed.push(1), true)")
    button(panel, "Invent a piece").click()
    double_click("Back", "The white rook on a1")
    double_click("Play from here", "White to move")
    click(panel, "a1", "a2")
    button(panel, "New game").click()
    double_click("Previous game", "Moves: 1. Ra2")
    button(panel, "Undo").dblclick()  # a button that stays takes both clicks
    says(panel, "nothing to undo")


def test_a_program_replies_and_a_match_plays_until_it_is_paused(run):
    player = "def last(game):\n    return game.legal_moves()[-1]\n"
    against, match = run(
        f"{player}ck.game_panel(black=last)", "ck.game_panel(white=last, black=last)"
    )
    click(against, "e2", "e4")
    says(against, "Moves: 1. e4 h6")
    button(match, "Play").click()
    says(match, "3. ")
    button(match, "Pause").click()
    expect(button(match, "Play")).to_be_enabled()
    paused = match.locator(".chesskit-notes").inner_text()
    time.sleep(1.2)
    assert match.locator(".chesskit-notes").inner_text() == paused


def test_clicks_while_a_program_thinks_make_no_move(run):
    slow = "def slow(game):\n    for _ in range(8_000_000):\n        pass\n    return 'a6'\n"
    [panel] = run(f"{slow}ck.game_panel(black=slow)")
    click(panel, "e2", "e4")
    says(panel, "slow is thinking")
    click(panel, "d2", "d4")
    says(panel, "slow played a6")
    click(panel, "g1")
    says(panel, "Reachable (3)")
    expect(panel.locator(".chesskit-caption")).not_to_contain_text("d4")
