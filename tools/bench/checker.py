"""The checker: how long it takes, and how often it finds the line of a slip."""

import gc
import statistics
import sys
import tomllib
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from time import perf_counter

import chesskit as ck
from chesskit.teaching.checker.report.result import Result
from chesskit.teaching.workspace.folder import course_at
from tools.bench.measure import Comparison, timed
from tools.slips import Slip, drawn_at_random, solved

WRONG_ANSWERS = 300
ENDLESS = [
    "while x1 != x2:\n        x1 += 1",
    "path = []\n    while True:\n        path.append((x1, y1))",
    "while True:\n        try:\n            while True:\n                print(x1)\n"
    "        except:\n            pass",
]


def full_report(slip: Slip) -> tuple[Result, float]:
    function, started = slip.function(), perf_counter()
    result = ck.check(slip.exercise, function)
    result._repr_mimebundle_()
    return result, (perf_counter() - started) * 1000


def comparisons(folder: Path) -> Iterator[Comparison]:
    full_report(Slip("rook", "def rook(a, b, c, d): return a == c\n", 1))  # loads the libraries
    names = course_at().names
    right = {name: timed(partial(ck.check, name, solved(name)))() for name in names}
    slowest = max(right, key=right.__getitem__)
    yield Comparison(f"`check`, the slowest solution (`{slowest}`)", "1 s", right[slowest], 1000, 1)

    # A learner's kernel holds the cases of one lesson. Here all are loaded, and a sweep of them
    # by the garbage collector would be charged to whichever report it fell in.
    gc.freeze()
    loops = [Slip("rook", f"def rook(x1, y1, x2, y2):\n    {body}\n", 2) for body in ENDLESS]
    longest = max(full_report(loop)[1] for loop in loops)
    yield Comparison("report on an endless loop, the slowest of 3", "1 s", longest, 1000, 1)

    times, blamed, fixed = [], 0, 0
    for slip in drawn_at_random(seed=0, shortest=5):
        result, time = full_report(slip)
        if not result:
            times.append(time)
            place = result.blame
            line = slip.source.split("\n")[slip.line - 1].strip()
            blamed += place is not None and (place.line, place.text) == (slip.line, line)
            fixed += result.fix is not None
        if len(times) == WRONG_ANSWERS:
            break
    work = f"report on a wrong answer, of {WRONG_ANSWERS}"
    yield Comparison(f"{work} the median", "0.5 s", statistics.median(times), 500, 1)
    yield Comparison(f"{work} the slowest", "1 s", max(times), 1000, 1)
    print(f"Of those, {blamed} were blamed on their line and {fixed} fixed.", file=sys.stderr)
    yield from _beginners_answers()


def _beginners_answers() -> Iterator[Comparison]:
    text = Path(__file__).with_name("wrong_answers.toml").read_text(encoding="utf-8")
    times, lengths, blamed = [], [], 0
    for answer in tomllib.loads(text)["answer"]:
        result, time = full_report(Slip(answer["exercise"], answer["code"], 0))
        times.append(time)
        lengths.append(len(str(result).splitlines()))
        blamed += result.blame is not None and result.blame.line in answer["faulty_lines"]
    work = f"report on a beginner's answer, of {len(times)} the slowest"
    yield Comparison(work, "1 s", max(times), 1000, 1)
    length = statistics.median(lengths)
    print(f"Of those, {blamed} were blamed rightly. Median: {length} lines.", file=sys.stderr)
