"""Checking a whole program: from its files, or a command, to a Result."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from chesskit.teaching.checker.judge.judgement import Status
from chesskit.teaching.checker.report.parts import Report
from chesskit.teaching.checker.report.result import Result
from chesskit.teaching.isolation import confinement
from chesskit.teaching.isolation.scratch import temporary_folder
from chesskit.teaching.programs import capture, validate
from chesskit.teaching.programs.play import follow as play
from chesskit.teaching.programs.process import program as programs
from chesskit.teaching.programs.process.program import CannotRun, CompileError, Program, Rights
from chesskit.teaching.programs.requirements import (
    NO_ERRORS,
    Lost,
    Requirements,
    failure_in,
    not_run,
    result_of,
)
from chesskit.teaching.programs.settings import FILE, as_toml, read_settings
from chesskit.teaching.programs.transcript import retell
from chesskit.teaching.programs.trials import Trials
from chesskit.wording import InputError, plural, quote

JOBS = {"validate": validate.JOB, "capture": capture.JOB, "play": play.JOB}
MOST_MAINS = 3
UNJUDGED = NOT_FOLLOWED, CANNOT_RUN = "not_followed", "cannot_run"


def settings_for(job: str, *files: Path | None) -> dict[str, Any]:
    """Merge the files in order. A strict file drops all earlier settings except `main`."""
    settings: dict[str, Any] = {}
    for file in filter(None, files):
        given = read_settings(file, job, JOBS, JOBS[job].defaults)
        if given.get("strict"):
            settings = JOBS[job].defaults | {k: v for k, v in settings.items() if k == "main"}
        settings |= given
    return settings | {"pieces": ()} if job == "play" else settings


def invents_pieces(job: str, file: Path) -> bool:
    return bool(read_settings(file, job, JOBS, JOBS[job].defaults).get("pieces"))


def requirements_of(job: str, settings: Mapping[str, Any]) -> Requirements:
    return Requirements([*JOBS[job].steps, *map(str, settings.get("pieces", ()))])


def check_program(
    job: str,
    path: Path,
    settings_file: Path | None = None,
    rights: Rights | None = None,
    command: Sequence[str] = (),
) -> Result:
    """Check the file or folder at `path`. A `command` is run in a copy of that folder."""
    path, rights = path.resolve(), rights or Rights(confinement.is_available())
    if not path.exists():
        raise InputError(f"There is no file or folder {quote(str(path))}; check its name.")
    original = path if path.is_dir() else programs.root_of(path)
    own_settings = original / FILE
    settings = settings_for(job, own_settings if own_settings.is_file() else None, settings_file)
    if "main" in settings and not command and path.is_dir():
        path = (original / settings["main"]).resolve()
        if not path.is_file() or not path.is_relative_to(original):
            name = quote(settings["main"])
            raise InputError(f"main names {name}, which is no file in {original}.")
    with temporary_folder() as scratch:
        folder = scratch / (original.name or "program")
        sources = programs.copy_files(original, folder, [path] if path.is_file() else [])
        if command:
            return _check(job, partial(programs.any_command, command, folder, rights), settings)
        mains = [folder / path.relative_to(original)] if path.is_file() else _mains(job, sources)
        if not mains or mains[0] not in sources:
            why = (
                f"There is no Python or Java program here, and no notebook has a {job}_program. "
                "For another language, give a command after --."
            )
            return not_run(job, requirements_of(job, settings), CANNOT_RUN, why)
        builds = (partial(programs.build, main, folder, sources, rights) for main in mains)
        results = (_check(job, build, settings) for build in islice(builds, MOST_MAINS))
        first = next(results)
        if first.mistake not in UNJUDGED:
            return first
        # The likeliest file may be the wrong one, so try the others.
        return next((r for r in results if r.mistake not in (*UNJUDGED, "compile_error")), first)


def _likeness(job: str, text: str) -> int:
    return len(set(re.findall(JOBS[job].words, text.lower())))


def job_of(source: str) -> str | None:
    """Guess which assignment a source file solves. It solves none if it reads no input."""
    is_a_program = re.search(r"input\(|stdin|void\s+main", source)
    return max(JOBS, key=lambda job: _likeness(job, source)) if is_a_program else None


def _mains(job: str, sources: dict[Path, str]) -> list[Path]:
    """List the files that could be run, starting with those that look most like the job."""

    def likeness(main: Path) -> int:
        text = "\n".join(sources[path] for path in programs.files_used(main, sources))
        return _likeness(job, text) + 2 * (job in main.name.lower())

    return sorted(programs.main_files(sources), key=likeness, reverse=True)


def _check(job: str, build: Callable[[], Program], settings: dict[str, Any]) -> Result:
    steps = requirements_of(job, settings)
    try:
        trials = Trials(build(), settings, steps)
        JOBS[job].check(trials)
    except Lost as lost:
        return _cut_short(job, trials, str(lost))
    except CannotRun as error:
        return not_run(job, steps, CANNOT_RUN, str(error))
    except CompileError as error:
        return not_run(job, steps, "compile_error", "It does not compile.", str(error))
    steps.passes(NO_ERRORS)
    return result_of(job, steps, " ".join(trials.found))


def _cut_short(job: str, trials: Trials, sought: str) -> Result:
    steps, run = trials.steps, trials.farthest or max(trials.runs[:6], key=lambda r: len(r.typed))
    if not steps.failures and trials.is_strict:
        sentence = f"With the dialogue that the assignment sets, I could not find {sought}."
        steps.fails(JOBS[job].talking, failure_in(run, "departs", sentence))
    elif not steps.failures and (sure := trials.sure_trouble()):
        steps.fails(NO_ERRORS, sure)
    if steps.failures:
        return result_of(job, steps, " ".join(trials.found))
    known = trials.so_far or JOBS[job].defaults
    toml = as_toml({key: trials.settings.get(key, value) for key, value in known.items()})
    doubt = run.trouble and f"{run.trouble}. I may have typed what it did not expect."
    report = Report(
        f"{job}: I couldn't follow this program, so it gets no mark.",
        first=" ".join(trials.found),
        example=[retell(run), doubt],
        footnote=f"To say how it talks, adapt these lines and save them as {FILE}:\n{toml}",
    )
    why = f"In {plural(len(trials.runs), 'run')} I could not find {sought}."
    return Result(job, Status.UNCLEAR, 0, 0, report, NOT_FOLLOWED, why, requirements=steps.outcomes)
