"""chesskit check: a whole program in any language, or one function in a file.

It is `chesskit grade` for one student and one exercise.
"""

import json
import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from chesskit.cli.terminal import complain
from chesskit.teaching.checker.judge.judgement import NOT_ATTEMPTED, Status
from chesskit.teaching.checker.report.parts import Report
from chesskit.teaching.checker.report.result import Result
from chesskit.teaching.grading.course_files import students_own
from chesskit.teaching.grading.marking import mark
from chesskit.teaching.grading.marks import BORROWED, NOT_FOUND, NOTHING, Job, Mark, Task
from chesskit.teaching.grading.session import Session, marking_session
from chesskit.teaching.isolation import confinement
from chesskit.teaching.isolation.copying import Room, copy
from chesskit.teaching.isolation.members import in_folder, of_file
from chesskit.teaching.isolation.scratch import MOST_FILES, MOST_MEGABYTES
from chesskit.teaching.programs.check import JOBS, invents_pieces, settings_for
from chesskit.teaching.programs.process.program import root_of
from chesskit.teaching.workspace.folder import course_at, open_course, typed_folder
from chesskit.wording import InputError, quote

CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def split_words(words: list[str]) -> tuple[list[str], list[str]]:
    at = words.index("--") if "--" in words else len(words)
    return words[:at], words[at + 1 :]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help=f"{', '.join(JOBS)}, or an exercise")
    parser.add_argument(
        "path", metavar="PATH", nargs="?", type=Path, help="a file or a folder; or -- and a command"
    )
    parser.add_argument("--json", action="store_true", help="print the record")
    add_marking_options(parser)


def add_marking_options(parser: ArgumentParser) -> None:
    words = "a course of your own"
    parser.add_argument("--course", metavar="SOURCE", type=typed_folder, help=words)
    words = "a chesskit.toml that says how a whole program talks"
    parser.add_argument("--settings", metavar="FILE", type=typed_folder, help=words)
    words = "where the system can't confine them, run other languages than Python all the same"
    parser.add_argument("--unconfined", action="store_true", help=words)


def tell_what_does_not_hold(names: Sequence[str], settings: Path | None) -> None:
    if "play" in names and settings and invents_pieces("play", settings):
        complain("Invented pieces don't affect play, which is checked with the usual ones.")
    if not confinement.is_available():
        complain(
            "This system can't confine a process, so only a guard inside Python holds the code "
            "back. That stops accidents, but not code that is written to get around it."
        )


def run(arguments: Namespace) -> int:
    path: Path = arguments.path or Path()
    course = open_course(arguments.course) if arguments.course else course_at(path.parent)
    name, command = course.spelling_of(arguments.name, JOBS), arguments.rest
    if bool(command) == bool(arguments.path) or (command and name not in JOBS):
        other = ", a folder, or -- and a command" if name in JOBS else ", a script or a notebook"
        raise InputError(f"Say what to check: chesskit check {name} FILE, with one file{other}.")
    settings = arguments.settings and arguments.settings.resolve()
    if name not in JOBS and not path.is_file():
        raise InputError(f"{quote(str(path))} is not a file; give a script or a notebook.")
    if not path.exists():
        raise InputError(f"There is no file or folder {quote(str(path))}; check its name.")
    if name in JOBS:
        settings_for(name, settings)
        if sys.stderr.isatty():
            complain("Running the program many times. This can take a minute.")
    tell_what_does_not_hold([name], settings)
    task = Task(course.folder, [name], settings=settings, unconfined=arguments.unconfined)
    with marking_session(task) as session:
        marks = mark(session, _copied(session, path.resolve(), command))
    total = session.facts[name].visible + session.facts[name].hidden if name in session.facts else 0
    result = _result_of(name, marks[name], total)
    if arguments.json:
        print(json.dumps(result.to_dict(), indent=2))
    else:
        print("\n\n".join(map(_with_boards, result._sections())))
    return int(result.status is not Status.PASSED)


def _copied(session: Session, path: Path, command: list[str]) -> Job:
    """Copy the path and the files around it as a hand-in, leaving out the course's source."""
    root, course = path if path.is_dir() else root_of(path), session.course.folder
    around = (each for each in in_folder(root) if each.open)
    if root in course.parents:
        around = (each for each in around if course not in root.joinpath(*each.parts).parents)
    elif root.is_relative_to(course):  # an author is checking a solved lesson
        around = (each for each in around if "checks" not in each.parts)
    named = [of_file(path, path.relative_to(root).parts)] if path.is_file() else []
    folder = session.starter.folder / "student" / (root.name or "work")
    files = copy([*named, *islice(around, MOST_FILES)], folder, Room(MOST_MEGABYTES))
    if not named:
        notebooks = [file for file in files if file.suffix == ".ipynb"]
        return Job(folder, files, students_own(notebooks, set(), set()), command=command)
    if (main := folder / path.relative_to(root)) not in files:
        raise InputError(f"{quote(path.name)} can't be read, or is over {MOST_MEGABYTES} MB.")
    others = [file for file in sorted(main.parent.glob("*.ipynb")) if file != main]
    return Job(folder, files, [main], others=others, main=main)


def _result_of(name: str, found: Mark, total: int) -> Result:
    """Give the mark's own result, or make a short one for a mark that has no report."""
    if found.result is not None:
        return found.result
    if found.status == Status.PASSED:
        return Result(name, Status.PASSED, 0, total, Report(f"{name}: correct! {found.sentence}"))
    if found.status == BORROWED:
        report = Report(f"{name}: not your own yet.")
        return Result(name, Status.WRONG, 0, 0, report, BORROWED, found.sentence)
    if found.status == Status.UNCLEAR or found.flag == found.sentence:  # or a file is damaged
        raise InputError(found.sentence)
    if found.sentence == NOTHING.sentence:
        report = Report(f"{name}: waiting for your code.")
        return Result(name, Status.NOT_ATTEMPTED, total, total, report, *NOT_ATTEMPTED[:2])
    why = f"Nothing called {name} is defined." if found.flag == NOT_FOUND.flag else found.sentence
    summary = "not right yet." if found.status == Status.WRONG else "could not be checked."
    return Result(name, Status(found.status), total, total, Report(f"{name}: {summary}"), None, why)


def _with_boards(result: Result) -> str:
    pictures = result._report.pictures
    boards = [f"\n{caption}".rstrip() + f"\n{board.text}" for board, caption in pictures]
    # Replace control characters from a student's text, which a terminal would obey.
    return CONTROLS.sub("?", "\n".join([str(result), *boards]))
