"""Working out who handed in what. If several students might end up in one row, we refuse."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from chesskit.teaching.course.course import MADE_FROM_A_NOTEBOOK
from chesskit.teaching.grading.archive import COPY
from chesskit.teaching.grading.course_files import COURSE_FOLDER, MARKER
from chesskit.teaching.grading.layouts import ANONYMOUS, DATE, Owner, Owners, owners_by_layout
from chesskit.teaching.grading.roster import CANVAS, Roster, Submission, enrolled
from chesskit.teaching.isolation.copying import Room, inside, opened, read_zip, text_of
from chesskit.teaching.isolation.members import CODE, Member, in_folder, of_file
from chesskit.teaching.workspace.work_zip import FOLDER as WORK
from chesskit.wording import InputError, listing, plural, quote

LESSON = re.compile(r"\d\d[a-z]?_[a-z]")
PAPERWORK = re.compile(
    r"(?i).*\.(csv|tsv|xlsx?|ods|toml|docx?|pptx?|odt|pdf)|(readme|roster|index|submission_metadata)(\.\w+)?"
)
TEST_STUDENT = re.compile("studenttest|teststudent")
MOST_SHOWN = 6
CLASS_MB = 100  # the most that unzipping a whole class's download may add
# Such a function takes a file's text, and returns the exercises that it answers.
Answers = Callable[[str], set[str]]
Crowded = dict[Submission, list[str]]  # hand-ins, each with its files that answer alike


class Reading(NamedTuple):
    submissions: list[Submission]  # in the order of their names
    how: str
    left_out: Sequence[str] = ()


def members_of(source: Path, *not_theirs: Path) -> list[Member]:
    """List the download's files, except those under `not_theirs`, such as results or a course."""
    members = list(in_folder(source)) if source.is_dir() else read_zip(source)
    for path in (path for path in not_theirs if source in path.parents):
        members = [m for m in members if not source.joinpath(*m.parts).is_relative_to(path)]
    return members


def read_single(source: Path, *not_theirs: Path) -> Reading:
    """Read one student's hand-in. Even an empty one counts, since an autograder needs results."""
    is_one_file = source.is_file()
    members = [of_file(source, (source.name,))] if is_one_file else members_of(source, *not_theirs)
    return Reading([Submission(source.stem, files=members)], "with --single")


def read_class(members: list[Member], answers: Answers, roster: Roster | None = None) -> Reading:
    members = _unzipped(members, Room(CLASS_MB))
    owners = _exported(members, roster)
    parents = {member.parts[:at] for member in members for at in range(len(member.parts))}
    work = [m for m in members if m.parts not in parents and not _is_paperwork(m)]
    # Any other file in or above the class's folder is either a student's work or paperwork.
    class_folders = {m.parts[: owner.depth] for m, owner in owners.items()} or {_class_folder(work)}
    around = {folder[:depth] for folder in class_folders for depth in range(len(folder) + 1)}
    paths, left_out = {member.parts for member in members}, []
    for member in (m for m in members if m not in owners and m.parts not in around):
        depth = max(at for at in range(len(member.parts)) if member.parts[:at] in around)
        is_claimed = roster and roster.find(Path(member.parts[-1]).stem)
        if depth == len(member.parts) - 1 and _is_paperwork(member) and not is_claimed:
            left_out.append("/".join(member.parts))
        else:
            owners[member] = _named_after(member, depth, paths)
    if not owners:
        raise InputError(f"There are no hand-ins here, only {listing(left_out[:MOST_SHOWN])}.")
    systems = sorted({f"{owner.lms}'s file names" for owner in owners.values() if owner.lms})
    place = "".join(f" in {'/'.join(each)}" for each in class_folders if each and not systems)
    how = f"by {listing(systems)}" if systems else f"as a file or a folder for each{place}"
    _refuse_unknown_layout(owners, roster)
    submissions = _by_student(owners, roster)
    crowded = _crowded(submissions, answers)
    if roster and (found := _by_names(owners, roster, [each.student for each in crowded])):
        submissions, how = _by_student(found, roster), f"{how}, and by the roster's names"
        crowded = _crowded(submissions, answers)
    if 2 * sum(map(_are_of_one_kind, crowded.values())) >= len(submissions):
        raise _ambiguous(submissions, crowded, how)
    for submission, rivals in crowded.items():
        submission.flags.append(f"{listing(rivals[:3])} answer the same, and only one counts")
    strangers = [each for each in submissions if each.lms == CANVAS and not each.enrolled]
    if tests := [each for each in strangers if TEST_STUDENT.fullmatch(each.student)]:
        left_out.append("Canvas's Test Student")
    if not (submissions := [each for each in submissions if each not in tests]):
        raise InputError("There are no hand-ins here, only that of Canvas's Test Student.")
    return Reading(submissions, how, left_out)


def _refuse_unknown_layout(owners: Owners, roster: Roster | None) -> None:
    """Refuse names that differ only from a date onward, as they may be one student's attempts."""
    names = {owner.name for owner in owners.values() if not owner.lms}
    starts = Counter(parts[0] for name in names if len(parts := re.split(DATE, name)) > 1)
    for start in (start for start, count in starts.items() if count > 1 and start.strip(" _-")):
        alike = sorted(name for name in names if name.startswith(start))[:2]
        if not roster or len({roster.find(name) for name in alike} - {None}) < 2:
            raise InputError(
                f"I can't tell whether {listing(map(quote, alike))} are one student's, so nothing "
                "was marked. Put one file or folder for each student side by side in a folder."
            )


def _is_paperwork(member: Member) -> bool:
    return bool(member.open and PAPERWORK.fullmatch(member.parts[-1]))


def _unzipped(members: list[Member], room: Room) -> list[Member]:
    """Open each zip that holds the whole class, which we assume if it is alone or an LMS export."""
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


def _exported(members: list[Member], roster: Roster | None = None) -> Owners:
    """Find the owners of the files that an LMS has named.

    Ordinary names can fit Canvas's pattern, so it counts only if each id belongs to one name.
    """
    owners = owners_by_layout(members)
    canvas = {m: owner for m, owner in owners.items() if owner.lms == CANVAS}
    people = {(owner.id, owner.name, m.parts[: owner.depth]) for m, owner in canvas.items()}
    names, ids = ({person[at] for person in people} for at in (1, 0))
    others = [m for m in members if m not in owners and m.parts[-1].lower().endswith(CODE)]
    is_canvas = len(ids) == len(people) and (len(names) > 1 or len(ids) == 1)
    known = {each.id for each in roster.students} if roster and roster.lms == CANVAS else set()
    if (is_canvas and len(canvas) >= len(others)) or (len(ids) == len(people) and ids & known):
        return owners
    return {member: owner for member, owner in owners.items() if member not in canvas}


def _class_folder(work: list[Member]) -> tuple[str, ...]:
    """Find the innermost folder around all the work, or its parent if it is one student's."""
    levels = zip(*(member.parts[:-1] for member in work), strict=False)
    folder = tuple(names[0] for names in takewhile(lambda names: len({*names}) == 1, levels))
    if WORK in folder:  # from Download my work, which its owner may have renamed
        return folder[: max(folder.index(WORK) - 1, 0)]
    entries = {member.parts[len(folder)] for member in work}
    lessons = [name.partition("_")[0] for name in entries if LESSON.match(name)]
    suffixes = Counter(Path(name).suffix.lower() for name in entries)
    texts = suffixes[".txt"] + suffixes[".md"]  # notes and data, which may lie beside one script
    is_one_students = (
        len(entries) < 2
        or len(entries) - texts == 1
        or 0 < len(lessons) == len(set(lessons))
        or suffixes[".java"]
        or (suffixes[".ipynb"] == 1 and not suffixes[".zip"])
    )
    return folder[:-1] if is_one_students else folder


def _named_after(member: Member, depth: int, paths: set[tuple[str, ...]]) -> Owner:
    """Take the student's name from the folder or the file at this depth of the path."""
    name = member.parts[depth]
    file = name if member.open and len(member.parts) == depth + 1 else ""
    # student-1 and student-2 are two students, and so are two downloads of 02_sliders.
    if file and not LESSON.match(name) and not name.startswith(WORK):
        has_first = (*member.parts[:depth], COPY.sub("", file)) in paths
        name = COPY.sub(lambda copy: "" if has_first or "(" in copy[0] else copy[0], file)
    stem = Path(name).stem if file or name.lower().endswith(".zip") else name
    name, late = re.subn(r"_LATE(?![A-Za-z])", "", stem)
    return Owner(depth, name, file, late="late" * late)


def _by_names(owners: Owners, roster: Roster, crowded: list[str]) -> Owners:
    """Reassign doubtful files to roster names found in their paths. Return {} if none moves."""

    def named_in(member: Member, start: int) -> Owner | None:
        for depth, part in list(enumerate(member.parts))[start:]:
            file = part if member.open and depth == len(member.parts) - 1 else ""
            if student := roster.find(Path(part).stem if file or part.endswith(".zip") else part):
                return Owner(depth, student.name, file, id=student.id)
        return None

    found: Owners = {}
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
    # Drop the folders that those files were in, so that they don't count as students.
    return {m: each for m, each in found.items() if moved and (m.open or each.name not in moved)}


def _by_student(owners: Owners, roster: Roster | None) -> list[Submission]:
    found: dict[tuple[str, str], Submission] = {}
    for member, owner in owners.items():
        name = unicodedata.normalize("NFC", owner.name.encode(errors="replace").decode())
        made = Submission(name, owner.lms, owner.id, team=owner.team)
        submission = found.setdefault((name, owner.id), made)
        submission.flags = submission.flags or ["late"] * bool(owner.late)
        if owner.upload and owner.lms == CANVAS:
            submission.uploads.append(member.parts[owner.depth])
        if parts := tuple(filter(None, [owner.file, *member.parts[owner.depth + 1 :]])):
            submission.files.append(member._replace(parts=parts, upload=int(owner.upload or 0)))
    return enrolled(list(found.values()), roster)


def _crowded(submissions: list[Submission], answers: Answers) -> Crowded:
    """Find hand-ins that may mix several students' work, with the files that answer alike."""

    def is_certain(each: Submission) -> bool:
        is_anonymous = any(re.fullmatch(ANONYMOUS, name) for name in each.uploads)
        return bool(each.lms) and (each.lms != CANVAS or bool(each.enrolled) or is_anonymous)

    doubtful = (each for each in submissions if not is_certain(each))
    return {each: rivals for each in doubtful if (rivals := _rivals_among(each.files, answers))}


def _ambiguous(submissions: list[Submission], crowded: Crowded, how: str) -> InputError:
    shown = [f"  {each.student}: {', '.join(crowded[each][:MOST_SHOWN])}" for each in crowded]
    return InputError(
        f"I can't tell whose files these are, so nothing was marked. Read {how}, they are from "
        f"{plural(len(submissions), 'student')}, but here several files answer the same thing:\n"
        + "\n".join(shown[:MOST_SHOWN])
        + "\nPut one file or folder for each student side by side in a folder, or give a --roster "
        "with the names that are in these paths. If it is all one student's, add --single."
    )


def _rivals_among(members: Iterable[Member], answers: Answers) -> list[str]:
    """Find a hand-in's files that answer the same exercise, and so may be several students'."""
    room = Room()
    code = {
        "/".join(COPY.sub("", part) for part in member.parts): member
        for member in opened(members, room)
        if member.open
        and member.parts[-1].lower().endswith(CODE)
        and room.take(member.size)
        and not any(map(COURSE_FOLDER.fullmatch, member.parts[:-1]))
    }
    texts = {path: text_of(code[path]) for path in code if len(code) > 1}
    answered = {
        path: answers(text)
        for path, text in texts.items()
        if MARKER not in text and not text.startswith(MADE_FROM_A_NOTEBOOK)
    }
    # One "Download my work" folder is one student's, so its files count as a single source.
    sources = {
        (path.partition(f"{WORK}/")[0], name) for path in answered for name in answered[path]
    }
    counts = Counter(name for _, name in sources)
    return sorted(path for path in answered if any(counts[name] > 1 for name in answered[path]))


def _are_of_one_kind(rivals: list[str]) -> bool:
    """Tell whether two share a suffix. One student may well hand in a notebook and a script."""
    return len({Path(path).suffix.lower() for path in rivals}) < len(rivals)
