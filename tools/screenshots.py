"""Take the README's pictures in real JupyterLab: python -m tools.screenshots"""

from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect

from tools.browser import chromium, command, running_lab

DOCS = Path(__file__).parent.parent / "docs"
CELLS = {
    "explorer.png": 'import chesskit as ck\n\nck.explorer("queen", start="d1", target="e3")',
    "checker.png": """def queen(x1, y1, x2, y2):
    if x1 == x2 and y1 == y2:
        return False
    return abs(x1 - x2) == abs(y1 - y2) or x1 == x2 or y1 - y2

ck.check("queen", queen)""",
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
