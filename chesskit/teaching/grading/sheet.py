"""grades.csv as an instructor has saved it, and our record of what we wrote there."""

import json
import re
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from unicodedata import normalize

from chesskit.teaching.grading.marks import Mark
from chesskit.teaching.grading.tables import from_text_cell, number_in, read_text, table_in
from chesskit.wording import InputError, file_label

FILE, LAST_RUN = "grades.csv", ".last-run.json"
SUMMARY = re.compile(r"(?i)|(total|sum|average|mean|median):?")


@dataclass
class Record:
    """What a run knew and wrote about one student."""

    student: str
    id: str = ""
    ours: dict[str, str] = field(default_factory=dict)  # our own mark in each row
    # This maps each cell that the instructor edited to its text and the hand-in's digest then.
    by_hand: dict[str, list[str]] = field(default_factory=dict)
    points: str | None = None  # the total, as we wrote it
    flags: str | None = None
    digest: str = ""  # a hash of the hand-in's contents
    replaced: list[str] = field(default_factory=list)  # the digests of their earlier hand-ins
    uploads: list[str] = field(default_factory=list)
    feedback_id: str = ""
    page: str = ""
    hand_in_flags: list[str] = field(default_factory=list)
    marks: dict[str, Mark] = field(default_factory=dict)  # empty if there is no hand-in
    code: str = ""  # names the file, among the reports, that holds the marked code

    @property
    def name_with_id(self) -> str:
        ending = f" ({self.id})" if self.id else ""
        return self.student.removesuffix(ending) + ending

    def mark_for(self, row: str) -> Mark:
        """Return a rubric row's mark. If a program never ran, its requirements share its mark."""
        exercise, _, requirement = row.partition(".")
        whole = self.marks.get(exercise, Mark("unclear", "This has not been marked yet."))
        return whole.parts.get(requirement, whole)

    @property
    def mark_flags(self) -> list[str]:
        names = defaultdict(list)
        for name, mark in self.marks.items():
            names[mark.flag].append(name)
        return [f"{', '.join(names[flag])}: {flag}" for flag in names if flag]


@dataclass(eq=False)
class Line:
    """One row of the file. Its keys are the columns' titles, in lower case."""

    cells: dict[str, str]
    record: Record | None = None

    def __getitem__(self, title: str) -> str:
        return self.cells.get(title.lower(), "").strip()


def as_saved(text: str) -> str:
    """Normalize text as saving in a spreadsheet may: "007" becomes "7", and a rare letter "?"."""
    number = number_in(text)
    plain = " ".join(normalize("NFC", text).split()).encode("cp1252", "replace").decode("cp1252")
    return plain if number is None else f"{number:.15g}"


class Sheet:
    """The lines of grades.csv, each paired with its record. Before the first run it is empty."""

    def __init__(self, folder: Path, reports: Path) -> None:
        path = self.path = folder / FILE
        self.content = path.read_bytes() if path.is_file() else None
        self.titles: dict[str, str] = {}  # maps each lowercase title to its real spelling
        self.lines: list[Line] = []
        self.rows, self.records = _read_records(folder / LAST_RUN, reports)
        if self.content is not None:
            self._read_lines(read_text(path))
            self._pair_up()

    def is_current(self) -> bool:
        return self.content == (self.path.read_bytes() if self.path.is_file() else None)

    def _read_lines(self, text: str) -> None:
        table = table_in(text, lambda row: "student" in map(str.lower, row), may_be_sorted=True)
        if not table:
            raise self.refusal('it has no column called "student". Put that title back')
        header, *rows = table
        header += [""] * (max(map(len, table)) - len(header))
        for at, title in enumerate(header):
            if title or any(cell.strip() for row in rows for cell in row[at : at + 1]):
                title = header[at] = title or f"column {at + 1}"
                if title.lower() in self.titles:
                    raise self.refusal(f'two columns are called "{title}". Rename one')
                self.titles[title.lower()] = title
        for row in rows:
            pairs = zip(header, map(from_text_cell, row), strict=False)
            self.lines.append(Line({title.lower(): cell for title, cell in pairs}))

    def _pair_up(self) -> None:
        left = list(self.lines)
        for record in self.records:
            if line := take(left, record.student, record.id):
                line.record = record
        # Drop headings and rows of totals. They are not students, and totals would go stale.
        for line in left:
            if sum(map(bool, line.cells.values())) < 2 or SUMMARY.fullmatch(line["student"]):
                self.lines.remove(line)

    def refusal(self, why: str) -> InputError:
        return InputError(
            f"Nothing was changed. In {file_label(self.path)}, {why}, and run this again."
        )


def take(lines: list[Line], student: str, id: str) -> Line | None:
    """Remove and return a student's line, even if a spreadsheet has altered the name or id."""
    for form in (str, as_saved):
        named = [line for line in lines if form(line["student"]) == form(student)]
        numbered = [line for line in lines if id and form(line["id"]) == form(id)]
        # Match by name if the id is missing, or a spreadsheet has turned it into 1.2E+11.
        unnumbered = [line for line in named if not id or not line["id"].isalnum()]
        for line in ([each for each in named if each in numbered] or numbered or unnumbered)[:1]:
            lines.remove(line)
            return line
    return None


def _read_records(path: Path, reports: Path) -> tuple[list[str], list[Record]]:
    with suppress(OSError, ValueError, TypeError, LookupError, AttributeError):
        stored = json.loads(path.read_bytes())
        if isinstance(stored.get("rows"), list):
            for each in stored["students"]:
                each["marks"] = _restored(each.get("marks") or {}, reports)
            return stored["rows"], [Record(**each) for each in stored["students"]]
        # The third release stored only our marks, keyed by each student's id or name.
        records = [
            Record(key, key, {row: ours for row, (ours, _) in marks.items()})
            for key, marks in stored.items()
        ]
        return list(records[0].ours), records
    return [], []


def write_records(folder: Path, rows: list[str], records: list[Record]) -> None:
    students = [vars(record) | {"marks": _stored(record.marks)} for record in records]
    (folder / LAST_RUN).write_text(json.dumps({"rows": rows, "students": students}), "utf-8")


def _stored(marks: Mapping[str, Mark]) -> dict[str, Any]:
    """Turn marks into JSON, so that a later run can write their pages without the hand-in."""
    return {
        name: mark._asdict() | {"report": Path(mark.report).name, "parts": _stored(mark.parts)}
        for name, mark in marks.items()
    }


def _restored(stored: dict[str, Any], reports: Path) -> dict[str, Mark]:
    marks = {}
    for name, fields in stored.items():
        file, parts = reports / Path(fields["report"]).name, _restored(fields["parts"], reports)
        marks[name] = Mark(**fields)._replace(report=str(file) * file.is_file(), parts=parts)
    return marks
