"""Marking a class on all cores. The threads here only wait for their children."""

import os
from collections.abc import Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from pathlib import Path
from shutil import rmtree

from chesskit.teaching.grading.archive import unpack
from chesskit.teaching.grading.course_files import not_read, students_own
from chesskit.teaching.grading.marking import mark
from chesskit.teaching.grading.marks import Job, Task
from chesskit.teaching.grading.session import Session, marking_session
from chesskit.teaching.isolation.members import Member

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def mark_all(task: Task, hand_ins: Sequence[list[Member]]) -> Generator[tuple[int, Job]]:
    """Each hand-in's number and its marks. Only those that are being marked are unpacked."""
    waiting = list(enumerate(hand_ins))[::-1]
    running: dict[Future[None], tuple[int, Job]] = {}
    # The session ends first, which ends its children, and so frees the threads.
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
    answers = students_own(files, session.secret_names, session.secret_files)
    unread = next((file.relative_to(folder).as_posix() for file in not_read(files, answers)), "")
    return Job(folder, files, answers, flags, unread)
