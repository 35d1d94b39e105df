"""The marks as points: grades.csv, and the cells that an instructor has filled in it."""

import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from chesskit.files import keep_older, overwrite
from chesskit.teaching.grading.hand_ins import Submission
from chesskit.teaching.grading.marks import Job
from chesskit.teaching.grading.rubric import Rubric
from chesskit.teaching.grading.tables import as_csv, as_number, number_in, read_text, table_in
from chesskit.wording import InputError, quote

FILE = "grades.csv"
OPEN_CELLS = ".open-cells.json"  # those that the last run left to the instructor


@dataclass
class Entry:
    """One student's row. With no job, they handed nothing in."""

    submission: Submission
    page: str  # the name of their feedback page
    job: Job | None
    cells: dict[str, str]  # empty where there is no mark yet
    flags: list[str]

    @property
    def points(self) -> float:
        return sum(number_in(cell) or 0 for cell in self.cells.values())

    @property
    def is_whole(self) -> bool:
        return None not in map(number_in, self.cells.values())


def _key(student: str, id: str) -> str:
    return id or student.removeprefix("'")


class Gradebook:
    def __init__(self, folder: Path, rubric: Rubric) -> None:
        self.folder, self.rubric = folder, rubric
        self.entries: list[Entry] = []
        self._open: list[tuple[str, str]] = []
        self._earlier: dict[str, dict[str, str]] = {}
        self._were_open: set[tuple[str, ...]] | None = None  # unknown, after an older release
        if (folder / FILE).is_file():
            with suppress(InputError):  # it is kept, under another name
                table = table_in(read_text(folder / FILE), lambda row: "student" in row)
                header, *rows = table or [[]]
                for row in (dict(zip(header, row, strict=False)) for row in rows):
                    self._earlier[_key(row["student"], row.get("id", "").strip())] = row
            with suppress(OSError, ValueError, TypeError):
                self._were_open = set(map(tuple, json.loads((folder / OPEN_CELLS).read_bytes())))

    def enter(self, submission: Submission, page: str, job: Job | None) -> Entry:
        """What the instructor filled in where we gave no mark stays, whatever we find now."""
        key = _key(submission.student, submission.known_id)
        known_as = key if key in self._earlier else _key(submission.student, "")
        earlier = self._earlier.pop(known_as, {})
        cells, flags = {}, submission.flags + (job.all_flags if job else [])
        for name, points, is_by_hand in self.rubric.rows:
            status = job.mark_for(name).status if job and not is_by_hand else "unclear"
            ours = "" if status == "unclear" else as_number(points * (status == "passed"))
            was_open = not ours if self._were_open is None else (known_as, name) in self._were_open
            theirs = earlier.get(name, "").strip() if was_open or is_by_hand else ""
            cells[name], number = theirs or ours, number_in(theirs)
            if theirs or not ours:
                self._open.append((key, name))
            if theirs and (number is None or not 0 <= number <= points):
                flags.append(f"{name}: {quote(theirs)} is not from 0 to {as_number(points)}")
        self.entries.append(Entry(submission, page, job, cells, flags))
        return self.entries[-1]

    def save(self) -> list[str]:
        """Gives what the instructor should be told."""
        self.entries.sort(key=lambda entry: entry.submission.student.casefold())
        has_ids = any(entry.submission.known_id for entry in self.entries)
        names = [row.name for row in self.rubric.rows]
        rows = [["student", "points", "flags", *names, *["id"] * has_ids]]
        for entry in self.entries:
            points = as_number(entry.points) if entry.job or any(entry.cells.values()) else ""
            start = [entry.submission.student, points, "; ".join(entry.flags)]
            rows.append([*start, *entry.cells.values(), *[entry.submission.known_id] * has_ids])
        path, content, notes = self.folder / FILE, as_csv(rows), []
        if path.is_file() and (old := path.read_bytes()) != content:
            kept = keep_older(old, path.with_name("grades-old-{}.csv"))
            notes.append(
                f"The earlier {FILE} is now {kept.name}. Of your changes to it, only those in "
                "cells that were left empty are carried over."
            )
            if gone := [row["student"] for row in self._earlier.values()]:
                notes.append(f"Only {kept.name} has a row for: {'; '.join(gone)}.")
        overwrite(path, content)
        overwrite(self.folder / OPEN_CELLS, json.dumps(self._open).encode())
        return notes
