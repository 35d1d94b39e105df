"""The marks as points: grades.csv, and the cells that an instructor has filled in it."""

import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from chesskit.files import keep_older
from chesskit.teaching.grading.hand_ins import Submission
from chesskit.teaching.grading.marks import Job, Mark
from chesskit.teaching.grading.rubric import Rubric
from chesskit.teaching.grading.tables import as_csv, as_number, number_in, read_text, table_in
from chesskit.wording import InputError, quote

FILE = "grades.csv"
# For each student and row: our mark in the last run, and whether it was the instructor's to change.
LAST_RUN = ".last-run.json"
NO_HAND_IN = "no hand-in"


@dataclass
class Entry:
    """One student's row. With no job, they handed nothing in."""

    submission: Submission
    page: str  # the name of their feedback page
    job: Job | None
    cells: dict[str, str]  # empty where there is no mark yet
    flags: list[str]
    is_whole: bool = True  # every cell has a number that it may have

    @property
    def points(self) -> float:
        return sum(number_in(cell) or 0 for cell in self.cells.values())


def _key(student: str, id: str) -> str:
    return id or student.removeprefix("'")


class Gradebook:
    def __init__(self, folder: Path, rubric: Rubric) -> None:
        self.folder, self.rubric = folder, rubric
        self.entries: list[Entry] = []
        self._earlier: dict[str, dict[str, str]] = {}
        self._last_run: dict[str, dict[str, tuple[str, bool]]] = {}
        self._this_run: dict[str, dict[str, tuple[str, bool]]] = {}
        self._undone: list[str] = []
        if (folder / FILE).is_file():
            with suppress(InputError):  # it is kept, under another name
                table = table_in(read_text(folder / FILE), lambda row: "student" in row)
                header, *rows = table or [[]]
                for row in (dict(zip(header, row, strict=False)) for row in rows):
                    self._earlier[_key(row["student"], row.get("id", "").strip())] = row
            with suppress(OSError, ValueError, TypeError):
                self._last_run = dict(json.loads((folder / LAST_RUN).read_bytes()))

    def enter(self, submission: Submission, page: str, job: Job | None) -> Entry:
        """What the instructor wrote where we gave no mark, or a flagged one, stays."""
        key = _key(submission.student, submission.known_id)
        known_as = key if key in self._earlier else _key(submission.student, "")
        earlier, last_run = self._earlier.pop(known_as, {}), self._last_run.get(known_as, {})
        came_late = job is not None and NO_HAND_IN in earlier.get("flags", "")
        entry = Entry(submission, page, job, {}, submission.flags + (job.all_flags if job else []))
        for name, points, is_by_hand in self.rubric.rows:
            mark = job.mark_for(name) if job and not is_by_hand else Mark("unclear")
            ours = "" if mark.status == "unclear" else as_number(points * (mark.status == "passed"))
            written = earlier.get(name, "").strip()
            was, was_open = last_run.get(name, (ours and written, not ours))
            is_changed = bool(written) and (not was or number_in(written) != number_in(was))
            is_kept = is_changed and (is_by_hand or (was_open and not came_late))
            self._undone += [f"{name} of {submission.student}"] * (is_changed and not is_kept)
            entry.cells[name] = written if is_kept else ours
            number = number_in(entry.cells[name])
            if number is None or not 0 <= number <= points:
                entry.is_whole = False
                entry.flags += [f"{name}: {quote(written)} is not from 0 to {points:g}"] * is_kept
            elif ours and number != number_in(ours):
                entry.flags.append(f"{name}: {written} by hand, where chesskit gives {ours}")
            is_open = is_kept or not ours or bool(mark.flag)
            self._this_run.setdefault(key, {})[name] = ("" if is_kept else ours), is_open
        self.entries.append(entry)
        return entry

    def save(self, new: Path) -> list[str]:
        """Write into `new`, whose files are about to replace the folder's. Gives notes on that."""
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
            notes.append(f"The earlier {FILE} is now {kept.name}.")
            if self._undone:
                notes.append(f"Marked afresh, though you changed them: {'; '.join(self._undone)}.")
            if gone := [row["student"] for row in self._earlier.values()]:
                notes.append(f"Only {kept.name} has a row for: {'; '.join(gone)}.")
        (new / FILE).write_bytes(content)
        (new / LAST_RUN).write_text(json.dumps(self._this_run), encoding="utf-8")
        return notes
