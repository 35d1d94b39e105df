"""A whole program as it is handed in: source files, or a notebook that holds it as a function."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from chesskit.teaching.checker.report.result import Result
from chesskit.teaching.checker.run.scratch import nearest_entries
from chesskit.teaching.course.folder import BUILT_IN, open_course
from chesskit.teaching.course.save_program import program_text
from chesskit.teaching.course.saved_work import SavedWork, State
from chesskit.teaching.grading.borrowing import in_programs
from chesskit.teaching.grading.course_files import students_own
from chesskit.teaching.programs.check import check_program, job_of, requirements_of, settings_for
from chesskit.teaching.programs.process.program import copy_files, root_of
from chesskit.teaching.programs.report import not_run
from chesskit.wording import InputError, quote

ARGUMENTS = {"validate": ["pieces.txt"]}


def check_hand_in(
    job: str, path: Path, settings: Path | None, allowed: Sequence[str] = ()
) -> Result | str:
    """Its result, or the place where it takes its answers from chesskit."""
    if not path.exists():
        raise InputError(f"There is no file or folder {quote(str(path))}; check its name.")
    path = path.resolve()
    home = path if path.is_dir() else root_of(path)
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        copy = Path(scratch, home.name or "program")
        sources = copy_files(home, copy, [path] if path.is_file() else [])
        target = copy / path.relative_to(home)
        files = [target] if path.is_file() else list(nearest_entries(copy))
        scripts = [file for file in files if file in sources]
        if not any(job_of(sources[script]) == job for script in scripts):
            notebooks = [file for file in files if file.suffix == ".ipynb"]
            notebooks = notebooks if path.is_file() else students_own(notebooks, [])
            try:
                if script := _from_notebooks(job, copy, notebooks):
                    target, scripts = script, [script]
            except InputError as error:
                steps = requirements_of(job, settings_for(job, settings))
                return not_run(job, steps, "cannot_run", "It can't run by itself.", str(error))
        # The files that borrow are left out, so that the student's other programs still count.
        borrowed = in_programs(scripts, allowed)
        if target in borrowed:
            return borrowed[target]
        for file in borrowed:
            file.unlink()
        result = check_program(job, target, settings)
    is_missing = result.status not in ("passed", "wrong")
    return next(iter(borrowed.values())) if borrowed and is_missing else result


def _from_notebooks(job: str, folder: Path, notebooks: list[Path]) -> Path | None:
    """The lesson's function for this job, saved as a script, if one has been written."""
    if not notebooks:
        return None
    course, name = open_course(BUILT_IN), f"{job}_program"
    work = SavedWork(course, folder, notebooks)
    standing = work.judge([course.find(name)], notebooks)[name]
    if standing.state == State.BROKEN:
        raise InputError(standing.problem)
    if not standing.file:
        return None
    script = folder / f"{name}.py"
    with work.function_of(name, standing) as function:
        text = program_text(Path(script.name), function, ARGUMENTS.get(job, []))
    script.write_text(text, encoding="utf-8")
    return script
