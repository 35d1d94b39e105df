"""How long the last lesson's solution takes to reply in a panel, in Lab and on the site."""

import statistics
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Page

from tools.bench.in_python import process
from tools.bench.measure import Comparison
from tools.browser import chromium, command, running_lab, wait_for_kernel
from tools.site import open_notebook, serving, store

MIDDLE_GAME = "r2q1rk1/pp2bppp/2n1bn2/3p2B1/3N4/2N3P1/PP2PPBP/R2Q1RK1 w"
MATCH = f"""import random
import chesskit as ck
random.seed(0)
player = ck.mine("clever_player")
ck.game_panel("{MIDDLE_GAME}", white=player, black=player)"""
MOVES = 12
SAYS = "(words) => document.querySelector('.chesskit-headline').textContent.startsWith(words)"


def replies(page: Page, where: str, limit: int) -> Iterator[Comparison]:
    """From the click on Step to the move on the board."""
    command(page, "notebook:run-all-cells")
    step, times = page.get_by_role("button", name="Step", exact=True), []
    step.wait_for(timeout=180_000)
    for count in range(MOVES):
        started = time.perf_counter()
        step.click()
        page.wait_for_function(SAYS, arg=f"{['Black', 'White'][count % 2]} to move")
        times.append((time.perf_counter() - started) * 1000)
    for name, took in [("median", statistics.median(times)), ("slowest", max(times))]:
        work = f"the last lesson's player replies {where}, of {MOVES} the {name}"
        yield Comparison(work, f"{limit} s", took, limit * 1000, 1)


def comparisons(folder: Path) -> Iterator[Comparison]:
    process(sys.executable, "-m", "chesskit", "site", folder / "site")()
    with chromium() as browser:
        with running_lab(folder) as lab:
            lab.write("match.ipynb", [MATCH])
            lab.open(page := browser.new_page(), "match.ipynb")
            yield from replies(page, "in Lab", 1)
        with serving(folder / "site") as host:
            (page := browser.new_page()).goto(host.url)
            wait_for_kernel(page)
            store(page, "match.ipynb", [MATCH])
            open_notebook(page, "match.ipynb")
            yield from replies(page, "on the site", 3)
