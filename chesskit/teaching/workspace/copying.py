"""Writing lessons into a learner's folder, with a backup of every file that is replaced."""

import json
import os
from collections.abc import Iterator
from pathlib import Path

from chesskit.files import keep_older, replace_file, sweep_up, write_new
from chesskit.teaching.course.course import Course
from chesskit.teaching.course.notebook_file import Notebook, Unreadable, read_bytes
from chesskit.teaching.workspace.folder import BACKUPS, ON_A_SITE
from chesskit.teaching.workspace.update import Copy, fresh_copy
from chesskit.wording import InputError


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
    is_a_lesson = name.suffix == ".ipynb"
    return write_new(
        folder / name, file_of(fresh_copy(source)) if is_a_lesson else source.read_bytes()
    )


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
                if (copy := Copy(folder, name, fresh_copy(source))).is_outdated:
                    backup = rewrite(folder, name, old, file_of(copy.updated(), old), tabs_follow)
                    yield f"Updated {name}. The old file is {backup}."
        except Unreadable as error:
            number = name.name.partition("_")[0]
            cure = (
                "Get a fresh copy of it."
                if ON_A_SITE
                else f"For a fresh copy, use --reset {number}."
            )
            yield InputError(f"{error} {cure}")
        except InputError as error:
            yield error


def reset(course: Course, folder: Path, name: Path, tabs_follow: bool = False) -> str:
    source = course.files(solutions=False)[name]
    if add(folder, name, source):
        return f"Added {name}."
    backup = rewrite(
        folder, name, read_bytes(folder / name), file_of(fresh_copy(source)), tabs_follow
    )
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
