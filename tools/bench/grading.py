"""chesskit grade beside nbgrader, and beside itself on a class ten times the size.

nbgrader is not a dependency. Install it, with chesskit, in any environment, and put that
environment's `bin` on PATH.
"""

import json
import random
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

from chesskit.teaching.programs.check import check_program
from chesskit.teaching.workspace.folder import BUILT_IN
from tools.bench.measure import Comparison

LESSON = "02_sliders.ipynb"
CLASS, FOR_NBGRADER = 120, 6
# The right answer first. None hangs: that would only measure nbgrader's timeout.
BODIES = {
    "gap": ["abs(a - b)", "a - b", "abs(a) - abs(b)"],
    "rook": ["(x1 == x2) != (y1 == y2)", "x1 == x2 or y1 == y2", "x1 == x2 and y1 != y2"],
    "bishop": [
        "gap(x1, x2) == gap(y1, y2) != 0",
        "gap(x1, x2) == gap(y1, y2)",
        "x2 - x1 == y2 - y1",
    ],
    "queen": [
        "rook(x1, y1, x2, y2) or bishop(x1, y1, x2, y2)",
        "rook(x1, y1, x2, y2) and bishop(x1, y1, x2, y2)",
        "rook(x1, y1, x2, y2) or bishop(x1, x2, y1, y2)",
    ],
}
PROGRAMS = Path(__file__).parents[2] / "tests/support/programs"
FAULTS = {
    "validate": {"along) == 1": "along) <= 2", "along == 2": "along == 3", "1 <= number": "number"},
    "capture": {
        "                break": "",
        "len(black) < 16": "True",
        " or words[1] in black": "",
    },
    "play": {"far == 1": "far < 3", "right) == 2": "right) in (2, 3)", "0 <= c2 < 8": "c2 < 8"},
}


def comparisons(folder: Path, size: int = CLASS) -> Iterator[Comparison]:
    yield from _programs(folder)
    small_ms, small_mb = _grade(folder / "small", size)
    if nbgrader := shutil.which("nbgrader"):
        peer_ms = _nbgrader_ms_each(folder / "nbgrader", nbgrader)
        yield Comparison(f"Grade a notebook, of {size}", "nbgrader", small_ms / size, peer_ms, 0.1)
    else:
        print("Skipped grading beside nbgrader, which is not on PATH.", file=sys.stderr)
    large_ms, large_mb = _grade(folder / "large", 10 * size)
    work = f"Grade {10 * size:,} notebooks"
    yield Comparison(work, f"{size} notebooks", large_ms, small_ms, 12)
    yield Comparison(f"{work}: peak MB, not ms", f"{size} notebooks", large_mb, small_mb, 1.2)


def _programs(folder: Path) -> Iterator[Comparison]:
    for job, faults in FAULTS.items():
        source, times = (PROGRAMS / f"{job}.py").read_text(encoding="utf-8"), []
        for changes in ({}, faults):
            for old, new in changes.items():
                source = source.replace(old, new)
            (folder / "main.py").write_text(source, encoding="utf-8")
            started, result = time.perf_counter(), check_program(job, folder / "main.py")
            times.append((time.perf_counter() - started) * 1000)
            if bool(result) == bool(changes) or "Not tested" in str(result):
                sys.exit(f"The benchmark's {job} program got another verdict:\n{result}")
        yield Comparison(f"`check {job}`, with three faults", "a right one", times[1], times[0], 2)


def hand_in(number: int) -> bytes:
    """One answer in eight is wrong, and no two students have the same source to be explained."""
    notebook = json.loads((BUILT_IN / LESSON).read_bytes())
    chance = random.Random(number)
    for cell in notebook["cells"]:
        kind, _, name = cell["id"].partition("-")
        if kind == "exercise" and name in BODIES:
            [body] = chance.choices(BODIES[name], [14, 1, 1])
            cell["source"] = f"{cell['source'][0]}    # student {number}\n    return {body}"
    return json.dumps(notebook).encode()


def _grade(folder: Path, size: int) -> tuple[float, float]:
    """The time of the whole command, and the peak memory of all its processes together."""
    (folder / "in").mkdir(parents=True)
    for number in range(size):
        (folder / "in" / f"student{number}.ipynb").write_bytes(hand_in(number))
    words = ["grade", str(folder / "in"), "--lesson", "02", "--out", str(folder / "out")]
    started, peak = time.perf_counter(), 0
    command = psutil.Popen([sys.executable, "-m", "chesskit", *words], stdout=subprocess.DEVNULL)
    while command.poll() is None:
        with suppress(psutil.Error):
            family = [command, *command.children(recursive=True)]
            peak = max(peak, sum(process.memory_info().rss for process in family))
        time.sleep(0.1)
    if command.returncode:
        sys.exit("chesskit grade failed.")
    return (time.perf_counter() - started) * 1000, peak / 2**20


def _nbgrader_ms_each(course: Path, nbgrader: str) -> float:
    """Its start-up is left out, since a large class would spread that thin."""

    def run(*words: str) -> float:
        started = time.perf_counter()
        subprocess.run([nbgrader, *words, "lesson"], cwd=course, check=True, capture_output=True)
        return (time.perf_counter() - started) * 1000

    def put(place: str, content: bytes) -> None:
        (course / place / "lesson").mkdir(parents=True)
        (course / place / "lesson" / LESSON).write_bytes(content)

    put("source", (BUILT_IN / "solutions" / LESSON).read_bytes())
    run("generate_assignment")
    for number in range(FOR_NBGRADER):
        put(f"submitted/student{number}", hand_in(number))
    with_work = run("autograde")
    return (with_work - run("autograde")) / FOR_NBGRADER  # the second run finds nothing to do
