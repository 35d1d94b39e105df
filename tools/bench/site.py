"""A first visit to the course's website, in a browser that has nothing stored."""

import json
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from playwright.sync_api import Browser

from tools.bench.in_python import process
from tools.bench.measure import Comparison, medians
from tools.browser import chromium, command, wait_for_kernel
from tools.site import Host, notebook_of, run_first_cell, serving

NOTEBOOKS = {
    "dropdown.ipynb": ["import ipywidgets\nipywidgets.Dropdown(options=['a', 'b'])"],
    "progress.ipynb": ["import chesskit as ck\nck.progress()"],
}
LINK = "course/lab/index.html?path="


def add_notebooks(site: Path) -> None:
    listing = site / "api/contents/all.json"
    folder = json.loads(listing.read_bytes())
    lesson = next(each for each in folder["content"] if each["type"] == "notebook")
    for name, cells in NOTEBOOKS.items():
        (site / "files" / name).write_text(json.dumps(notebook_of(cells)), encoding="utf-8")
        folder["content"].append(lesson | {"name": name, "path": name})
    listing.write_text(json.dumps(folder), encoding="utf-8")


def link_to(browser: Browser, link: str, awaited: str) -> float:
    with browser.new_context() as context:
        page, started = context.new_page(), time.perf_counter()
        page.goto(link)
        run_first_cell(page)
        page.wait_for_selector(f".jp-OutputArea {awaited}", timeout=180_000)
        return (time.perf_counter() - started) * 1000


def progress(browser: Browser, host: Host) -> float:
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{host.url}/{LINK}progress.ipynb")
        wait_for_kernel(page)
        page.wait_for_timeout(1500)
        started = time.perf_counter()
        command(page, "notebook:run-all-cells")
        page.wait_for_selector(".chesskit-progress", timeout=60_000)
        return (time.perf_counter() - started) * 1000


def comparisons(folder: Path) -> Iterator[Comparison]:
    process(sys.executable, "-m", "chesskit", "site", folder / "course")()
    add_notebooks(folder / "course")
    with serving(folder) as host, chromium() as browser:
        explorer = partial(link_to, browser, f"{host.url}/course/", "[data-square=e3]")
        dropdown = partial(link_to, browser, f"{host.url}/{LINK}dropdown.ipynb", "select")
        explorer()
        yield Comparison("site, a first visit: MB, not ms", "30 MB", host.megabytes(), 30, 1)
        times = medians({"explorer": explorer, "dropdown": dropdown}, rounds=5)
        work = "site, link to live explorer"
        yield Comparison(work, "one dropdown", times["explorer"], times["dropdown"], 1.3)
        times = medians({"blank": partial(progress, browser, host)}, rounds=3)
        yield Comparison("site, `progress`, a blank course", "3 s", times["blank"], 3000, 1)
