"""Grading a class into a folder of results, whose files are replaced all together or not at all."""

import json
import os
import shutil
from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from tqdm import tqdm

from chesskit.files import keep_older, replacing, sweep_up
from chesskit.teaching.grading import uploads
from chesskit.teaching.grading.archive import unpack
from chesskit.teaching.grading.course_files import readable_cells, students_own
from chesskit.teaching.grading.gradebook import Entry, Gradebook
from chesskit.teaching.grading.marking import mark
from chesskit.teaching.grading.marks import Job, Task
from chesskit.teaching.grading.pages import class_page, feedback_page, staff_page
from chesskit.teaching.grading.roster import Roster, Submission
from chesskit.teaching.grading.rubric import Rubric
from chesskit.teaching.grading.session import Session, marking_session
from chesskit.teaching.grading.sheet import FILE, Record, Sheet
from chesskit.teaching.isolation.copying import Room, copy
from chesskit.teaching.isolation.members import Member, in_folder
from chesskit.teaching.isolation.scratch import temporary_folder
from chesskit.wording import plural, shorten

REPORTS = ".reports"  # lets a later run rebuild the pages of students who are not in it
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
MOST_SHOWN, LONGEST_SHOWN = 400, 100_000
Marked = dict[Submission, Record]


class Results(NamedTuple):
    folder: Path
    rubric: Rubric
    roster: Roster | None
    column: int | None  # the roster's column to fill
    is_single: bool

    def write(self, task: Task, handed_in: list[Submission]) -> tuple[list[Entry], list[str]]:
        """Mark the hand-ins and write the folder. Return their entries, and notes to print."""
        sweep_up(self.folder)
        with temporary_folder() as reports:
            Gradebook(Sheet(self.folder, reports), self.rubric)  # refuse now, before the marking
            if (self.folder / REPORTS).is_dir():
                copy(in_folder(self.folder / REPORTS), reports, Room(10**6))
            marked = _mark_all(task._replace(reports=reports), handed_in)
            with replacing(self.folder, obsolete=[REPORTS]) as new:
                while True:  # start over if the instructor saves grades.csv meanwhile
                    book = Gradebook(Sheet(self.folder, reports), self.rubric)
                    notes = self._write(book, marked, reports, new)
                    if book.sheet.is_current():
                        break
                if (old := book.sheet.content) and old != (new / FILE).read_bytes():
                    kept = keep_older(old, self.folder / "grades-old-{}.csv")
                    notes.insert(0, f"The earlier {FILE} is now {kept.name}.")
        return [entry for entry in book.entries if entry.is_marked_now], notes

    def _write(self, book: Gradebook, marked: Marked, reports: Path, new: Path) -> list[str]:
        rubric, roster = self.rubric, self.roster
        for submission, record in marked.items():
            book.enter(submission, record)
        absent = book.enter_the_rest(roster)
        book.require_the_same_assignment()
        book.save(new)
        for name in ("feedback", "staff", REPORTS):
            (new / name).mkdir(exist_ok=True)
        for entry in (entry for entry in book.entries if entry.record.marks):
            (new / "feedback" / entry.record.page).write_bytes(feedback_page(entry, rubric))
            (new / "staff" / entry.record.page).write_bytes(staff_page(entry, rubric, reports))
            _keep_reports(entry.record, reports, new / REPORTS)
        (new / "class.html").write_bytes(class_page(book.entries, rubric))
        missing = [entry.record.name_with_id for entry in absent]
        notes = names_note("No hand-in from", missing)
        if earlier := len(book.entries) - len(marked) - len(absent):
            notes.append(f"Kept the marks of {plural(earlier, 'student')} from earlier runs.")
        records = [entry.record for entry in book.entries]
        before, now = ({each.page for each in some} for some in (book.sheet.records, records))
        if any(before):
            newcomers = [each.student for each in records if each.page not in before]
            notes += names_note("New", newcomers)
            gone = [each.student for each in book.sheet.records if each.page not in now]
            notes += names_note("Dropped, as grades.csv had no row for them", gone)
        if roster:
            strangers = [each.student for each in marked if not each.enrolled]
            notes += names_note("Hand-ins with no student", strangers)
        if roster and self.column is not None:
            content, said = uploads.upload(roster, self.column, book.entries)
            (new / "upload.csv").write_bytes(content)
            uploads.write_feedback(new / "feedback.zip", roster, book.entries, rubric)
            notes += [*said, *uploads.other_maximum(roster, self.column, rubric.total)]
        if self.is_single:
            [entry] = [entry for entry in book.entries if entry.is_marked_now]
            (new / "results.json").write_bytes(uploads.gradescope_results(entry, rubric))
            notes.insert(0, f"\n{uploads.as_text(entry, rubric)}\n")
        return notes


def _keep_reports(record: Record, reports: Path, folder: Path) -> None:
    marks = [each for mark in record.marks.values() for each in (mark, *mark.parts.values())]
    pages = [Path(mark.report) for mark in marks if mark.report]
    files = [*pages, *(page.with_suffix(".txt") for page in pages)]
    for file in filter(Path.is_file, [*files, reports / Path(record.code).name]):
        shutil.copyfile(file, folder / file.name)


def names_note(title: str, names: Sequence[str]) -> list[str]:
    shown = (shorten(name, 100) for name in names)
    return [f"{title}: {'; '.join(shown)}"] if names else []


def _mark_all(task: Task, handed_in: list[Submission]) -> Marked:
    """Mark on all cores, with few hand-ins unpacked at a time. Teammates share one record."""
    hand_ins = {id(each.files): each.files for each in handed_in}
    records, running = dict[int, Record](), set[Future[None]]()
    bar = tqdm(total=len(hand_ins), unit=" hand-ins", leave=False, disable=None)
    # The session must close before the pool: killing its children is what frees the threads.
    with bar, ThreadPoolExecutor(CORES) as pool, marking_session(task) as session:
        for number, (key, members) in enumerate(hand_ins.items()):
            folder = session.starter.folder / f"student-{number}"
            job, records[key] = _unpacked(session, members, folder)
            running.add(pool.submit(_mark_one, session, job, records[key]))
            while len(running) > (CORES if len(records) < len(hand_ins) else 0):
                done, running = wait(running, return_when=FIRST_COMPLETED)
                for future in done:
                    future.result()
                    bar.update()
    return {each: records[id(each.files)] for each in handed_in}


def _mark_one(session: Session, job: Job, record: Record) -> None:
    record.marks = mark(session, job)
    shutil.rmtree(job.folder, ignore_errors=True)


def _unpacked(session: Session, members: list[Member], folder: Path) -> tuple[Job, Record]:
    files, flags = unpack(members, folder)
    # The digest leaves out the files' names, since an LMS changes those.
    contents = sorted(sha256(file.read_bytes()).digest() for file in files)
    digest = sha256(b"".join(contents)).hexdigest()[:16]
    job = Job(folder, files, students_own(files, session.secret_names, session.secret_digests))
    record = Record("", digest=digest, hand_in_flags=flags, code=f"{uuid4().hex}.json")
    if reports := session.task.reports:
        (reports / record.code).write_text(json.dumps(_written_code(session, job)), "utf-8")
    return job, record


def _written_code(session: Session, job: Job) -> list[tuple[str, str, str]]:
    """Collect the code that the student wrote, as (file, title, source), for the staff page."""
    found = []
    for file in [*job.answers, *(each for each in job.files if each.suffix == ".java")]:
        name = str(file.relative_to(job.folder))
        for cell in readable_cells(file):
            if cell.source.strip() and not session.course.hands_out(cell.source):
                title = f"{name}, cell {cell.number}" if cell.number else name
                found.append((name, title, cell.source[:LONGEST_SHOWN]))
    return found[:MOST_SHOWN]
