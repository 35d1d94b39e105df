"""Take the README's pictures in real JupyterLab: python -m tools.screenshots"""

from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect

from tools.browser import chromium, command, running_lab

DOCS = Path(__file__).parent.parent / "docs"
CELLS = {
    "explorer.png": 'import chesskit as ck\n\nck.explorer("queen", start="d1", target="e3")',
    "checker.png": 'ck.check("bishop", lambda x1, y1, x2, y2: x1 != x2 and x2 - x1 == y2 - y1)',
}


def main() -> None:
    with TemporaryDirectory() as home, running_lab(Path(home)) as lab, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 1500}, device_scale_factor=1.5)
        lab.write("pictures.ipynb", list(CELLS.values()))
        lab.open(page, "pictures.ipynb")
        command(page, "notebook:run-all-cells")
        expect(page.locator(".chesskit-headline")).to_contain_text("can NOT")
        page.wait_for_timeout(1000)  # for the tiles to be painted
        for index, name in enumerate(CELLS):
            output = page.locator(".jp-OutputArea").nth(index).locator(".jp-OutputArea-output")
            output.first.screenshot(path=DOCS / name)


if __name__ == "__main__":
    main()
