"""Opening an instructor's handout, and storing it in a learner's folder as .course/."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from chesskit.files import replacing
from chesskit.teaching.course.course import HANDOUT_MB, Course
from chesskit.teaching.course.settings import FILE
from chesskit.teaching.isolation.copying import Room, copy, read_zip
from chesskit.teaching.isolation.members import Member, in_folder
from chesskit.teaching.isolation.scratch import temporary_folder
from chesskit.teaching.workspace.folder import (
    BUILT_IN,
    OWN_COURSE,
    course_at,
    is_a_source,
    open_course,
)
from chesskit.wording import InputError, file_label


@contextmanager
def opened_handout(path: Path) -> Iterator[Course]:
    """Open a handout from a folder or a zip. The course may be one folder down."""
    with temporary_folder() as scratch:
        folder = path if path.is_dir() else scratch
        if not path.is_dir():
            _copy_whole(read_zip(path), folder, path)
        found_in = [found.parent for depth in (FILE, f"*/{FILE}") for found in folder.glob(depth)]
        if not found_in:
            raise InputError(f"{file_label(path)} holds no course, since it has no {FILE}.")
        course = open_course(found_in[0])
        if is_a_source(course):
            raise InputError(
                f"{file_label(path)} is the source of a course, with its solutions. Hand out what "
                "this makes: chesskit course build SOURCE --out HANDOUT"
            )
        if not course.own_lessons:
            raise InputError(f"{file_label(path)} holds no lesson; ask for the handout again.")
        yield course


def _copy_whole(members: Iterable[Member], folder: Path, source: Path) -> None:
    copy(members, folder, room := Room(HANDOUT_MB))
    if room.notes:
        raise InputError(
            f"{file_label(source)} can't be used: {room.notes[0]}. Download it again, or ask "
            "your instructor for another."
        )


def receive(handout: Course, folder: Path) -> None:
    had = {each.file for each in course_at(folder).lessons if (folder / each.file).exists()}
    if had and had.isdisjoint(lesson.file for lesson in handout.lessons):
        raise InputError(f"{file_label(folder)} holds another course; name a new folder for this.")
    stored = folder / OWN_COURSE
    if handout.folder in (BUILT_IN, stored.resolve()):
        return
    if folder.resolve().is_relative_to(handout.folder):
        raise InputError("Your folder can't be inside the handout; name one elsewhere.")
    with replacing(folder, obsolete=[OWN_COURSE]) as new:
        _copy_whole(in_folder(handout.folder, follows_links=True), new / OWN_COURSE, handout.folder)
