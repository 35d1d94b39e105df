import os
import re

import pytest
from playwright.sync_api import expect

from tools.browser import CHROMIUM, chromium, command, firefox, running_lab

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    path_of_firefox = os.environ.get("CHESSKIT_FIREFOX")  # set by make platforms
    if not (CHROMIUM or path_of_firefox):
        give_up = pytest.fail if os.environ.get("CHESSKIT_REQUIRE_BROWSER") else pytest.skip
        give_up("Chromium is not on PATH; install it to run the browser tests.")
    with firefox(path_of_firefox) if path_of_firefox else chromium() as running:
        yield running


@pytest.fixture
def chromium_only(browser):
    if browser.browser_type.name != "chromium":
        pytest.skip("in Firefox, Playwright can't tap, set a click's count or restore storage")


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("home")) as running:
        yield running


@pytest.fixture
def page(browser, lab):
    page = browser.new_page(viewport={"width": 1300, "height": 1500})
    errors = []
    page.on("pageerror", lambda error: errors.append(error.stack or ""))
    yield page
    page.close()
    lab.stop_kernels()
    # Our scripts are loaded as blobs, and a stack's second line says where its error arose.
    assert [stack for stack in errors if re.match(r".*\n.*blob:", stack)] == []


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
