"""chesskit grade: mark a class, and write its spreadsheet and pages."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from shutil import rmtree
from tempfile import TemporaryDirectory

from tqdm import tqdm

from chesskit.files import keep_older, write_new
from chesskit.teaching.course.folder import course_at, open_course, typed_folder
from chesskit.teaching.grading.archive import unpack
from chesskit.teaching.grading.choice import choose_exercises
from chesskit.teaching.grading.gradebook import class_page, feedback_page, spreadsheet
from chesskit.teaching.grading.hand_ins import Submission, read_submissions
from chesskit.teaching.grading.marks import Job, Task
from chesskit.teaching.grading.roster import safe_name, told_apart
from chesskit.teaching.grading.workers import run_all
from chesskit.wording import InputError, file_label, plural


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("submissions", metavar="SUBMISSIONS", help="a folder or a zip")
    work = parser.add_mutually_exclusive_group(required=True)
    work.add_argument("--lesson", metavar="NN", help="every exercise of a lesson, such as 02")
    work.add_argument(
        "--exercises",
        metavar="NAME",
        nargs="+",
        help="exercises; validate, capture or play; or a .py file of your own exercises",
    )
    parser.add_argument(
        "--course", metavar="SOURCE", type=typed_folder, help="a course of your own"
    )
    parser.add_argument("--out", metavar="DIR", required=True, help="where the results go")
    parser.add_argument(
        "--allow", metavar="NAME", nargs="+", default=[], help="let answers use ck.NAME"
    )
    parser.add_argument(
        "--seconds", type=float, default=20, help="for each answer; default: %(default)s"
    )


def run(arguments: Namespace) -> int:
    source, out = (typed_folder(word).resolve() for word in (arguments.submissions, arguments.out))
    if out == source:
        raise InputError("The results would lie among the submissions; give another --out folder.")
    if not 0 < arguments.seconds <= 3600:
        raise InputError("--seconds must be above 0, and at most 3600.")
    course = open_course(arguments.course) if arguments.course else course_at()
    title, exercises, own_files = choose_exercises(course, arguments.lesson, arguments.exercises)
    handed_in = read_submissions(source, out)
    jobs = []
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        allowed = [name.removeprefix("ck.") for name in arguments.allow]
        task = Task(course.folder, exercises, own_files, allowed, arguments.seconds, Path(scratch))
        marked = run_all(task, _unpacked(handed_in, Path(scratch)))
        for job in tqdm(marked, total=len(handed_in), unit=" students", leave=False, disable=None):
            _save(out / "feedback" / job.page, feedback_page(job, title))
            rmtree(job.folder, ignore_errors=True)
            jobs.append(job)
        jobs.sort(key=lambda job: job.student.casefold())
        _save_grades(out / "grades.csv", spreadsheet(jobs, exercises))
        _save(out / "class.html", class_page(jobs, exercises, title))
    average = sum(job.points for job in jobs) / len(jobs)
    flagged = sum(bool(job.all_flags) for job in jobs)
    print(
        f"Marked {plural(len(jobs), 'student')}: {average:.1f} of {len(exercises)} on average, "
        f"{flagged:,} flagged.\nOpen {Path(arguments.out, 'class.html')}. "
        "Beside it are grades.csv and feedback/."
    )
    return 0


def _unpacked(handed_in: list[Submission], scratch: Path) -> Iterator[Job]:
    names = told_apart(safe_name(submission.student) for submission in handed_in)
    for number, (submission, name) in enumerate(zip(handed_in, names, strict=True)):
        folder = scratch / f"student-{number}"
        files, flags = unpack(submission.files, folder)
        yield Job(
            submission.student, f"{name}.html", folder, files, ["late"] * submission.late + flags
        )


def _save(path: Path, content: bytes) -> None:
    with suppress(OSError):
        path.unlink()
    if not write_new(path, content):
        raise InputError(f"Can't replace {file_label(path)}; close it, or choose another --out.")


def _save_grades(path: Path, content: bytes) -> None:
    """An instructor may have edited the last run's marks, so those are kept."""
    if path.is_file() and (old := path.read_bytes()) != content:
        kept = keep_older(old, path.with_name("grades-old-{}.csv"))
        print(f"The earlier {path.name} is now {kept.name}.")
    _save(path, content)
