"""The report, the stepper and the predictions in real JupyterLab, and grading's pages alone."""

from playwright.sync_api import expect

from tests.support.browser import button, click, says

ROOK = "def rook(x1, y1, x2, y2):\n    same_file = x1 == x2\n    return same_file or y1 == y2\n"


def pictures_are_drawn(place):
    pictures = place.locator("img:visible")
    expect(pictures.first).to_be_visible()
    assert pictures.evaluate_all("(all) => all.every((one) => one.naturalWidth > 0)")


def step_to_the_end(stepper, ending):
    expect(stepper).to_contain_text("step 1 of 3")
    button(stepper, "Forward ▶").click()
    expect(stepper.locator(".ck-now")).to_contain_text("return same_file")
    button(stepper, "Forward ▶").press("ArrowRight")
    expect(stepper).to_contain_text("step 3 of 3")
    expect(stepper.locator(".ck-event")).to_contain_text(ending)


def test_the_report_and_the_stepper(run, page):
    run(f"{ROOK}ck.check('rook', rook)", "ck.trace(rook, 4, 4, 5, 7)")
    report, trace = (page.locator(".jp-OutputArea").nth(index) for index in (0, 1))
    expect(report).to_contain_text("64 of 4,096 cases fail")
    pictures_are_drawn(report)
    report.get_by_text("Step through this call").click()
    step_to_the_end(report.locator("chesskit-stepper"), "rook returns True")
    report.get_by_text("Hint 1").click()
    expect(report.get_by_text("Hint 1").locator("+ p")).to_be_visible()
    step_to_the_end(trace.locator("chesskit-stepper"), "rook returns False")
    expect(trace.locator(".ck-grid > div")).to_have_count(64)


def test_predictions(run):
    choice = f"{ROOK}ck.predict(rook, 4, 4, 4, 7, choices=[True, False])"
    squares, value = run("ck.predict('knight a1')", choice)
    click(squares, "b3", "c3")
    button(squares, "Lock in my answer").click()
    says(squares, "Not quite. The answer has 2 squares.")
    value.get_by_label("True").check()
    button(value, "Lock in my answer").click()
    says(value, "Right!")
    step_to_the_end(value.locator("chesskit-stepper"), "rook returns True")


def test_the_pages_of_a_marked_class_need_no_server(terminal, tmp_path, page):
    (tmp_path / "class").mkdir()
    (tmp_path / "class/ada.py").write_text(ROOK, encoding="utf-8")
    terminal("grade", tmp_path / "class", "--exercises", "rook", "--out", tmp_path / "out")
    page.goto((tmp_path / "out/class.html").as_uri())
    page.get_by_role("link", name="ada").first.click()
    expect(page.locator("body")).to_contain_text("same_file = x1 == x2")
    page.get_by_role("link", name="what the student sees").click()
    expect(page.locator(".ck-report")).to_contain_text("64 of 4,096 cases fail")
    pictures_are_drawn(page)
