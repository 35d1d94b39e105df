"""chesskit progress, as a whole command, on a blank course and on a solved one."""

import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from chesskit.teaching.workspace.folder import BUILT_IN
from chesskit.teaching.workspace.memory import CACHE
from tools.bench.in_python import process
from tools.bench.measure import Comparison, medians, timed


def comparisons(folder: Path) -> Iterator[Comparison]:
    blank, solved = folder / "blank", folder / "solved"
    process(sys.executable, "-m", "chesskit", "lessons", blank)()
    shutil.copytree(BUILT_IN / "solutions", solved)
    command = sys.executable, "-m", "chesskit", "progress"

    def afresh(course: Path) -> None:
        (course / CACHE).unlink(missing_ok=True)
        process(*command, course)()

    measures = {
        "a blank course": timed(lambda: afresh(blank)),
        "a solved course": timed(lambda: afresh(solved)),
        "a solved course, unchanged": timed(process(*command, solved)),
    }
    times = medians(measures, rounds=3)
    for (work, time), seconds in zip(times.items(), (1, 15, 1), strict=True):
        yield Comparison(f"`progress`, {work}", f"{seconds} s", time, 1000 * seconds, 1)
