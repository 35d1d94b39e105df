"""chesskit lessons: copy the course to a folder of the learner's own, and keep it up to date."""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from chesskit.cli.terminal import complain
from chesskit.files import keep_older, replace_file, write_new
from chesskit.teaching.course.course import Course
from chesskit.teaching.course.folder import (
    BACKUPS,
    DEFAULT_FOLDER,
    course_at,
    course_folder,
    is_a_source,
    no_lessons,
    typed_folder,
)
from chesskit.teaching.course.notebook_file import Unreadable, read_bytes
from chesskit.teaching.course.receiving import opened_handout, receive
from chesskit.teaching.course.update import Copy, fresh_copy, outdated_notice
from chesskit.wording import InputError, file_label, plural

# Jupyter knows of a tab only by its kernel, so one whose kernel is shut down can't be seen.
RELOAD = "If a tab still shows the old text, choose File > Reload Notebook from Disk there."


def add_arguments(parser: ArgumentParser) -> None:
    add_folder(parser)
    add_handout(parser)
    parser.add_argument("--solutions", action="store_true", help="add the solutions/ folder")
    change = parser.add_mutually_exclusive_group()
    change.add_argument(
        "--update", action="store_true", help="put the newest lesson text around your answers"
    )
    change.add_argument("--reset", metavar="NN", help="start one lesson afresh, such as 03")


def add_folder(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        metavar="DIR",
        nargs="?",
        type=typed_folder,
        default=course_folder(),
        help=f"default: {DEFAULT_FOLDER}, or the course folder that you are in",
    )


def add_handout(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--course",
        metavar="HANDOUT",
        type=typed_folder,
        help="your instructor's course: a folder or a zip",
    )


def take_handout(arguments: Namespace) -> None:
    if arguments.course:
        with opened_handout(arguments.course) as handout:
            receive(handout, arguments.folder)


def run(arguments: Namespace) -> int:
    folder: Path = arguments.folder
    only_copies = arguments.reset is None and not arguments.update
    if not only_copies and not os.path.isdir(folder):
        raise no_lessons(folder)
    take_handout(arguments)
    if only_copies:
        copy_course(folder, arguments.solutions)
        return 0
    if arguments.update:
        return _update(folder, arguments.solutions)
    _reset(folder, Path(course_of(folder).find_lesson(arguments.reset).file))
    return 0


def course_of(folder: Path) -> Course:
    course = course_at(folder)
    if is_a_source(course):
        raise InputError(
            f"{file_label(folder)} is within the source of a course. For a learner's copy, build "
            "its handout, and name a folder elsewhere."
        )
    return course


def copy_course(folder: Path, solutions: bool) -> None:
    files = course_of(folder).files(solutions)
    copied = sum(_add(folder, name, source) for name, source in files.items())
    kept = f" Kept {plural(len(files) - copied, 'file')} that you already had."
    where = folder.resolve() if folder == Path() else folder
    print(f"Copied {plural(copied, 'file')} to {where}.{kept if copied < len(files) else ''}")
    if notice := outdated_notice(folder):
        print(notice)


def _add(folder: Path, name: Path, source: Path) -> bool:
    if name.suffix != ".ipynb" or os.path.lexists(folder / name):
        return write_new(folder / name, source.read_bytes())
    from chesskit.teaching.course import (
        jupyter,  # slow to load, and most runs have nothing to write
    )

    content = jupyter.file_bytes(fresh_copy(source))
    jupyter.sign(content)
    return write_new(folder / name, content)


def _update(folder: Path, solutions: bool) -> int:
    changes, problems = 0, 0
    for name, source in (
        course_of(folder).files(solutions or (folder / "solutions").is_dir()).items()
    ):
        try:
            if _add(folder, name, source):
                print(f"Added {name}.")
                changes += 1
            elif name.suffix == ".ipynb":
                old = read_bytes(folder / name)
                if (copy := Copy(folder, name, fresh_copy(source))).is_outdated:
                    backup = _rewrite(folder, name, old, copy.updated())
                    print(f"Updated {name}. The old file is {backup}.")
                    changes += 1
        except InputError as error:
            cure = f" For a fresh copy, use --reset {name.name.partition('_')[0]}."
            complain(f"{error}{cure if isinstance(error, Unreadable) else ''}")
            problems += 1
    if not changes and not problems:
        print("Your lessons are up to date.")
    elif changes:
        print(RELOAD)
    return 1 if problems else 0


def _reset(folder: Path, name: Path) -> None:
    source = course_of(folder).files(solutions=False)[name]
    if _add(folder, name, source):
        print(f"Added {name}.")
    else:
        backup = _rewrite(folder, name, read_bytes(folder / name), fresh_copy(source))
        print(f"{name} is a fresh copy now. The old file is {backup}.\n{RELOAD}")


def _rewrite(folder: Path, name: Path, old: bytes, notebook: dict[str, object]) -> Path:
    """The old file is safe before the new one takes its place in a single step."""
    from chesskit.teaching.course import jupyter

    path, content = folder / name, jupyter.file_bytes(notebook)
    # An open tab may hold unsaved work, and would write the old text back.
    if path.resolve() in jupyter.open_notebooks() or read_bytes(path) != old:
        raise InputError(
            f"{name} is open in Jupyter, so it was left as it is. Save it, close its tab, and run "
            "this again from another notebook or a terminal."
        )
    backup = keep_older(old, folder / BACKUPS / name.with_stem(f"{name.stem}-{{}}"))
    jupyter.sign(content, made_from=old)
    replace_file(path, content)
    return backup.relative_to(folder)
