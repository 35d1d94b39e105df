"""A first visit to the course's website, in a browser that has nothing stored."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page

from tools.bench.in_python import process
from tools.bench.measure import Comparison, medians
from tools.browser import chromium, command, wait_for_kernel
from tools.site import Host, open_notebook, run_first_cell, serving, store

RELEASE = "898801c"
READING_MS = 12_000  # a learner takes far longer over the first lesson
HAS_A_KERNEL = "!!window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
HAS_A_BOARD = "!!window.jupyterapp.shell.currentWidget.node.querySelector('[data-square=e3]')"


def build_the_release(folder: Path) -> None:
    """Its source comes from this clone's history, and runs on the libraries that are installed."""
    (source := folder / "source").mkdir()
    archive = subprocess.run(["git", "archive", RELEASE], check=True, capture_output=True).stdout
    subprocess.run(["tar", "-x"], input=archive, cwd=source, check=True)
    words = [sys.executable, "-m", "chesskit", "site", str(folder / "release")]
    subprocess.run(words, cwd=source, check=True, stdout=subprocess.DEVNULL)


def live_board(page: Page, started: float) -> float:
    page.wait_for_function(HAS_A_BOARD, timeout=180_000)
    return (time.perf_counter() - started) * 1000


def visit(browser: Browser, link: str) -> tuple[float, float]:
    """The time from the link to a live board, and from opening the next lesson to its first.

    The release ignores a cell that is run before its notebook has a kernel, so both wait for that.
    """
    with browser.new_context() as context:
        page, started = context.new_page(), time.perf_counter()
        page.goto(link)
        page.wait_for_function(HAS_A_KERNEL, timeout=180_000)
        run_first_cell(page)
        first = live_board(page, started)
        page.wait_for_timeout(READING_MS)
        started = time.perf_counter()
        command(page, "docmanager:open", path="01_king.ipynb")
        page.wait_for_function(HAS_A_KERNEL)
        page.evaluate("() => { window.jupyterapp.commands.execute('notebook:run-all-cells') }")
        return first, live_board(page, started)


def side_by_side(folder: Path, setting: str, megabits: float, rounds: int) -> Iterator[Comparison]:
    with serving(folder, megabits) as host, chromium() as browser:
        sites = [f"{host.url}/{name}/" for name in ("course", "release")]
        times = [[visit(browser, link) for link in sites] for _ in range(rounds)]
    for step, work in enumerate(["link to live board", "next lesson to live board"]):
        ours, theirs = (median(each[site][step] for each in times) for site in (0, 1))
        yield Comparison(f"site, {work}{setting}", "version 0.1", ours, theirs, 0.5)


def progress(browser: Browser, host: Host) -> float:
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{host.url}/course/")
        wait_for_kernel(page)
        store(page, "progress.ipynb", ["import chesskit as ck\nck.progress()"])
        open_notebook(page, "progress.ipynb")
        page.wait_for_timeout(1500)
        started = time.perf_counter()
        command(page, "notebook:run-all-cells")
        page.wait_for_selector(".chesskit-progress", timeout=60_000)
        return (time.perf_counter() - started) * 1000


def comparisons(folder: Path) -> Iterator[Comparison]:
    process(sys.executable, "-m", "chesskit", "site", folder / "course")()
    build_the_release(folder)
    with serving(folder) as host, chromium() as browser:
        times = medians({"blank": partial(progress, browser, host)}, rounds=2)
        yield Comparison("site, a first visit: MB, not ms", "28 MB", host.megabytes(), 28, 1)
        yield Comparison("site, `progress`, a blank course", "3 s", times["blank"], 3000, 1)
    yield from side_by_side(folder, "", megabits=0, rounds=3)
    yield from side_by_side(folder, ", at 10 Mbit/s", megabits=10, rounds=1)
    # Chromium's own throttle slows only the page, and not the worker in which Python runs.
    if hasattr(os, "sched_setaffinity"):
        cores = os.sched_getaffinity(0)
        os.sched_setaffinity(0, {min(cores)})
        yield from side_by_side(folder, ", on one core", megabits=0, rounds=3)
        os.sched_setaffinity(0, cores)
