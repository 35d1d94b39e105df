"""chesskit lessons: copy the course to a folder of the learner's own, and keep it up to date."""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from chesskit.cli.terminal import complain
from chesskit.teaching.course.course import Course
from chesskit.teaching.workspace.copying import add, opened_handout, receive, reset, update
from chesskit.teaching.workspace.folder import (
    DEFAULT_FOLDER,
    course_at,
    course_folder,
    is_a_source,
    no_lessons,
    typed_folder,
)
from chesskit.teaching.workspace.update import outdated_notice
from chesskit.wording import InputError, file_label, plural

# We detect an open tab only by its kernel, so we may have rewritten a lesson that is still open.
RELOAD = "If a tab still shows the old text, choose File > Reload Notebook from Disk there."


def add_arguments(parser: ArgumentParser) -> None:
    add_folder(parser)
    add_handout(parser)
    parser.add_argument("--solutions", action="store_true", help="add the solutions/ folder")
    change = parser.add_mutually_exclusive_group()
    change.add_argument(
        "--update", action="store_true", help="put the newest lesson text around your answers"
    )
    change.add_argument("--reset", metavar="NN", help="start one lesson again, such as 03")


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
    course = course_of(folder)
    print(reset(course, folder, Path(course.find_lesson(arguments.reset).file)), RELOAD, sep="\n")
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
    copied = sum(add(folder, name, source) for name, source in files.items())
    kept = f" Kept {plural(len(files) - copied, 'file')} that you already had."
    where = folder.resolve() if folder == Path() else folder
    print(f"Copied {plural(copied, 'file')} to {where}.{kept if copied < len(files) else ''}")
    if notice := outdated_notice(folder):
        print(notice)


def _update(folder: Path, solutions: bool) -> int:
    news = list(update(course_of(folder), folder, solutions))
    for each in news:
        (print if isinstance(each, str) else complain)(str(each))
    if any(isinstance(each, str) for each in news):
        print(RELOAD)
    elif not news:
        print("Your lessons are up to date.")
    return int(any(isinstance(each, InputError) for each in news))
