"""Grading a class into a folder of results, whose files are replaced all together or not at all."""

import shutil
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from chesskit.files import keep_older, replacing, sweep_up
from chesskit.teaching.grading import uploads
from chesskit.teaching.grading.enrollment import Submission
from chesskit.teaching.grading.gradebook import Entry, Gradebook, require_usable
from chesskit.teaching.grading.marks import Job, Task
from chesskit.teaching.grading.pages import class_page, feedback_page, staff_page
from chesskit.teaching.grading.roster import Roster
from chesskit.teaching.grading.rubric import Rubric
from chesskit.teaching.grading.sheet import FILE, Sheet
from chesskit.teaching.grading.whole_class import mark_all
from chesskit.teaching.isolation.copying import Room, copy
from chesskit.teaching.isolation.members import in_folder
from chesskit.teaching.isolation.scratch import temporary_folder
from chesskit.wording import plural, shorten

REPORTS = ".reports"  # lets a later run rebuild the pages of students who are not in it


class Results(NamedTuple):
    folder: Path
    rubric: Rubric
    roster: Roster | None
    column: int | None  # the roster's column to fill
    is_single: bool

    def write(self, task: Task, handed_in: list[Submission]) -> tuple[list[Entry], list[str]]:
        """Mark the hand-ins and write the folder. Return their entries, and notes to print."""
        sweep_up(self.folder)
        require_usable(Sheet(self.folder), self.rubric)
        with temporary_folder() as reports:
            if (self.folder / REPORTS).is_dir():
                copy(in_folder(self.folder / REPORTS), reports, Room(10**6))
            jobs = _mark(task._replace(reports=reports), handed_in)
            with replacing(self.folder, obsolete=[REPORTS]) as new:
                while True:  # start over if the instructor saves grades.csv meanwhile
                    book = Gradebook(Sheet(self.folder), self.rubric, reports)
                    notes = self._write(book, list(zip(handed_in, jobs, strict=True)), reports, new)
                    if book.sheet.is_current():
                        break
                if (old := book.sheet.content) and old != (new / FILE).read_bytes():
                    kept = keep_older(old, self.folder / "grades-old-{}.csv")
                    notes.insert(0, f"The earlier {FILE} is now {kept.name}.")
        return [entry for entry in book.entries if entry.is_marked_now], notes

    def _write(
        self, book: Gradebook, marked: list[tuple[Submission, Job]], reports: Path, new: Path
    ) -> list[str]:
        rubric, roster = self.rubric, self.roster
        for submission, job in marked:
            book.enter(submission, job)
        absent = book.enter_the_rest(roster)
        book.require_the_same_assignment()
        book.save(new)
        for name in ("feedback", "staff", REPORTS):
            (new / name).mkdir(exist_ok=True)
        for entry in (entry for entry in book.entries if entry.job):
            (new / "feedback" / entry.page).write_bytes(feedback_page(entry, rubric))
            (new / "staff" / entry.page).write_bytes(staff_page(entry, rubric, reports))
            _keep_reports(entry, reports, new / REPORTS)
        (new / "class.html").write_bytes(class_page(book.entries, rubric))
        missing = [entry.record.name_with_id for entry in absent]
        notes = names_note("No hand-in from", missing)
        if earlier := len(book.entries) - len(marked) - len(absent):
            notes.append(f"Kept the marks of {plural(earlier, 'student')} from earlier runs.")
        before, now = ({each.page for each in some} for some in (book.sheet.records, book.entries))
        if any(before):
            newcomers = [e.record.student for e in book.entries if e.page not in before]
            notes += names_note("New", newcomers)
            gone = [each.student for each in book.sheet.records if each.page not in now]
            notes += names_note("Dropped, as grades.csv had no row for them", gone)
        if roster:
            strangers = [each.student for each, _ in marked if not each.enrolled]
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


def _mark(task: Task, handed_in: list[Submission]) -> list[Job]:
    """Mark each hand-in and return a job for each student. Teammates share one job."""
    hand_ins = list({id(each.files): each.files for each in handed_in}.values())
    with closing(mark_all(task, hand_ins)) as marked:
        bar = tqdm(marked, total=len(hand_ins), unit=" hand-ins", leave=False, disable=None)
        jobs = {id(hand_ins[number]): job for number, job in bar}
    return [jobs[id(each.files)] for each in handed_in]


def _keep_reports(entry: Entry, reports: Path, folder: Path) -> None:
    assert entry.job
    marks = [each for mark in entry.job.marks.values() for each in (mark, *mark.parts.values())]
    pages = [Path(mark.report) for mark in marks if mark.report]
    files = [*pages, *(page.with_suffix(".txt") for page in pages)]
    for file in filter(Path.is_file, [*files, reports / Path(entry.record.code).name]):
        shutil.copyfile(file, folder / file.name)


def names_note(title: str, names: Sequence[str]) -> list[str]:
    shown = (shorten(name, 100) for name in names)
    return [f"{title}: {'; '.join(shown)}"] if names else []
