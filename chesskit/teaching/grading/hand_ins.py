"""Who handed in what, by the names that Canvas and Moodle give to files."""

import re
import unicodedata
import zipfile
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path

from chesskit.teaching.grading.archive import COPY, Member, in_folder, in_zip
from chesskit.teaching.grading.roster import told_apart
from chesskit.wording import InputError, file_label

CANVAS = re.compile(
    r"(?P<name>.+?)(?P<late>_LATE|_late)?_(?P<id>\d+)_"
    r"(?:(?:question_\d+_)?(?P<upload>\d+)_(?P<file>.+)|(?:text|link)\.html)"
)
MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
LESSON = re.compile(r"\d\d[a-z]?_[a-z]")


@dataclass
class Submission:
    student: str
    late: bool = False
    files: list[Member] = field(default_factory=list)  # by their paths within the hand-in


def read_submissions(source: Path, results: Path) -> list[Submission]:
    """One for each student, in the order of their names."""
    try:
        members = list(in_folder(source) if source.is_dir() else in_zip(zipfile.ZipFile(source)))
    except (OSError, zipfile.BadZipFile):
        raise InputError(
            f"{file_label(source)} is no folder or zip that I can read; check its name, "
            "or download it again."
        ) from None
    members = [m for m in members if not source.joinpath(*m.parts).is_relative_to(results)]
    if not members:
        raise InputError(f"{file_label(source)} is empty; put each student's file or folder in it.")
    return _by_student(_unwrapped(members))


def _unwrapped(members: list[Member]) -> list[Member]:
    """Step into a folder that holds the whole class, as zipping or unzipping leaves one."""
    if len({member.parts[0] for member in members}) > 1 or _exported(members[0].parts[0]):
        return members
    inside = [member._replace(parts=member.parts[1:]) for member in members if member.parts[1:]]
    names = {member.parts[0] for member in inside}
    one_students = len(names) < 2 or any(LESSON.match(n) or n.endswith(".java") for n in names)
    return members if one_students and not any(map(_exported, names)) else inside


def _by_student(members: list[Member]) -> list[Submission]:
    paths = {member.parts for member in members}
    found: dict[tuple[str, str], Submission] = {}
    for member in members:
        told = _exported(member.parts[0]) or _plain(member, paths)
        name = unicodedata.normalize("NFC", told["name"].encode(errors="replace").decode())
        submission = found.setdefault((name, told.get("id", "")), Submission(name))
        submission.late |= bool(told.get("late"))
        parts = tuple(filter(None, [told["file"], *member.parts[1:]]))
        if parts and not _is_course_copy(member.parts, paths):
            submission.files.append(
                member._replace(parts=parts, upload=int(told.get("upload") or 0))
            )
    namesakes = Counter(name for name, _ in found)
    keys = sorted(found, key=lambda key: (key[0].casefold(), key))
    names = told_apart(
        f"{name} ({id})" if id and namesakes[name] > 1 else name for name, id in keys
    )
    return [replace(found[key], student=name) for key, name in zip(keys, names, strict=True)]


def _is_course_copy(parts: tuple[str, ...], paths: set[tuple[str, ...]]) -> bool:
    """A whole lessons folder may hold the solutions, and old copies, beside the student's work."""
    beside = (*parts[:-2], COPY.sub("", parts[-1]))
    return parts[-2:-1] in (("solutions",), ("backups",)) and beside in paths


def _exported(name: str) -> dict[str, str]:
    match = MOODLE.fullmatch(name) or CANVAS.fullmatch(name)
    return match.groupdict("") if match else {}


def _plain(member: Member, paths: set[tuple[str, ...]]) -> dict[str, str]:
    """A folder or a file with the student's name."""
    name = member.parts[0]
    file = name if member.open and len(member.parts) == 1 else ""
    # student-1 and student-2 are two students, and so are two downloads of 02_sliders.
    if file and not LESSON.match(name):
        has_first = (COPY.sub("", file),) in paths
        name = COPY.sub(lambda copy: "" if has_first or "(" in copy[0] else copy[0], file)
    name, late = re.subn(r"_LATE(?![A-Za-z])", "", Path(name).stem if file else name)
    return {"name": name, "late": "late" * late, "file": file}
