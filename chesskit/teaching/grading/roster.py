"""A class list, and matching hand-ins with its students.

The list holds plain names, or is Canvas's gradebook export or Moodle's grading worksheet.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from chesskit.teaching.grading.tables import Table, read_text, table_in
from chesskit.teaching.isolation.members import Member
from chesskit.wording import InputError, file_label, quote

CANVAS, MOODLE = "Canvas", "Moodle"
NAME_COLUMN = re.compile(r"(?i)(student|(student|full|first|last|given|family|sur)?[ _]?name)s?")
LOGIN_COLUMN = re.compile(r"(?i).*(login|user ?name|e-?mail|sis user id|id number|student id).*")
POINTS_POSSIBLE = "Points Possible"
NO_STUDENTS = (
    "",
    POINTS_POSSIBLE,
    "Student, Test",
    "Student Test",
    "Test Student",
    "Student, Test Student",
)
SEVERAL_COLUMNS = re.compile(r"[;\t]|,.*[,@\d]|[@\d].*,")  # "Doe, Jane" is one name
GROUP_COLUMN = re.compile(r"(group|team)([ _]name)?")
PARTICIPANT = re.compile(r"\D*(\d+)")  # how Moodle writes an id


class Student(NamedTuple):
    name: str
    id: str = ""  # the student's id in the LMS
    logins: tuple[str, ...] = ()
    row: int = 0
    group: str = ""

    @property
    def identity(self) -> object:
        return self.id or (self.name, self.logins)

    @property
    def spellings(self) -> set[str]:
        words = _words_of(self.name)
        names = {"".join(words[at:] + words[:at]) for at in range(len(words))}  # doejane, janedoe
        return names | {_squeezed(login.partition("@")[0]) for login in self.logins}


@dataclass
class Roster:
    file: Path
    students: list[Student]
    lms: str
    table: Table

    @cached_property
    def _by_spelling(self) -> dict[str, set[Student]]:
        found = defaultdict(set)
        for student in self.students:
            for spelling in student.spellings - {""}:
                found[spelling].add(student)
        return found

    def find(self, text: str, lms: str = "", id: str = "") -> Student | None:
        """Find the one student with this id, or else whose name or login is in the text."""
        if id and lms == self.lms:
            return next((student for student in self.students if student.id == id), None)
        words, known = _words_of(text), self._by_spelling
        runs = ("".join(words[a:b]) for b in range(len(words) + 1) for a in range(b))
        fitting = known.get("".join(words)) or {s for run in runs for s in known.get(run, ())}
        return min(fitting) if len(fitting) == 1 else None

    def members_of(self, group: str) -> list[Student]:
        """List a group's students. Spaces and punctuation are ignored, as an LMS changes them."""
        wanted = _squeezed(group)
        return [each for each in self.students if each.group and _squeezed(each.group) == wanted]

    def rows_of(self, student: Student) -> list[int]:
        """List a student's rows in the table. Canvas has one for each section that they are in."""
        if self.lms != CANVAS:
            return [student.row]
        at = [title.lower() for title in self.table[0]].index("id")
        same = [n for n, row in enumerate(self.table) if row[at].strip() == student.id]
        return same or [student.row]

    def flags_of(self, student: Student) -> list[str]:
        """Flag late work and drafts, which Moodle's worksheet shows and its download doesn't."""
        status = dict(zip(self.table[0], self.table[student.row], strict=False)).get("Status", "")
        flags = {"late": r" - \d[^-]* late\b", "a draft, not submitted": "^(Draft|Reopened)"}
        return [flag for flag in flags if self.lms == MOODLE and re.search(flags[flag], status)]


def read_class_list(first: Path, *others: Path) -> Roster:
    """Read a roster with each student listed once. Any further file gives their groups."""
    rosters = sorted(map(read_roster, [first, *others]), key=lambda each: not each.lms)
    roster, students = rosters[0], dict[object, Student]()
    for student in roster.students:
        students.setdefault(student.identity, student)
    for other in rosters[1:]:
        if not any(each.group for each in other.students):
            raise InputError(
                f"{file_label(other.file)} has no column of groups. A second --roster is for "
                "Canvas's export of a group set."
            )
        for member in other.students:
            known = students.get(member.id) or roster.find(member.name)
            if known and known.identity in students:
                students[known.identity] = students[known.identity]._replace(group=member.group)
    return Roster(roster.file, list(students.values()), roster.lms, roster.table)


def read_roster(path: Path) -> Roster:
    text = read_text(path)
    table = table_in(text, _is_header)
    if table is None:
        lines = [name for line in text.splitlines() if (name := line.strip(' ",;\t'))]
        rows = [line for line in lines if SEVERAL_COLUMNS.search(line)]
        if 2 * len(rows) > len(lines):
            raise InputError(
                f"{file_label(path)} has rows of several columns, such as {quote(rows[0])}, but no "
                'header. Put "name" above the column of names, or one name on each line.'
            )
        table = [["name"], *([line] for line in lines)]
    header = [title.lower() for title in table[0]]
    lms = MOODLE if "identifier" in header else CANVAS if {"id", "section"} <= {*header} else ""
    every = (_student(lms, header, row, at) for at, row in enumerate(table[1:], start=1))
    students = [each for each in every if each.name not in NO_STUDENTS and (each.id or not lms)]
    if not students:
        raise InputError(f"{file_label(path)} names nobody; put one student on each line.")
    return Roster(path, students, lms, table)


def _is_header(row: list[str]) -> bool:
    return any(map(NAME_COLUMN.fullmatch, row)) or {"Identifier", "Grade"} <= {*row}


def _student(lms: str, header: list[str], row: list[str], at: int) -> Student:
    cells = {title: " ".join(cell.split()) for title, cell in zip(header, row, strict=False)}
    name = " ".join(cell for title, cell in cells.items() if NAME_COLUMN.fullmatch(title)).strip()
    logins = tuple(cell for title, cell in cells.items() if cell and LOGIN_COLUMN.fullmatch(title))
    group = next((cell for title, cell in cells.items() if GROUP_COLUMN.fullmatch(title)), "")
    if lms == MOODLE:  # in blind grading, Moodle's worksheet has no names
        id = PARTICIPANT.fullmatch(cells["identifier"])
        return Student(name or cells["identifier"], id[1] if id else "", logins, at, group)
    return Student(name, cells["id"] if lms else cells.get("canvas_user_id", ""), logins, at, group)


@dataclass(eq=False)
class Submission:
    student: str
    lms: str = ""
    id: str = ""
    flags: list[str] = field(default_factory=list)
    files: list[Member] = field(default_factory=list)  # the members of a team share this list
    uploads: list[str] = field(default_factory=list)  # its files' names, as Canvas exported them
    team: tuple[tuple[str, str], ...] = ()  # each member's name and id, if the download has them
    feedback_id: str = ""  # the team's id, under which Moodle expects its feedback
    enrolled: Student | None = None

    @property
    def known_id(self) -> str:
        return (self.enrolled and self.enrolled.id) or self.id


def enrolled(hand_ins: list[Submission], roster: Roster | None) -> list[Submission]:
    """Make a row for each student, sorted by name. Namesakes get an id or a number."""
    rows = [row for each in hand_ins for row in _rows_for(each, roster)]
    claims = Counter(row.enrolled for row in rows)
    for row in rows:
        if row.enrolled and claims[row.enrolled] > 1:
            row.flags.append(f"one of several hand-ins that fit {row.enrolled.name}")
            row.enrolled = None
        elif row.enrolled and roster:
            row.flags += [flag for flag in roster.flags_of(row.enrolled) if flag not in row.flags]
    rows.sort(key=lambda row: (row.student.casefold(), row.student, row.id))
    counts = Counter(row.student for row in rows)
    names = [f"{r.student} ({r.id})" if r.id and counts[r.student] > 1 else r.student for r in rows]
    for row, name in zip(rows, told_apart(names), strict=True):
        row.student = name
    return rows


def _rows_for(hand_in: Submission, roster: Roster | None) -> Iterator[Submission]:
    members = roster.members_of(hand_in.student) if roster and hand_in.lms else []
    for student in members:
        row = replace(hand_in, student=student.name, id=student.id, flags=[*hand_in.flags])
        yield replace(row, enrolled=student, feedback_id=hand_in.id)
    for name, id in () if members else hand_in.team or [(hand_in.student, hand_in.id)]:
        row = replace(hand_in, student=name, id=id, flags=[*hand_in.flags])
        if roster:
            _match(row, roster)
        yield row


def _match(row: Submission, roster: Roster) -> None:
    student = roster.find(row.student, row.lms or roster.lms, row.id)
    student = student or (roster.find(row.id) if row.team and row.id else None)
    name = _squeezed(row.student)
    is_named = student and any(
        each.startswith(name) or (row.lms and each in name) for each in student.spellings if each
    )
    # Moodle numbers teams and students separately, so a matching id needs a matching name too.
    is_blind = student and row.student.startswith("Participant")
    if student is None or (row.lms == roster.lms == MOODLE and not is_named and not is_blind):
        row.flags.append("fits no one student or group of the roster")
        return
    row.enrolled = student
    if not is_named:
        cure = "; if it is a team's, give the groups with a second --roster" * (row.lms == CANVAS)
        row.flags.append(f"taken for {student.name}{cure}")


def _words_of(name: str) -> list[str]:
    """Split a name into words, dropping accents, case and punctuation, as exports differ there."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", plain.casefold())


@cache
def _squeezed(name: str) -> str:
    return "".join(_words_of(name))


def told_apart(names: Iterable[str]) -> list[str]:
    """Add a number to each repeated name. Case is ignored, as it is on most disks."""
    taken: dict[str, str] = {}
    for name in names:
        free, number = name, 1
        while free.casefold() in taken:
            number += 1
            free = f"{name} ({number})"
        taken[free.casefold()] = free
    return list(taken.values())
