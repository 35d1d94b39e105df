"""Marking a class on all cores. The threads here only wait for their children."""

import json
import os
from collections.abc import Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from shutil import rmtree
from uuid import uuid4

from chesskit.teaching.course.notebook_file import Unreadable, code_cells
from chesskit.teaching.grading.archive import unpack
from chesskit.teaching.grading.course_files import students_own
from chesskit.teaching.grading.marking import mark
from chesskit.teaching.grading.marks import Job, Task
from chesskit.teaching.grading.session import Session, marking_session
from chesskit.teaching.isolation.members import Member

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
MOST_SHOWN, LONGEST_SHOWN = 400, 100_000


def mark_all(task: Task, hand_ins: Sequence[list[Member]]) -> Generator[tuple[int, Job]]:
    """Yield each hand-in's index and marked job. To save space, few are unpacked at a time."""
    waiting = list(enumerate(hand_ins))[::-1]
    running: dict[Future[None], tuple[int, Job]] = {}
    # The session must close before the pool: killing its children is what frees the threads.
    with ThreadPoolExecutor(CORES) as pool, marking_session(task) as session:
        while waiting or running:
            while waiting and len(running) <= CORES:
                number, members = waiting.pop()
                job = _unpacked(session, members, session.starter.folder / f"student-{number}")
                running[pool.submit(mark, session, job)] = number, job
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                number, job = running.pop(future)
                future.result()
                rmtree(job.folder, ignore_errors=True)
                yield number, job


def _unpacked(session: Session, members: list[Member], folder: Path) -> Job:
    files, flags = unpack(members, folder)
    # The digest leaves out the files' names, since an LMS changes those.
    contents = sorted(sha256(file.read_bytes()).digest() for file in files)
    digest = sha256(b"".join(contents)).hexdigest()[:16]
    answers = students_own(files, session.secret_names, session.secret_digests)
    job = Job(folder, files, answers, flags, digest=digest)
    if reports := session.task.reports:
        job.code = f"{uuid4().hex}.json"
        (reports / job.code).write_text(json.dumps(_written_code(session, job)), "utf-8")
    return job


def _written_code(session: Session, job: Job) -> list[tuple[str, str, str]]:
    """Collect the code that the student wrote, as (file, title, source), for the staff page."""
    found = []
    for file in [*job.answers, *(each for each in job.files if each.suffix == ".java")]:
        name = str(file.relative_to(job.folder))
        with suppress(Unreadable):
            for cell in code_cells(file):
                if cell.source.strip() and not session.course.hands_out(cell.source):
                    title = f"{name}, cell {cell.number}" if cell.number else name
                    found.append((name, title, cell.source[:LONGEST_SHOWN]))
    return found[:MOST_SHOWN]
