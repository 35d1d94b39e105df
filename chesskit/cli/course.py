"""chesskit course: start a course of your own, or test one and write its handout."""

import os
import signal
from argparse import ArgumentParser, Namespace

from chesskit.cli.terminal import complain
from chesskit.teaching.checker.run.budget import interrupt
from chesskit.teaching.workspace.folder import course_at, open_course, typed_folder
from chesskit.wording import InputError, plural


def add_arguments(parser: ArgumentParser) -> None:
    jobs = parser.add_subparsers(dest="job", required=True, metavar="JOB")
    new = jobs.add_parser("new", help="write a small course that works, to edit")
    new.add_argument("folder", metavar="DIR", type=typed_folder)
    build = jobs.add_parser("build", help="test the course, and write the students' copy")
    build.add_argument("folder", metavar="SOURCE", type=typed_folder)
    build.add_argument(
        "--out", metavar="HANDOUT", required=True, type=typed_folder, help="a folder or a .zip"
    )


def run(arguments: Namespace) -> int:
    from chesskit.teaching.building.build import build  # slow to load; not needed for --help
    from chesskit.teaching.building.new import new_course

    folder = arguments.folder
    if arguments.job == "new":
        new_course(folder)
        print(f"Wrote a course to {folder}.\nEdit it with: chesskit lab {folder}")
        print(f"Hand it out with: chesskit course build {folder} --out handout")
        return 0
    if not folder.exists() and (around := course_at().folder).name == folder.name:
        source, out = map(os.path.relpath, [around, around.parent / arguments.out])
        command = f"chesskit course build {source} --out {out}"
        raise InputError(f"You are inside {folder}, so from here the command is: {command}")
    course = open_course(folder)
    usual = signal.signal(signal.SIGINT, interrupt)
    try:
        build(course, arguments.out, lambda warning: complain(f"Warning: {warning}"))
    finally:
        signal.signal(signal.SIGINT, usual)
    lessons = course.own_lessons
    exercises = plural(sum(len(lesson.exercises) for lesson in lessons), "exercise")
    print(
        f"Wrote {arguments.out}: {plural(len(lessons), 'lesson')} and {exercises}, "
        f"with the solutions {course.settings.solutions}."
    )
    if beside := [name.as_posix() for name in course.own_data if name.parts[0] != "data"]:
        print(f"It also holds these files, which the lessons name: {', '.join(beside)}")
    print(
        f"Students start with: chesskit lab {folder.resolve().name}-work --course {arguments.out}"
    )
    return 0
