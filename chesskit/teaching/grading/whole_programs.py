"""Checking a whole program from a hand-in. This process is not confined, but each run is."""

from contextlib import chdir
from pathlib import Path

from chesskit.teaching.checker.report.result import Result
from chesskit.teaching.grading.borrowing import in_programs
from chesskit.teaching.grading.marks import Job, Task
from chesskit.teaching.grading.portable import portable
from chesskit.teaching.isolation.in_child import Parent
from chesskit.teaching.programs.check import check_program, job_of, requirements_of, settings_for
from chesskit.teaching.programs.process.program import Rights, copy_files, root_of
from chesskit.teaching.programs.requirements import not_run


class Checker:
    def __init__(self, parent: Parent, task: Task, name: str) -> None:
        self._parent, self._task, self._name = parent, task, name

    def check(self, job: Job, origin: Path) -> object:
        """Give the portable result, or else the line at which the program borrows from chesskit.

        `origin` is the folder in which the job's command was typed.
        """
        found = self._check(job, origin)
        return found if isinstance(found, str) else portable(found, bool(self._task.reports))

    def _check(self, job: Job, origin: Path) -> Result | str:
        name, settings, path = self._name, self._task.settings, job.main or job.folder
        rights = Rights(self._parent.is_confined, self._task.unconfined)
        root = path if path.is_dir() else root_of(path)
        copy = Path.cwd() / (root.name or "program")
        sources = copy_files(root, copy, [path] if path.is_file() else [])
        if job.command:
            with chdir(origin):
                return check_program(name, copy, settings, rights, job.command)
        target = copy / path.relative_to(root)
        scripts = [file for file in sources if path.is_dir() or file == target]
        has_a_notebook = any(file.suffix == ".ipynb" for file in job.answers)
        if has_a_notebook and not any(job_of(sources[script]) == name for script in scripts):
            text, why_not = self._parent.ask("script")  # the student's own process writes it
            if why_not:
                steps = requirements_of(name, settings_for(name, settings))
                return not_run(name, steps, "cannot_run", "It can't run by itself.", why_not)
            if text:
                scripts = [target := copy / f"{name}_program.py"]
                target.write_text(text, encoding="utf-8")
        # Delete the files that borrow, so that the student's other programs can still be checked.
        borrowed = in_programs(scripts, self._task.allowed)
        if target in borrowed:
            return borrowed[target]
        for file in borrowed:
            file.unlink()
        result = check_program(name, target, settings, rights)
        if borrowed and result.status not in ("passed", "wrong"):
            return next(iter(borrowed.values()))
        return result
