"""Turning marks into the points of grades.csv, where an instructor's edit always wins."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from chesskit.teaching.grading.roster import Roster, Student, Submission, told_apart
from chesskit.teaching.grading.rubric import OWN_COLUMNS, Row, Rubric
from chesskit.teaching.grading.sheet import FILE, Line, Record, Sheet, as_saved, take, write_records
from chesskit.teaching.grading.tables import as_csv, as_number, as_text_cell, number_in
from chesskit.teaching.isolation.copying import safe_name
from chesskit.wording import InputError, file_label, listing, quote

NO_HAND_IN = "no hand-in"
STALE = "was given by hand before this hand-in came"
WORSE = "this hand-in replaced one that had more points"
SUPERSEDED = "this run had an older hand-in, and the later one still counts"


@dataclass
class Entry:
    """One student's row: our record, and the line that the instructor saved."""

    record: Record
    line: Line
    enrolled: Student | None = None
    is_marked_now: bool = False
    cells: dict[str, str] = field(default_factory=dict)  # empty where there is no mark yet
    flags: list[str] = field(default_factory=list)
    is_whole: bool = True  # true if every cell holds a number within its range
    is_stale: bool = False  # a mark by hand is older than the hand-in

    @property
    def points(self) -> float:
        return _sum([*self.cells.values(), self.line["adjust"]])

    @property
    def remarks(self) -> list[str]:
        change = number_in(self.line["adjust"])
        adjusted = [f"Your instructor changed the total by {change:+g}."] if change else []
        return [*adjusted, *filter(None, [self.line["note"]])]

    def has_passed(self, row: Row) -> bool:
        """Tell whether the row has full points. For a row worth 0, use chesskit's verdict."""
        if row.points or row.is_by_hand or not self.record.marks:
            return (number_in(self.cells[row.name]) or 0) >= row.points
        return self.record.mark_for(row.name).status == "passed"

    def note_age(self, name: str) -> None:
        """Flag a mark by hand that is older than the hand-in, until it or its flag is edited."""
        last, written, flags = self.line.record or Record(""), self.line[name], self.line["flags"]
        text, digest = last.by_hand.get(name, ("", ""))
        was_flagged = f"{name}: {text} {STALE}" in (last.flags or "")
        if as_saved(text) != as_saved(written) or (was_flagged and STALE not in flags):
            digest = last.digest if last.digest or NO_HAND_IN in flags else self.record.digest
        self.record.by_hand[name] = [written, digest]
        if digest != self.record.digest and (digest or NO_HAND_IN in flags or was_flagged):
            self.flags.append(f"{name}: {written} {STALE}")
            self.is_stale = True


def _require_usable(sheet: Sheet, rubric: Rubric) -> None:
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

    def __init__(self, sheet: Sheet, rubric: Rubric) -> None:
        _require_usable(sheet, rubric)
        self.sheet, self.rubric = sheet, rubric
        self.entries: list[Entry] = []
        self._left = list(sheet.lines)

    def enter(self, submission: Submission, marked: Record) -> None:
        line = take(self._left, submission.student, submission.known_id)
        last = (line and line.record) or Record("")
        if line and marked.digest in last.replaced:  # an older hand-in is being graded again
            entry = self._keep(line, submission.enrolled)
            entry.is_marked_now = True
            entry.flags.append(SUPERSEDED)
            return
        has_a_namesake = last.student == f"{submission.student} ({submission.known_id})"
        name = last.student if has_a_namesake else submission.student
        record = replace(marked, student=name, id=submission.known_id)
        record.hand_in_flags = submission.flags + marked.hand_in_flags
        record.uploads, record.feedback_id = submission.uploads, submission.feedback_id
        is_new = last.digest not in ("", record.digest)
        record.replaced = last.replaced + [last.digest] * is_new
        ours = [_our_cell(row, record) for row in self.rubric.rows if row.name in last.ours]
        if _sum(ours) < _sum(last.ours.values()) if is_new else WORSE in last.hand_in_flags:
            record.hand_in_flags.append(WORSE)
        self._add(record, line, submission.enrolled).is_marked_now = True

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
                yield self._add(record, line, student)

    def _keep(self, line: Line, enrolled: Student | None = None) -> Entry:
        record = line.record or Record("")
        if record.points is None:  # we have no full record, so read the name and flags back
            flags = [flag for flag in line["flags"].split("; ") if flag]
            record = Record(line["student"], line["id"], record.ours, hand_in_flags=flags)
            record.page = f"{safe_name(record.student)}.html"
        return self._add(replace(record), line, enrolled)

    def _add(self, record: Record, line: Line | None, enrolled: Student | None) -> Entry:
        line = line or Line({})
        entry, last = Entry(record, line, enrolled), line.record or Record("")
        entry.flags = list(dict.fromkeys(record.hand_in_flags + record.mark_flags))
        record.page, earlier = record.page or last.page, record.ours
        record.ours, record.by_hand = {}, {}
        for row in self.rubric.rows:
            ours = _our_cell(row, record) if record.marks else earlier.get(row.name, "")
            is_theirs = _is_the_instructors(line, row, ours, self.rubric)
            written = line[row.name] if is_theirs else ours
            record.ours[row.name], entry.cells[row.name] = ours, written
            number, most = number_in(written), f"{row.points:g}"
            if number is None or not 0 <= number <= row.points:
                entry.is_whole = False
                if is_theirs:
                    entry.flags.append(f"{row.name}: {quote(written)} is not from 0 to {most}")
            elif ours and number != number_in(ours):
                entry.flags.append(f"{row.name}: {written} by hand, where chesskit gives {ours}")
            if is_theirs:
                entry.note_age(row.name)
        if line["adjust"]:
            entry.note_age("adjust")
        self.entries.append(entry)
        return entry

    def _name_pages(self) -> None:
        """Tell namesakes apart by id, and name the pages. A page that exists keeps its name."""
        records = sorted((entry.record for entry in self.entries), key=lambda each: not each.page)
        names = Counter(record.student for record in records)
        for record in (each for each in records if names[each.student] > 1):
            record.student = record.name_with_id
        wanted = (each.page.removesuffix(".html") or each.student for each in records)
        for record, name in zip(records, told_apart(map(safe_name, wanted)), strict=True):
            record.page = f"{name}.html"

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
        records, names = [e.record for e in self.entries], [row.name for row in self.rubric.rows]
        ours = {*OWN_COLUMNS, *map(str.lower, names)}
        others = [title for key, title in self.sheet.titles.items() if key not in ours]
        ids = ["id"] if any(record.id for record in records) else []
        rows = [["student", "points", "flags", *names, "adjust", "note", *ids, *others]]
        for entry in self.entries:
            record, line = entry.record, entry.line
            is_marked = record.marks or any(entry.cells.values()) or line["adjust"]
            record.points = as_number(entry.points) if is_marked else ""
            record.flags = "; ".join(entry.flags)
            start = [record.student, record.points, record.flags, *entry.cells.values()]
            theirs = [line.cells.get(title.lower(), "") for title in others]
            rows.append([*start, line["adjust"], line["note"], *[record.id] * len(ids), *theirs])
        (new / FILE).write_bytes(as_csv([map(as_text_cell, row) for row in rows]))
        write_records(new, names, records)


def _sum(cells: Iterable[str]) -> float:
    return sum(number_in(cell) or 0 for cell in cells)


def _our_cell(row: Row, record: Record) -> str:
    mark = record.mark_for(row.name)
    return (
        ""
        if row.is_by_hand or mark.status == "unclear"
        else as_number(row.points * (mark.status == "passed"))
    )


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
