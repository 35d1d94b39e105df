"""Turning marks into the points of grades.csv, where an instructor's edit always wins."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from chesskit.teaching.grading.enrollment import Submission
from chesskit.teaching.grading.marks import Job, Mark, restored_marks, stored_marks
from chesskit.teaching.grading.names import told_apart
from chesskit.teaching.grading.roster import Roster, Student
from chesskit.teaching.grading.rubric import OWN_COLUMNS, Row, Rubric
from chesskit.teaching.grading.sheet import (
    FILE,
    LAST_RUN,
    Line,
    Record,
    Sheet,
    as_saved,
    take,
    write_records,
)
from chesskit.teaching.grading.tables import as_csv, as_number, as_text_cell, number_in
from chesskit.teaching.isolation.copying import safe_name
from chesskit.wording import InputError, file_label, listing, quote

NO_HAND_IN = "no hand-in"
STALE = "was given by hand before this hand-in came"
WORSE = "this hand-in replaced one that had more points"
SUPERSEDED = "this run had an older hand-in, and the later one still counts"


@dataclass
class Entry:
    """One student's row. `job` is None if there is no hand-in, or an old release marked it."""

    record: Record
    job: Job | None
    enrolled: Student | None = None
    is_marked_now: bool = False
    cells: dict[str, str] = field(default_factory=dict)  # empty where there is no mark yet
    flags: list[str] = field(default_factory=list)
    is_whole: bool = True  # true if every cell holds a number within its range
    is_stale: bool = False  # a mark by hand is older than the hand-in
    adjust: str = ""
    note: str = ""
    others: dict[str, str] = field(default_factory=dict)  # the instructor's own columns

    @property
    def page(self) -> str:
        return self.record.page

    @property
    def points(self) -> float:
        return _sum([*self.cells.values(), self.adjust])

    @property
    def remarks(self) -> list[str]:
        change = number_in(self.adjust)
        adjusted = [f"Your instructor changed the total by {change:+g}."] if change else []
        return [*adjusted, *filter(None, [self.note])]

    def has_passed(self, row: Row) -> bool:
        """Tell whether the row has full points. For a row worth 0, use chesskit's verdict."""
        if row.points or row.is_by_hand or not self.job:
            return (number_in(self.cells[row.name]) or 0) >= row.points
        return self.job.mark_for(row.name).status == "passed"


def require_usable(sheet: Sheet, rubric: Rubric) -> None:
    """Refuse to go on if that would lose an instructor's edit or another assignment's marks."""
    names = {row.name.lower() for row in rubric.rows}
    earlier = sheet.rows or [title for title in sheet.titles if title not in OWN_COLUMNS]
    dropped = [name for name in earlier if name.lower() in sheet.titles.keys() - names]
    if dropped and (sheet.rows or names.isdisjoint(earlier)):
        raise InputError(
            f"{file_label(sheet.path)} has marks for {listing(dropped)}, which this run doesn't "
            "mark. For another assignment, give another --out. If those no longer count, delete "
            "their columns."
        )
    paired = [line.record for line in sheet.lines]
    strangers = [line["student"] for line in sheet.lines if not line.record]
    missing = [each.student for each in sheet.records if not any(each is p for p in paired)]
    if strangers and missing:
        why = f"{quote(missing[0])} is gone and {quote(strangers[0])} is new"
        raise sheet.refusal(f"{why}. Names come from the hand-ins, so put that one back")
    for line in sheet.lines:
        who = quote(line["student"])
        if line["adjust"] and number_in(line["adjust"]) is None:
            raise sheet.refusal(f"the adjust of {who} is no number. Write one such as -0.5")
        if line.record and line["points"] and _has_other_points(line, line.record, earlier):
            cure = "Put them back, and write the difference under adjust"
            raise sheet.refusal(f"the points of {who} were changed, but are a sum. {cure}")
        written = line.record.flags if line.record else None
        flags = [as_saved(part) for part in line["flags"].split(";") if part.strip()]
        if written is not None and any(flag not in as_saved(written) for flag in flags):
            cure = "Move any words of yours to note, empty that cell"
            raise sheet.refusal(f"the flags of {who} are not those of the last run. {cure}")


def _has_other_points(line: Line, record: Record, rows: list[str]) -> bool:
    ours = [number_in(cell) for cell in record.ours.values()]
    if record.points is None and None in ours:
        return False  # we can't tell, as the third release didn't record its totals
    written = sum(filter(None, ours)) if record.points is None else number_in(record.points)
    total = _sum(line[title] for title in [*rows, "adjust"])
    given = number_in(line["points"])
    return given is None or all(n is None or abs(given - n) > 0.006 for n in (written, total))


class Gradebook:
    """This run's marks, with those of earlier runs and all that the instructor has written."""

    def __init__(self, sheet: Sheet, rubric: Rubric, reports: Path) -> None:
        require_usable(sheet, rubric)
        self.sheet, self.rubric, self._reports = sheet, rubric, reports
        self.entries: list[Entry] = []
        self._left = list(sheet.lines)

    def enter(self, submission: Submission, job: Job) -> None:
        line = take(self._left, submission.student, submission.known_id)
        last = (line and line.record) or Record("")
        if line and job.digest in last.replaced:  # an older hand-in is being graded again
            entry = self._keep(line, submission.enrolled)
            entry.is_marked_now = True
            entry.flags.append(SUPERSEDED)
            return
        has_a_namesake = last.student == f"{submission.student} ({submission.known_id})"
        name = last.student if has_a_namesake else submission.student
        record = Record(name, submission.known_id, digest=job.digest, code=job.code)
        record.hand_in_flags, record.marks = submission.flags + job.flags, stored_marks(job.marks)
        record.uploads, record.feedback_id = submission.uploads, submission.feedback_id
        is_new = last.digest not in ("", job.digest)
        record.replaced = last.replaced + [last.digest] * is_new
        ours = [_our_cell(row, job) for row in self.rubric.rows if row.name in last.ours]
        if _sum(ours) < _sum(last.ours.values()) if is_new else WORSE in last.hand_in_flags:
            record.hand_in_flags.append(WORSE)
        self._add(Entry(record, job, submission.enrolled, is_marked_now=True), line)

    def enter_the_rest(self, roster: Roster | None) -> list[Entry]:
        """Add the students who are not in this run. Return those who have never handed in."""
        absent = list(self._enter_the_enrolled(roster)) if roster else []
        for line in self._left:
            self._keep(line)
        self.entries.sort(key=lambda entry: entry.record.student.casefold())
        self._name_pages()
        return absent

    def _enter_the_enrolled(self, roster: Roster) -> Iterator[Entry]:
        present = {entry.enrolled for entry in self.entries}
        for student in (each for each in roster.students if each not in present):
            alike = (n for n in self._left if not n["id"] and roster.find(n["student"]) == student)
            line = take(self._left, student.name, student.id) or next(alike, None)
            self._left = [each for each in self._left if each is not line]
            if line and NO_HAND_IN not in line["flags"]:
                self._keep(line, student)
            else:
                record = Record(student.name, student.id, hand_in_flags=[NO_HAND_IN])
                yield self._add(Entry(record, None, student), line)

    def _keep(self, line: Line, enrolled: Student | None = None) -> Entry:
        record = line.record or Record("")
        if record.points is None:  # we have no full record, so read the name and flags back
            flags = [flag for flag in line["flags"].split("; ") if flag]
            record = Record(line["student"], line["id"], record.ours, hand_in_flags=flags)
            record.page = f"{safe_name(record.student)}.html"
        marks = restored_marks(record.marks or {}, self._reports)
        job = Job(Path(), [], [], marks=marks) if marks else None
        return self._add(Entry(replace(record), job, enrolled), line)

    def _add(self, entry: Entry, line: Line | None) -> Entry:
        job, record, line = entry.job, entry.record, line or Line({})
        last = line.record or Record("")
        entry.flags = list(dict.fromkeys(record.hand_in_flags + (job.mark_flags if job else [])))
        entry.adjust, entry.note = line["adjust"], line["note"]
        entry.others = {title: line.cells.get(title, "") for title in self._other_titles}
        record.page, earlier = record.page or last.page, record.ours
        record.ours, record.by_hand = {}, {}
        for row in self.rubric.rows:
            ours = record.ours[row.name] = _our_cell(row, job) if job else earlier.get(row.name, "")
            is_theirs = _is_the_instructors(line, row, ours, self.rubric)
            written = entry.cells[row.name] = line[row.name] if is_theirs else ours
            number, most = number_in(written), f"{row.points:g}"
            if number is None or not 0 <= number <= row.points:
                entry.is_whole = False
                if is_theirs:
                    entry.flags.append(f"{row.name}: {quote(written)} is not from 0 to {most}")
            elif ours and number != number_in(ours):
                entry.flags.append(f"{row.name}: {written} by hand, where chesskit gives {ours}")
            if is_theirs:
                self._note_age(entry, line, row.name, written)
        if entry.adjust:
            self._note_age(entry, line, "adjust", entry.adjust)
        self.entries.append(entry)
        return entry

    def _note_age(self, entry: Entry, line: Line, name: str, written: str) -> None:
        """Flag a mark by hand that is older than the hand-in, until it or its flag is edited."""
        last, flag = line.record or Record(""), f"{name}: {written} {STALE}"
        text, digest = last.by_hand.get(name, ("", ""))
        was_flagged = f"{name}: {text} {STALE}" in (last.flags or "")
        if as_saved(text) != as_saved(written) or (was_flagged and STALE not in line["flags"]):
            had_none = NO_HAND_IN in line["flags"]
            digest = last.digest if last.digest or had_none else entry.record.digest
        entry.record.by_hand[name] = [written, digest]
        if digest != entry.record.digest and (digest or NO_HAND_IN in line["flags"] or was_flagged):
            entry.flags.append(flag)
            entry.is_stale = True

    @property
    def _other_titles(self) -> list[str]:
        ours = {*OWN_COLUMNS, *(row.name.lower() for row in self.rubric.rows)}
        return [title for title in self.sheet.titles if title not in ours]

    def _name_pages(self) -> None:
        """Tell namesakes apart by id, and name the pages. A page that exists keeps its name."""
        names = Counter(entry.record.student for entry in self.entries)
        for entry in (e for e in self.entries if names[e.record.student] > 1):
            entry.record.student = entry.record.name_with_id
        entries = sorted(self.entries, key=lambda entry: not entry.page)
        wanted = (e.page.removesuffix(".html") or e.record.student for e in entries)
        for entry, name in zip(entries, told_apart(map(safe_name, wanted)), strict=True):
            entry.record.page = f"{name}.html"

    def require_the_same_assignment(self) -> None:
        """Refuse what looks like another assignment: new rows, and most hand marks are stale."""
        is_wider = self.sheet.rows and {r.name for r in self.rubric.rows} - {*self.sheet.rows}
        stale = [e for e in self.entries if e.is_marked_now and e.is_stale]
        if is_wider and 2 * len(stale) > sum(bool(e.record.by_hand) for e in self.entries):
            raise InputError(
                f"{file_label(self.sheet.path)} has marks by hand for other work and other rows. "
                "For another assignment, give another --out."
            )

    def save(self, new: Path) -> None:
        has_ids = any(entry.record.id for entry in self.entries)
        names = [row.name for row in self.rubric.rows]
        others = [self.sheet.titles[title] for title in self._other_titles]
        rows = [
            ["student", "points", "flags", *names, "adjust", "note", *["id"] * has_ids, *others]
        ]
        for entry in self.entries:
            record, is_marked = entry.record, entry.job or any(entry.cells.values()) or entry.adjust
            record.points = as_number(entry.points) if is_marked else ""
            record.flags = "; ".join(entry.flags)
            start = [record.student, record.points, record.flags, *entry.cells.values()]
            rest = [entry.adjust, entry.note, *[record.id] * has_ids, *entry.others.values()]
            rows.append([*start, *rest])
        (new / FILE).write_bytes(as_csv([map(as_text_cell, row) for row in rows]))
        write_records(new / LAST_RUN, names, [entry.record for entry in self.entries])


def _sum(cells: Iterable[str]) -> float:
    return sum(number_in(cell) or 0 for cell in cells)


def _our_cell(row: Row, job: Job) -> str:
    is_known = not row.is_by_hand and row.exercise in job.marks
    mark = job.mark_for(row.name) if is_known else Mark("unclear")
    return "" if mark.status == "unclear" else as_number(row.points * (mark.status == "passed"))


def _is_the_instructors(line: Line, row: Row, ours: str, rubric: Rubric) -> bool:
    written, last = line[row.name], line.record
    if not written or row.is_by_hand:
        return bool(written)
    if last:
        is_as_we_left_it = number_in(written) == number_in(last.ours.get(row.name, ""))
        was_theirs = as_saved(last.by_hand.get(row.name, [""])[0]) == as_saved(written)
        return was_theirs or not is_as_we_left_it or number_in(written) is None
    # With no record of the last run, guess from the total and the flags whether it was edited.
    total = _sum(line[each.name] for each in rubric.rows)
    differs = number_in(written) != number_in(ours)
    is_edited = differs and number_in(line["points"]) != round(total, 4)
    return not ours or is_edited or f"{row.name}: {written} by hand" in line["flags"]
