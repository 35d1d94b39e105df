"""The comparisons in real JupyterLab. Times are taken inside the page, up to the next frame."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from playwright.sync_api import Page

from tools.bench.measure import Comparison, medians
from tools.browser import DELAY, Lab, chromium, command, running_lab

SQUARES = ["b1", "g1", "e2", "d2", "a2"]
DROPDOWN = f"import ipywidgets as w\nsquare = w.Dropdown(description='Start', options={SQUARES})\n"
ON_CHANGE = """
def show(change, out=out):
    name = change["new"]
    out.value = {}
square.observe(show, "value")
show({{"new": "b1"}})
w.VBox([square, out])"""
SVG = "chess.svg.board(chess.Board(), squares=[chess.parse_square(name)], size=400)"
INTERACT = """
@w.interact(name=square)
def show(name):
    pyplot_board({(ord(name[0]) - 97, int(name[1]) - 1): "\\u2655"})
    plt.show()"""
PYPLOT = Path(__file__).with_name("pyplot_board.py").read_text()
RECIPES = {
    "explorer": "import chesskit as ck\nck.explorer()",
    "game panel": "import chesskit as ck\nck.game_panel()",
    "a text label": f"{DROPDOWN}out = w.Label(){ON_CHANGE.format('name')}",
    "python-chess SVG": f"import chess.svg\n{DROPDOWN}out = w.HTML(){ON_CHANGE.format(SVG)}",
    "`interact` and pyplot": f"{PYPLOT}\n{DROPDOWN}{INTERACT}",
}
# Starts something, waits until `look` sees a new picture or text, then waits for the next frame.
STOPWATCH = """async ([index, squares, label]) => {
    const cell = document.querySelectorAll(".jp-Notebook .jp-CodeCell")[index];
    const picture = ".chesskit-board, .jp-RenderedImage img, .widget-html svg, div.widget-label";
    const look = () => cell.querySelector(".jp-OutputArea").querySelector(picture)?.outerHTML;
    cell.scrollIntoView();
    // Let earlier work settle, and don't start in step with the screen's frames.
    await new Promise((done) => setTimeout(done, 120 + Math.random() * 17));
    const labels = [...cell.querySelectorAll("label")];
    const select = labels.find((each) => new RegExp(label).test(each.textContent))?.control;
    const before = look();
    const changed = new Promise((done, fail) => {
        setTimeout(() => fail(new Error(`Cell ${index + 1} showed nothing new in 30 s.`)), 30_000);
        const observer = new MutationObserver(() => {
            if (![undefined, before].includes(look())) done(observer.disconnect());
        });
        observer.observe(cell, { subtree: true, childList: true, attributes: true });
    });
    const started = performance.now();
    if (squares) {
        // The one after the present choice, since choosing the same again would change nothing.
        const at = squares.indexOf(select.selectedOptions[0]?.text);
        const square = squares[(at + 1) % squares.length];
        select.selectedIndex = [...select.options].findIndex((option) => option.text === square);
        select.dispatchEvent(new Event("change", { bubbles: true }));
    } else {
        window.jupyterapp.commands.execute("notebook:run-cell");
    }
    await changed;
    await cell.querySelector(".jp-RenderedImage img")?.decode();
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - started;
}"""
DELAY_MS = 100


def changing(page: Page, index: int, label: str = "Start|From") -> Callable[[], float]:
    return lambda: float(page.evaluate(STOPWATCH, [index, SQUARES[1:], label]))


def with_delay(page: Page) -> Iterator[Comparison]:
    page.evaluate(DELAY, DELAY_MS)
    label = list(RECIPES).index("a text label")
    measures = {"explorer": changing(page, 0, "Target"), "game panel": changing(page, 1, "^To")}
    times = medians(measures | {"label": changing(page, label)}, rounds=50)
    for panel in measures:
        work = f"target to verdict with {DELAY_MS} ms of delay, {panel}"
        yield Comparison(work, "a text label", times[panel], times["label"], 0.3)


def first_board(lab: Lab, page: Page, recipe: str) -> float:
    page.goto("about:blank")
    lab.stop_kernels()
    lab.write("first.ipynb", [RECIPES[recipe]])
    lab.open(page, "first.ipynb")
    page.wait_for_timeout(1500)
    return float(page.evaluate(STOPWATCH, [0, None]))


def comparisons(folder: Path) -> Iterator[Comparison]:
    interact = "`interact` and pyplot"
    with running_lab(folder) as lab, chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 900})
        lab.write("changes.ipynb", list(RECIPES.values()))
        lab.open(page, "changes.ipynb")
        command(page, "notebook:run-all-cells")
        page.wait_for_selector(".jp-RenderedImage img")
        times = medians({name: changing(page, n) for n, name in enumerate(RECIPES)}, rounds=100)
        for panel in ("explorer", "game panel"):
            for peer, most in [("a text label", 1.25), ("python-chess SVG", 1), (interact, 0.2)]:
                yield Comparison(
                    f"dropdown to picture, {panel}", peer, times[panel], times[peer], most
                )
        yield from with_delay(page)
        starts = {name: partial(first_board, lab, page, name) for name in ("explorer", interact)}
        times = medians(starts, rounds=7)
        yield Comparison("cell to first board", interact, times["explorer"], times[interact], 1)
