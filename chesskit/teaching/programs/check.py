"""Checking a whole program: from its files, or a command, to a Result."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from chesskit.teaching.checker.judge.judgement import Status
from chesskit.teaching.checker.report.parts import Report
from chesskit.teaching.checker.report.result import Result
from chesskit.teaching.programs.capture import follow as follow_capture
from chesskit.teaching.programs.play import follow as follow_play
from chesskit.teaching.programs.play.player import MoveDialect
from chesskit.teaching.programs.process import program as programs
from chesskit.teaching.programs.process.program import CannotRun, CompileError, Program
from chesskit.teaching.programs.reading import CRASHES, NEVER_ENDS, retell
from chesskit.teaching.programs.settings import FILE, as_toml, read_settings
from chesskit.teaching.programs.trials import Lost, Tally, Trials
from chesskit.teaching.programs.validate import follow as follow_validate
from chesskit.wording import InputError, plural, quote


class Assignment(NamedTuple):
    check: Callable[[Trials], Tally]
    defaults: dict[str, Any]
    words: str  # what its source is likely to hold


JOBS = {
    "validate": Assignment(
        follow_validate.check, follow_validate.FileDialect()._asdict(), r"\.txt|file|can not|target"
    ),
    "capture": Assignment(
        follow_capture.check, follow_capture.EntryDialect()._asdict(), r"done|captur|\b16\b|take"
    ),
    "play": Assignment(follow_play.check, MoveDialect()._asdict(), r"continue|\bturn|\brow|empty"),
}
MOST_MAINS = 3


def check_program(
    job: str, program: Path | Sequence[str], settings_file: Path | None = None
) -> Result:
    """`program` is a file, a folder, or the words of a command to run in the current folder."""
    path = program.resolve() if isinstance(program, Path) else Path.cwd()
    if not path.exists():
        raise InputError(f"There is no file or folder {quote(str(program))}; check its name.")
    home = path if path.is_dir() else programs.root_of(path)
    settings = {}
    if settings_file or (home / FILE).is_file():
        settings = read_settings(settings_file or home / FILE, job, JOBS, JOBS[job].defaults)
    if "main" in settings and isinstance(program, Path) and path.is_dir():
        path = (home / settings["main"]).resolve()
        if not path.is_file() or not path.is_relative_to(home):
            raise InputError(f"main names {quote(settings['main'])}, which is no file in {home}.")
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch).resolve() / (home.name or "program")
        sources = programs.copy_files(home, folder, [path] if path.is_file() else [])
        if not isinstance(program, Path):
            return _check(job, partial(programs.any_command, program, folder), settings)
        mains = [folder / path.relative_to(home)] if path.is_file() else _mains(job, sources)
        if not mains or mains[0] not in sources:
            why = f"{path.name} is no Python or Java program; give a command for it, after --."
            return _not_run(job, why)
        results = []
        for main in mains[:MOST_MAINS]:
            results.append(_check(job, partial(programs.build, main, folder, sources), settings))
            if results[-1].status is not Status.UNCLEAR and results[-1].mistake != "compile_error":
                return results[-1] if results[0].mistake != "compile_error" else results[0]
        return results[0]


def _mains(job: str, sources: dict[Path, str]) -> list[Path]:
    """The files that could be run, those that read most like the job first."""

    def likeness(main: Path) -> int:
        text = "\n".join(sources[path] for path in programs.files_used(main, sources)).lower()
        return len(set(re.findall(JOBS[job].words, text))) + 2 * (job in main.name.lower())

    return sorted(programs.main_files(sources), key=likeness, reverse=True)


def _check(job: str, build: Callable[[], Program], settings: dict[str, Any]) -> Result:
    try:
        trials = Trials(build(), settings)
        try:
            return _result(job, trials, JOBS[job].check(trials))
        except Lost as lost:
            sure = trials.sure_trouble()
            return _result(job, trials, sure) if sure else _unclear(job, trials, lost)
    except CannotRun as error:
        return _not_run(job, str(error))
    except CompileError as error:
        report = Report(f"{job}: could not be run.", example=[str(error)])
        return Result(job, Status.ERROR, 0, 0, report, "compile_error", "It does not compile.")


def _not_run(job: str, why: str) -> Result:
    return Result(job, Status.UNCLEAR, 0, 0, Report(f"{job}: could not be run."), "cannot_run", why)


def _result(job: str, trials: Trials, finding: Tally) -> Result:
    name, tried, fault = trials.program.name, plural(finding.tried, finding.unit), finding.fault
    found = " ".join([f"I ran {name}.", *trials.found])
    if not fault or not finding.transcript:
        report = Report(f"{job}: correct! All {tried} are right.", example=[found])
        return Result(job, Status.PASSED, 0, finding.tried, report)
    are = "is" if finding.failed == 1 else "are"
    summary = (
        f"{finding.failed:,} of {tried} {are} wrong." if finding.tried > 1 else "not right yet."
    )
    typed = " | ".join(line or "(Enter)" for line in finding.transcript.typed)
    command = " ".join([name, *finding.arguments])
    again = f"To see it, run {command}" + (f" and type: {typed}" if typed else ".")
    report = Report(
        f"{job}: {summary}",
        first=found,
        example=[finding.file, retell(finding.transcript)],
        behavior=finding.behavior,
        aside=finding.aside,
        pictures=fault.pictures,
        footnote=again,
    )
    status = {CRASHES: Status.ERROR, NEVER_ENDS: Status.STOPPED}.get(fault.id, Status.WRONG)
    return Result(job, status, finding.failed, finding.tried, report, fault.id, fault.sentence)


def _unclear(job: str, trials: Trials, lost: Lost) -> Result:
    run = trials.farthest or next((run for run in trials.runs if run.typed), trials.runs[0])
    known = trials.so_far or JOBS[job].defaults
    toml = as_toml({key: trials.settings.get(key, value) for key, value in known.items()})
    report = Report(
        f"{job}: I couldn't follow this program, so it gets no mark.",
        first=" ".join([f"I ran {trials.program.name}.", *trials.found]),
        example=[retell(run), run.trouble],
        footnote=f"To say how it talks, adapt these lines and save them as {FILE}:\n{toml}",
    )
    sentence = f"In {plural(len(trials.runs), 'run')} I could not find {lost}."
    return Result(job, Status.UNCLEAR, 0, 0, report, "not_followed", sentence)
