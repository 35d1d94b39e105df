"""Checking a whole program from a hand-in. This process is not confined, but each run is."""

from collections.abc import Sequence
from contextlib import chdir
from pathlib import Path

from chesskit.teaching.grading.borrowing import in_programs
from chesskit.teaching.grading.portable import portable
from chesskit.teaching.isolation.in_child import Parent
from chesskit.teaching.programs.check import check_program, job_of, requirements_of, settings_for
from chesskit.teaching.programs.process.program import Rights, copy_files, root_of
from chesskit.teaching.programs.requirements import not_run


class Checker:
    """Checks the program in `path`, a folder or a file. Results are in `portable` form."""

    def __init__(
        self,
        parent: Parent,
        job: str,
        path: Path,
        settings: Path | None,
        unconfined: bool,
        with_images: bool,
    ) -> None:
        self._job, self._settings, self._with_images = job, settings, with_images
        self._rights = Rights(parent.is_confined, unconfined)
        root = path if path.is_dir() else root_of(path)
        self._copy = Path.cwd() / (root.name or "program")
        self._sources = copy_files(root, self._copy, [path] if path.is_file() else [])
        self._target = self._copy / path.relative_to(root)
        self._scripts = [file for file in self._sources if path.is_dir() or file == self._target]

    def has_a_script(self) -> bool:
        return any(job_of(self._sources[script]) == self._job for script in self._scripts)

    def check(self, allowed: Sequence[str], from_a_notebook: str | None = None) -> object:
        """Give the result, or else the line at which the program borrows from chesskit."""
        target, scripts = self._target, self._scripts
        if from_a_notebook:
            scripts = [target := self._copy / f"{self._job}_program.py"]
            target.write_text(from_a_notebook, encoding="utf-8")
        # Delete the files that borrow, so that the student's other programs can still be checked.
        borrowed = in_programs(scripts, allowed)
        if target in borrowed:
            return borrowed[target]
        for file in borrowed:
            file.unlink()
        result = check_program(self._job, target, self._settings, self._rights)
        if borrowed and result.status not in ("passed", "wrong"):
            return next(iter(borrowed.values()))
        return portable(result, self._with_images)

    def run_command(self, words: list[str], origin: Path) -> object:
        """Check the program that a command starts. `origin` is the folder it was typed in."""
        with chdir(origin):
            result = check_program(self._job, self._copy, self._settings, self._rights, words)
        return portable(result, self._with_images)

    def cannot_run(self, why: str) -> object:
        steps = requirements_of(self._job, settings_for(self._job, self._settings))
        result = not_run(self._job, steps, "cannot_run", "It can't run by itself.", why)
        return portable(result, self._with_images)
