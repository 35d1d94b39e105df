"""chesskit check: a whole program in any language, or one function in a file."""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from chesskit.cli.terminal import complain
from chesskit.drawing.text import board_text
from chesskit.teaching.checker.examine import examine
from chesskit.teaching.checker.judge.exercise import Exercise
from chesskit.teaching.checker.judge.judgement import Status
from chesskit.teaching.checker.report.parts import Report
from chesskit.teaching.checker.report.result import Result
from chesskit.teaching.course.course import Course
from chesskit.teaching.course.folder import course_at, open_course, typed_folder
from chesskit.teaching.course.saved_work import State
from chesskit.teaching.grading.borrowing import BORROWED, WatchedWork, why_borrowed
from chesskit.teaching.grading.whole_programs import check_hand_in
from chesskit.teaching.programs.check import JOBS, check_program
from chesskit.wording import InputError, quote


def split_words(words: list[str]) -> tuple[list[str], list[str]]:
    at = words.index("--") if "--" in words else len(words)
    return words[:at], words[at + 1 :]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help=f"{', '.join(JOBS)}, or an exercise")
    parser.add_argument(
        "path", metavar="PATH", nargs="?", type=Path, help="a file or a folder; or -- and a command"
    )
    parser.add_argument("--settings", metavar="FILE", type=Path, help="how the program talks")
    parser.add_argument(
        "--course", metavar="SOURCE", type=typed_folder, help="a course of your own"
    )
    parser.add_argument("--json", action="store_true", help="print the record")
    parser.epilog = "The program runs with your rights: this is no security sandbox."


def run(arguments: Namespace) -> int:
    beside = arguments.path.parent if arguments.path else Path()
    course = open_course(arguments.course) if arguments.course else course_at(beside)
    name, command = course.spelling_of(arguments.name, JOBS), arguments.rest
    if bool(command) == bool(arguments.path) or (command and name not in JOBS):
        other = ", a folder, or -- and a command" if name in JOBS else ", a script or a notebook"
        raise InputError(f"Say what to check: chesskit check {name} FILE, with one file{other}.")
    if name in JOBS:
        if sys.stderr.isatty():
            complain("Running the program many times. This can take a minute.")
        settings = arguments.settings and arguments.settings.resolve()
        check = check_hand_in if arguments.path else check_program
        result = check(name, arguments.path or command, settings)
    else:
        result = _check_function(course, course.find(name), arguments.path)
    if isinstance(result, str):
        report = Report(f"{name}: not your own yet.")
        result = Result(name, Status.WRONG, 0, 0, report, BORROWED, why_borrowed(result))
    if arguments.json:
        print(json.dumps(result.to_dict(), indent=2))
    else:
        print("\n\n".join(map(_with_boards, result._sections())))
    return int(result.status is not Status.PASSED)


def _with_boards(result: Result) -> str:
    pictures = result._report.pictures
    boards = [f"\n{caption}".rstrip() + f"\n{board_text(board)}" for board, caption in pictures]
    return "\n".join([str(result), *boards])


def _check_function(course: Course, exercise: Exercise, path: Path) -> Result | str:
    """Its result, or the place where it takes its answers from chesskit."""
    if not path.is_file():
        raise InputError(f"{quote(str(path))} is not a file; give a script or a notebook.")
    name, files = exercise.name, list(dict.fromkeys([path, *path.parent.glob("*.ipynb")]))
    work = WatchedWork(course, path.parent, files, course.lesson_of(name), [], lambda *_: True)
    found = work.judge([exercise], [path])
    if borrowed := work.borrowed([exercise], found):
        return borrowed[name]
    standing = found[name]
    if standing.file:
        with work.function_of(name, standing) as function:
            return examine(exercise, function)
    if standing.state == State.UNREADABLE:
        raise InputError(standing.problem)
    if standing.state == State.BLANK:
        return examine(exercise, None)
    status = Status.ERROR if standing.state == State.BROKEN else Status.NOT_ATTEMPTED
    total, report = len(exercise.key.cases), Report(f"{name}: could not be checked.")
    why = standing.problem or f"Nothing called {name} is defined."
    return Result(name, status, total, total, report, None, why)
