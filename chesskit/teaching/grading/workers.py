"""A fresh process for each student, on all cores, started again after a hang or a crash."""

import faulthandler
import json
import multiprocessing
import os
import time
from collections.abc import Iterator
from contextlib import chdir, suppress
from multiprocessing.connection import Connection, wait
from typing import Any

import psutil

from chesskit.teaching.grading import marking
from chesskit.teaching.grading.marks import Job, Mark, Task
from chesskit.teaching.programs.check import JOBS
from chesskit.teaching.programs.process.process import end_family

MOST_MB = 1000
START_SECONDS = 120  # the student's clock starts when their process is ready
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
# A fork server, where there is one, saves each process the imports. It runs no student's code.
HAS_SERVER = "forkserver" in multiprocessing.get_all_start_methods()
WARM_UP = "CHESSKIT_WARM_UP"


def run_all(task: Task, jobs: Iterator[Job]) -> Iterator[Job]:
    """Give each job back with its marks. Only as many are taken as there are cores."""
    os.environ[WARM_UP] = json.dumps([str(task.course), task.exercises])
    workers: list[Worker] = []
    try:
        while True:
            while len(workers) < CORES and (job := next(jobs, None)):
                workers.append(Worker(task, job))
            if not workers:
                return
            wait([worker.pipe for worker in workers], timeout=0.1)
            for worker in [worker for worker in workers if worker.is_done()]:
                workers.remove(worker)
                yield worker.job
    finally:
        for worker in workers:
            worker.stop()


class Worker:
    def __init__(self, task: Task, job: Job) -> None:
        self.task, self.job, self.todo = task, job, list(task.exercises)
        self._start()

    def _start(self) -> None:
        context: Any = multiprocessing.get_context("forkserver" if HAS_SERVER else "spawn")
        if HAS_SERVER:
            context.set_forkserver_preload([f"{__package__}.warm_up"])
        self.pipe, their_end = context.Pipe(duplex=False)
        arguments = self.task, self.job, self.todo, their_end
        self.process = context.Process(target=_work, args=arguments)
        # A new Python imports from where it starts, and "." may hold a student's random.py.
        with their_end, chdir(self.task.reports):
            self.process.start()
        self.step, self.exercise = "", ""  # what the process last said that it would do
        self.pid, self.since = self.process.pid or 0, time.monotonic() + START_SECONDS

    def is_done(self) -> bool:
        """Take the marks that have come, and go on past a step that ends the process."""
        trouble = self._listen()
        if self.todo and not trouble:
            return False
        self.stop()
        if self.todo and trouble and self.step not in ("", *self.job.troubles):
            self.job.troubles[self.step] = self.exercise, trouble
            self._start()
            return False
        left = {name: trouble for name in self.todo if trouble} | self.job.marks
        self.job.marks = {name: left[name] for name in self.task.exercises}
        return True

    def _listen(self) -> Mark | None:
        try:
            was_alive = self.process.is_alive()
            while self.todo and self.pipe.poll():
                self.since = time.monotonic()
                match json.loads(self.pipe.recv_bytes()):
                    case [step, exercise]:
                        self.step, self.exercise = step, exercise
                    case [name, fields, is_final]:
                        self.job.marks[name] = Mark(*fields)
                        self.todo = [each for each in self.todo if each != name or not is_final]
            if not was_alive:
                raise EOFError
        except (EOFError, OSError, ValueError):
            return _ended("error", "shut Python down")
        with suppress(psutil.Error):  # it has just ended, and its last marks may be in the pipe
            if psutil.Process(self.pid).memory_info().rss > MOST_MB * 2**20:
                return _ended("stopped", f"took over {MOST_MB:,} MB")
        if self.todo and time.monotonic() - self.since > self.task.limit(self.exercise):
            if self.exercise in JOBS:  # those runs have limits of their own, so the delay is ours
                return Mark("unclear", "Checking took too long.", flag="mark by hand; out of time")
            return _ended("stopped", "did not finish in time")
        return None

    def stop(self) -> None:
        if self.process.is_alive():
            end_family(self.pid)
        self.process.join()
        self.pipe.close()


def _ended(status: str, what: str) -> Mark:
    return Mark(status, f"Your code {what}, so it gave no answer.", group=what, flag=what)


def _work(task: Task, job: Job, names: list[str], pipe: Connection) -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)

    def guard(step: str, exercise: str) -> bool:
        # Should the command itself be killed, this still ends a process that hangs.
        faulthandler.dump_traceback_later(3 * task.limit(exercise), exit=True, file=nowhere)
        pipe.send_bytes(json.dumps([step, exercise]).encode())
        return step not in job.troubles

    for message in marking.marks(task, job, names, guard):
        pipe.send_bytes(json.dumps(message).encode())
