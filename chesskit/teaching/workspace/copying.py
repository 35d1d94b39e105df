"""Writing a course into a learner's folder: its handout as .course/, and then its lessons.

Every lesson that is replaced gets a backup.
"""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from chesskit.files import keep_older, replace_file, replacing, sweep_up, write_new
from chesskit.teaching.course.course import HANDOUT_MB, Course
from chesskit.teaching.course.notebook_file import Notebook, Unreadable, read_bytes, read_notebook
from chesskit.teaching.course.settings import FILE
from chesskit.teaching.isolation.copying import Room, copy, read_zip
from chesskit.teaching.isolation.members import Member, in_folder
from chesskit.teaching.isolation.scratch import temporary_folder
from chesskit.teaching.workspace.folder import (
    BACKUPS,
    BUILT_IN,
    ON_A_SITE,
    OWN_COURSE,
    course_at,
    is_a_source,
    open_course,
)
from chesskit.teaching.workspace.update import Copy, fresh_copy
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


def file_of(notebook: Notebook, made_from: bytes | None = None) -> bytes:
    if ON_A_SITE:  # the site has no nbformat, and doesn't sign notebooks
        return json.dumps(notebook, indent=1).encode()
    from chesskit.teaching.workspace import jupyter  # slow to load, and seldom needed

    jupyter.sign(content := jupyter.file_bytes(notebook), made_from)
    return content


def add(folder: Path, name: Path, source: Path) -> bool:
    """Copy a course file into the folder if it is missing, and tell whether it was."""
    sweep_up((folder / name).parent)
    if os.path.lexists(folder / name):  # spares making and signing a copy
        return False
    content = file_of(fresh_copy(source)) if name.suffix == ".ipynb" else source.read_bytes()
    return write_new(folder / name, content)


def update(
    course: Course, folder: Path, solutions: bool, tabs_follow: bool = False
) -> Iterator[str | InputError]:
    """Update the lessons. Yield a sentence for each change, and an error for each one skipped."""
    for name, source in course.files(solutions or (folder / "solutions").is_dir()).items():
        try:
            if add(folder, name, source):
                yield f"Added {name}."
            elif name.suffix == ".ipynb":
                old = read_bytes(folder / name)
                copy = Copy(name, read_notebook(folder / name), fresh_copy(source))
                if copy.is_outdated:
                    backup = rewrite(folder, name, old, file_of(copy.updated(), old), tabs_follow)
                    yield f"Updated {name}. The old file is {backup}."
        except Unreadable as error:
            command = f"For a fresh copy, use --reset {name.name.partition('_')[0]}."
            yield InputError(f"{error} {'Get a fresh copy of it.' if ON_A_SITE else command}")
        except InputError as error:
            yield error


def reset(course: Course, folder: Path, name: Path, tabs_follow: bool = False) -> str:
    source = course.files(solutions=False)[name]
    if add(folder, name, source):
        return f"Added {name}."
    old, new = read_bytes(folder / name), file_of(fresh_copy(source))
    backup = rewrite(folder, name, old, new, tabs_follow)
    return f"{name} is a fresh copy now. The old file is {backup}."


def rewrite(folder: Path, name: Path, old: bytes, new: bytes, tabs_follow: bool) -> Path:
    """Back up a notebook, replace it in one step, and return the backup's path.

    `tabs_follow` means that the page has just saved its open tabs and will reload them.
    """
    path = folder / name
    # An open tab may hold unsaved work, and would write the old text back.
    if (not tabs_follow and _is_open(path)) or read_bytes(path) != old:
        raise InputError(
            f"{name} is open in Jupyter, so it was left as it is. Save it, close its tab, and try "
            "again from another notebook or a terminal."
        )
    backup = keep_older(old, folder / BACKUPS / name.with_stem(f"{name.stem}-{{}}"))
    replace_file(path, new)
    return backup.relative_to(folder)


def _is_open(path: Path) -> bool:
    from chesskit.teaching.workspace import jupyter

    return path.resolve() in jupyter.open_notebooks()
