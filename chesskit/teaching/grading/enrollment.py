"""From hand-ins to students: a row for each member of a team, matched with the roster."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from chesskit.teaching.grading.names import told_apart, words_of
from chesskit.teaching.grading.roster import CANVAS, MOODLE, Roster, Student
from chesskit.teaching.isolation.members import Member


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
    name = "".join(words_of(row.student))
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
