"""Who handed in what. A reading that may put several students in one row is refused."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from chesskit.teaching.course.work_zip import FOLDER as WORK
from chesskit.teaching.grading.archive import COPY
from chesskit.teaching.grading.names import told_apart, words_of
from chesskit.teaching.grading.rivals import Answers, are_of_one_kind, rivals_among
from chesskit.teaching.grading.roster import CANVAS, MOODLE, Roster, Student
from chesskit.teaching.isolation.copying import Room, inside, opened, read_zip
from chesskit.teaching.isolation.members import CODE, Member, in_folder, of_file
from chesskit.wording import InputError, file_label, listing, plural

UPLOAD = r"(?:(?:question_\d+_)?(?P<upload>\d+)_(?P<file>.+)|(?:text|link)\.html)"
ANONYMOUS = re.compile(rf"(?P<late>LATE_)?(?P<name>anon_(?P<id>[A-Za-z0-9]{{5}}))_{UPLOAD}")
EXPORTS = [
    (MOODLE, re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")),
    (CANVAS, ANONYMOUS),
    (CANVAS, re.compile(rf"(?P<name>.+?)(?P<late>_LATE|_late)?_(?P<id>\d+)_{UPLOAD}")),
]
LESSON = re.compile(r"\d\d[a-z]?_[a-z]")
PAPERWORK = re.compile(
    r"(?i).*\.(csv|tsv|xlsx?|ods|toml)|(readme|roster|index|submission_metadata)(\.\w+)?"
)
MOST_SHOWN = 6
CLASS_MB = 100  # how much the zips around a class may grow when they are opened


@dataclass
class Submission:
    student: str
    lms: str = ""
    id: str = ""
    flags: list[str] = field(default_factory=list)
    files: list[Member] = field(default_factory=list)  # by their paths within the hand-in
    upload: str = ""  # the name of one file, as Canvas exported it
    enrolled: Student | None = None

    @property
    def known_id(self) -> str:
        return (self.enrolled and self.enrolled.id) or self.id


class Reading(NamedTuple):
    submissions: list[Submission]  # in the order of their names
    how: str
    left_out: Sequence[str] = ()


def members_of(source: Path, *not_theirs: Path) -> list[Member]:
    """`not_theirs` may lie among the hand-ins: the results, and the source of the course."""
    members = list(in_folder(source)) if source.is_dir() else read_zip(source)
    for path in (path for path in not_theirs if source in path.parents):
        members = [m for m in members if not source.joinpath(*m.parts).is_relative_to(path)]
    if not members:
        raise InputError(f"{file_label(source)} is empty; put each student's file or folder in it.")
    return members


def read_single(source: Path, *not_theirs: Path) -> Reading:
    members = (
        [of_file(source, (source.name,))] if source.is_file() else members_of(source, *not_theirs)
    )
    return Reading([Submission(source.stem, files=members)], "with --single")


class Owner(NamedTuple):
    """What the part of a path at `depth` says of whose file it is."""

    depth: int
    name: str
    file: str = ""  # what is left of that part
    lms: str = ""
    id: str = ""
    late: str = ""
    upload: str = ""


def read_class(members: list[Member], answers: Answers, roster: Roster | None = None) -> Reading:
    members = _unzipped(members, Room(CLASS_MB))
    owners = _exported(members)
    folders = {member.parts[:at] for member in members for at in range(len(member.parts))}
    work = [m for m in members if m.parts not in folders and not _is_paperwork(m)]
    # The folders that hold hand-ins. What else lies in or above them is a student, or paperwork.
    homes = {m.parts[: owner.depth] for m, owner in owners.items()} or {_class_folder(work)}
    around = {home[:depth] for home in homes for depth in range(len(home) + 1)}
    paths, left_out = {member.parts for member in members}, []
    for member in (m for m in members if m not in owners and m.parts not in around):
        depth = max(at for at in range(len(member.parts)) if member.parts[:at] in around)
        if depth == len(member.parts) - 1 and _is_paperwork(member):
            left_out.append("/".join(member.parts))
        else:
            owners[member] = _named_after(member, depth, paths)
    if not owners:
        raise InputError(f"There are no hand-ins here, only {listing(left_out[:MOST_SHOWN])}.")
    systems = sorted({f"{owner.lms}'s file names" for owner in owners.values() if owner.lms})
    place = "".join(f" in {'/'.join(home)}" for home in homes if home and not systems)
    how = f"by {listing(systems)}" if systems else f"as a file or a folder for each{place}"
    submissions = _by_student(owners, roster)
    crowded = _crowded(submissions, answers)
    if roster and (found := _by_names(owners, roster, [each.student for each, _ in crowded])):
        submissions, how = _by_student(found, roster), f"{how}, and by the roster's names"
        crowded = _crowded(submissions, answers)
    if 2 * sum(are_of_one_kind(rivals) for _, rivals in crowded) >= len(submissions):
        raise _ambiguous(submissions, crowded, how)
    for submission, rivals in crowded:
        submission.flags.append(f"{listing(rivals[:3])} answer the same, and the best counts")
    return Reading(submissions, how, left_out)


def _is_paperwork(member: Member) -> bool:
    return bool(member.open and PAPERWORK.fullmatch(member.parts[-1]))


def _unzipped(members: list[Member], room: Room) -> list[Member]:
    """A zip that is all there is, or that holds an export, stands for a folder."""
    if _exported(members):
        return members
    is_alone = sum(bool(each.open) and not _is_paperwork(each) for each in members) == 1
    found: list[Member] = []
    for member in members:
        held = inside(member, trial := replace(room, notes=[]))
        if held and (is_alone or len(_exported(held)) > 1):
            found, room = found + held, trial
        else:
            found.append(member)
    return members if found == members else _unzipped(found, room)


def _exported(members: list[Member]) -> dict[Member, Owner]:
    """The files that an LMS has named. Canvas's pattern is loose, so its ids must add up."""
    owners = {member: owner for member in members if (owner := _as_exported(member))}
    canvas = {m: owner for m, owner in owners.items() if owner.lms == CANVAS}
    people = {(owner.id, owner.name, m.parts[: owner.depth]) for m, owner in canvas.items()}
    names, ids = ({person[at] for person in people} for at in (1, 0))
    others = [m for m in members if m not in owners and m.parts[-1].lower().endswith(CODE)]
    is_canvas = len(ids) == len(people) and (len(names) > 1 or len(ids) == 1)
    if is_canvas and len(canvas) >= len(others):
        return owners
    return {member: owner for member, owner in owners.items() if member not in canvas}


def _as_exported(member: Member) -> Owner | None:
    for depth, part in enumerate(member.parts):
        for lms, pattern in EXPORTS:
            if match := pattern.fullmatch(part):
                return Owner(depth, lms=lms, **match.groupdict(""))
    return None


def _class_folder(work: list[Member]) -> tuple[str, ...]:
    """Zipping and unzipping leave folders around a class. The last may be one student's own."""
    levels = zip(*(member.parts[:-1] for member in work), strict=False)
    folder = tuple(names[0] for names in takewhile(lambda names: len({*names}) == 1, levels))
    if WORK in folder:  # from Download my work, which its owner may have renamed
        return folder[: max(folder.index(WORK) - 1, 0)]
    entries = {member.parts[len(folder)] for member in work}
    lessons = [name.partition("_")[0] for name in entries if LESSON.match(name)]
    suffixes = Counter(Path(name).suffix.lower() for name in entries)
    is_one_students = (
        len(entries) < 2
        or 0 < len(lessons) == len(set(lessons))
        or suffixes[".java"]
        or (suffixes[".ipynb"] == 1 and not suffixes[".zip"])
    )
    return folder[:-1] if is_one_students else folder


def _named_after(member: Member, depth: int, paths: set[tuple[str, ...]]) -> Owner:
    """A folder or a file with the student's name."""
    name = member.parts[depth]
    file = name if member.open and len(member.parts) == depth + 1 else ""
    # student-1 and student-2 are two students, and so are two downloads of 02_sliders.
    if file and not LESSON.match(name) and not name.startswith(WORK):
        has_first = (*member.parts[:depth], COPY.sub("", file)) in paths
        name = COPY.sub(lambda copy: "" if has_first or "(" in copy[0] else copy[0], file)
    stem = Path(name).stem if file or name.lower().endswith(".zip") else name
    name, late = re.subn(r"_LATE(?![A-Za-z])", "", stem)
    return Owner(depth, name, file, late="late" * late)


def _by_names(
    owners: dict[Member, Owner], roster: Roster, crowded: list[str]
) -> dict[Member, Owner]:
    """Another reading, if the roster has names that are in the paths of doubtful hand-ins."""

    def named_in(member: Member, start: int) -> Owner | None:
        for depth, part in list(enumerate(member.parts))[start:]:
            file = part if member.open and depth == len(member.parts) - 1 else ""
            if student := roster.find(Path(part).stem if file or part.endswith(".zip") else part):
                return Owner(depth, student.name, file, id=student.id)
        return None

    found: dict[Member, Owner] = {}
    moved: set[str] = set()
    for member, owner in owners.items():
        is_doubtful = owner.name in crowded or not (owner.lms or roster.find(owner.name))
        held = opened([member] * is_doubtful, Room())
        named = {each: named_in(each, owner.depth) for each in held}
        if any(named.values()):
            found |= {each: other or owner for each, other in named.items()}
            moved.add(owner.name)
        else:
            found[member] = owner
    # The folders that they were in are no students.
    return {m: each for m, each in found.items() if moved and (m.open or each.name not in moved)}


def _by_student(owners: dict[Member, Owner], roster: Roster | None) -> list[Submission]:
    found: dict[tuple[str, str], Submission] = {}
    for member, owner in owners.items():
        name = unicodedata.normalize("NFC", owner.name.encode(errors="replace").decode())
        submission = found.setdefault((name, owner.id), Submission(name, owner.lms, owner.id))
        submission.flags = submission.flags or ["late"] * bool(owner.late)
        if owner.upload:
            submission.upload = max(submission.upload, member.parts[owner.depth])
        if parts := tuple(filter(None, [owner.file, *member.parts[owner.depth + 1 :]])):
            submission.files.append(member._replace(parts=parts, upload=int(owner.upload or 0)))
    namesakes = Counter(name for name, _ in found)
    keys = sorted(found, key=lambda key: (key[0].casefold(), key))
    names = told_apart(
        f"{name} ({id})" if id and namesakes[name] > 1 else name for name, id in keys
    )
    for key, name in zip(keys, names, strict=True):
        submission = found[key]
        submission.student = name
    if roster:
        _enroll(found, roster)
    return [found[key] for key in keys]


def _enroll(found: dict[tuple[str, str], Submission], roster: Roster) -> None:
    fitting = {
        (name, id): roster.find(name, each.lms or roster.lms, id)
        for (name, id), each in found.items()
    }
    claims = Counter(fitting.values())
    for (name, id), student in fitting.items():
        submission = found[name, id]
        if student is None:
            submission.flags.append("fits no one student of the roster")
        elif claims[student] > 1:
            submission.flags.append(f"one of several hand-ins that fit {student.name}")
        else:
            submission.enrolled = student
            if not any(each.startswith("".join(words_of(name))) for each in student.spellings):
                submission.flags.append(f"taken for {student.name}")


def _crowded(submissions: list[Submission], answers: Answers) -> list[tuple[Submission, list[str]]]:
    """The hand-ins that may be several students', each with its rival files."""

    def is_certain(each: Submission) -> bool:
        is_confirmed = each.upload and (each.enrolled or ANONYMOUS.fullmatch(each.upload))
        return each.lms == MOODLE or bool(is_confirmed)

    doubtful = (each for each in submissions if not is_certain(each))
    return [(each, rivals) for each in doubtful if (rivals := rivals_among(each.files, answers))]


def _ambiguous(
    submissions: list[Submission], crowded: list[tuple[Submission, list[str]]], how: str
) -> InputError:
    shown = [f"  {each.student}: {', '.join(files[:MOST_SHOWN])}" for each, files in crowded]
    return InputError(
        f"I can't tell whose files these are, so nothing was marked. Read {how}, they are from "
        f"{plural(len(submissions), 'student')}, but here several files answer the same thing:\n"
        + "\n".join(shown[:MOST_SHOWN])
        + "\nPut one file or folder for each student side by side in a folder, or give a --roster "
        "with the names that are in these paths. If it is all one student's, add --single."
    )
