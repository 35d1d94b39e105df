"""What a report shows, as plain values."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from chesskit.teaching.checker.judge.records import Clause, Picture

CORRECT = "correct!"  # learners' saved outputs are searched for this, so it must not change
HERE = "here"  # a remark that marks a line and says nothing about it
LARGE, SMALL = 56, 26  # a square's size in pixels, in a picture and in a clause's board


class Note(NamedTuple):
    """The value of one part of a line: `x1 == x2` is filled in as `4 == 2`, and is False."""

    start: int
    end: int
    filled: str
    value: str
    truth: bool | None = None  # only for a condition
    decided: bool = False


class Line(NamedTuple):
    number: int
    text: str
    has_run: bool = True
    notes: Sequence[Note] = ()
    iteration: str = ""  # which iteration of a loop is shown
    remark: str = ""  # what this line decided
    repair: str = ""  # says that changing this line would fix the code


class Listing(NamedTuple):
    """One call of one of the learner's functions."""

    title: str
    lines: Sequence[Line]
    focus: int = 0  # the line to center on if the listing must be shortened


@dataclass(frozen=True)
class Report:
    headline: str
    first: str = ""  # what the learner should fix before anything else
    example: Sequence[str] = ()
    behavior: str = ""
    aside: str = ""
    pictures: Sequence[Picture] = ()
    listings: Sequence[Listing] = ()
    clauses_title: str = ""
    clauses: Sequence[Clause] = ()
    hints: Sequence[str] = ()
    more_help: str = ""  # how to ask for a hint; only the plain-text report shows this
    footnote: str = ""
    stepper: Callable[[], str] | None = None  # makes the HTML of the failing call, step by step


def shortened(listings: Sequence[Listing], rows: int) -> list[Listing]:
    """Cut the listings down to about this many rows.

    First lines and marked lines always stay. Then come the lines that ran, the nearest first.
    """
    ranked = []
    for index, (_, lines, focus) in enumerate(listings):
        marked = [line.number for line in lines if line.remark or line.repair] or [focus]
        for line in lines:
            distance = min(abs(line.number - number) for number in marked)
            is_needed = line is lines[0] or not distance
            ranked.append((not is_needed, not line.has_run, distance, index, line))
    kept = set()
    for is_spare, *_, index, line in sorted(ranked, key=lambda entry: entry[:4]):
        below = max((bool(note.filled) + bool(note.value) for note in line.notes), default=0)
        rows -= 1 + below + bool(line.remark or line.repair) + len(line.text) // 70
        if rows >= 0 or not is_spare:
            kept.add((index, line.number))
    return [
        listing._replace(lines=[line for line in listing.lines if (index, line.number) in kept])
        for index, listing in enumerate(listings)
    ]
