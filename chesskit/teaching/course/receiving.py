"""Giving a learner's folder the handout that it is a copy of."""

import shutil
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from chesskit.teaching.course.course import Course
from chesskit.teaching.course.folder import (
    BUILT_IN,
    OWN_COURSE,
    course_at,
    is_a_source,
    open_course,
)
from chesskit.teaching.course.settings import FILE
from chesskit.wording import InputError, file_label


@contextmanager
def opened_handout(path: Path) -> Iterator[Course]:
    """From a folder or a zip, which may have a folder around it."""
    with TemporaryDirectory() as scratch:
        folder = path
        if not path.is_dir():
            try:
                with zipfile.ZipFile(path) as archive:
                    archive.extractall(folder := Path(scratch))
            except (OSError, zipfile.BadZipFile):
                raise InputError(
                    f"{file_label(path)} is no folder or zip that I can read; check its name, "
                    "or download it again."
                ) from None
        homes = [found.parent for depth in (FILE, f"*/{FILE}") for found in folder.glob(depth)]
        if not homes:
            raise InputError(f"{file_label(path)} holds no course, since it has no {FILE}.")
        course = open_course(homes[0])
        if is_a_source(course):
            raise InputError(
                f"{file_label(path)} is the source of a course, with its solutions. Hand out what "
                "this makes: chesskit course build SOURCE --out HANDOUT"
            )
        yield course


def receive(handout: Course, folder: Path) -> None:
    had = {each.file for each in course_at(folder).lessons if (folder / each.file).exists()}
    if had and had.isdisjoint(lesson.file for lesson in handout.lessons):
        raise InputError(f"{file_label(folder)} holds another course; name a new folder for this.")
    home = folder / OWN_COURSE
    if handout.folder in (BUILT_IN, home.resolve()):
        return
    if folder.resolve().is_relative_to(handout.folder):
        raise InputError("Your folder can't be inside the handout; name one elsewhere.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # Made beside its place and then moved, so that the folder never has half a course.
        with TemporaryDirectory(dir=folder, prefix=".") as scratch:
            new = shutil.copytree(
                handout.folder, Path(scratch, "new"), copy_function=shutil.copyfile
            )
            if home.exists():
                home.rename(Path(scratch, "old"))
            new.rename(home)
    except OSError as error:
        raise InputError(f"Can't write in {file_label(folder)}: {error.strerror}.") from None
