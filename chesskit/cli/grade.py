"""chesskit grade: mark a class, and write its spreadsheet and pages."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from chesskit.cli.check import add_marking_options, tell_what_does_not_hold
from chesskit.teaching.course.course import Course
from chesskit.teaching.grading import uploads
from chesskit.teaching.grading.gradebook import Entry
from chesskit.teaching.grading.hand_ins import members_of, read_class, read_single
from chesskit.teaching.grading.marks import NOT_FOUND, Task
from chesskit.teaching.grading.results import Results, names_note
from chesskit.teaching.grading.roster import read_class_list
from chesskit.teaching.grading.rubric import choose_rubric
from chesskit.teaching.grading.tables import as_number
from chesskit.teaching.workspace.folder import BUILT_IN, course_at, open_course, typed_folder
from chesskit.wording import InputError, file_label, plural


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("submissions", metavar="SUBMISSIONS", help="a folder or a zip")
    work = parser.add_mutually_exclusive_group()
    work.add_argument("--lesson", metavar="NN", help="every exercise of a lesson, such as 02")
    work.add_argument(
        "--exercises",
        metavar="NAME",
        nargs="+",
        default=[],
        help="exercises; validate, capture or play; or a .py file of your own exercises",
    )
    words = "what is marked, and each row's points"
    parser.add_argument("--rubric", metavar="FILE", type=typed_folder, help=words)
    parser.add_argument(
        "--roster",
        metavar="FILE",
        type=typed_folder,
        action="append",
        help="Canvas's gradebook export, Moodle's grading worksheet, or names; again for groups",
    )
    parser.add_argument("--column", metavar="NAME", help="the roster's column to fill")
    parser.add_argument("--single", action="store_true", help="it is all one student's work")
    parser.add_argument("--out", metavar="DIR", required=True, help="where the results go")
    parser.add_argument(
        "--allow", metavar="NAME", nargs="+", default=[], help="let answers use ck.NAME"
    )
    parser.add_argument(
        "--seconds", type=float, default=20, help="for each answer; default: %(default)s"
    )
    add_marking_options(parser)


def run(arguments: Namespace) -> int:
    source, out = (typed_folder(word).resolve() for word in (arguments.submissions, arguments.out))
    _refuse_odd_flags(arguments, source, out)
    course = open_course(arguments.course) if arguments.course else course_at()
    settings = arguments.settings and arguments.settings.resolve()
    rubric = choose_rubric(
        course, arguments.lesson, arguments.exercises, arguments.rubric, settings
    )
    roster = read_class_list(*arguments.roster) if arguments.roster else None
    column = uploads.grade_column(roster, arguments.column) if roster else None
    if arguments.single:
        handed_in, how, left_out = read_single(source, out, course.folder)
    elif members := members_of(source, out, course.folder):
        handed_in, how, left_out = read_class(members, rubric.answered_in, roster)
    else:
        raise InputError(f"{file_label(source)} is empty; put each student's file or folder in it.")
    print(f"Found {plural(len(handed_in), 'student')}, {how}.")
    for note in names_note("Left out, as nobody's work", left_out):
        print(note)
    tell_what_does_not_hold(rubric.exercises, settings)
    allowed = [name.removeprefix("ck.") for name in arguments.allow]
    seconds, unconfined = arguments.seconds, arguments.unconfined
    task = Task(course.folder, rubric.exercises, rubric.own, allowed, seconds, settings, unconfined)
    marked, notes = Results(out, rubric, roster, column, arguments.single).write(task, handed_in)
    average = sum(entry.points for entry in marked) / len(marked)
    print(
        f"Marked {plural(len(marked), 'student')}: {average:.1f} of {as_number(rubric.total)} "
        f"on average, {sum(bool(entry.flags) for entry in marked):,} flagged."
    )
    for note in [*notes, *_doubts(arguments, course, marked)]:
        print(note)
    print(f"Open {Path(arguments.out, 'class.html')}. Beside it are grades.csv and feedback/.")
    return 0


def _refuse_odd_flags(arguments: Namespace, source: Path, out: Path) -> None:
    if arguments.lesson is None and not arguments.exercises and not arguments.rubric:
        raise InputError("Say what to mark, with --lesson, --exercises or --rubric.")
    if out == source:
        raise InputError("The results would lie among the submissions; give another --out folder.")
    if not 0 < arguments.seconds <= 3600:
        raise InputError("--seconds must be above 0, and at most 3600.")
    if arguments.column and not arguments.roster:
        raise InputError("--column names a column of the roster; give --roster too.")
    if arguments.single and arguments.roster:
        raise InputError("--single is for one student, and --roster for a class; leave one out.")


def _doubts(arguments: Namespace, course: Course, marked: list[Entry]) -> Iterator[str]:
    empty = sum(not cell for entry in marked for cell in entry.cells.values())
    if empty and not arguments.single:
        yield f"Fill in the {plural(empty, 'empty cell')} of grades.csv, and run this again."
    if course.settings.built and course.settings.solutions == "hidden" and not arguments.single:
        yield "Warning: a handout has no hidden cases. To use them, give --course the source."
    marks = [mark for entry in marked for mark in entry.record.marks.values()]
    if all(mark.sentence == NOT_FOUND.sentence for mark in marks):
        own = " For a course of your own, add --course." if course.folder == BUILT_IN else ""
        yield f"Warning: no hand-in has any of these exercises.{own}"
