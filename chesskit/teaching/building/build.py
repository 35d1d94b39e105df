"""chesskit course build: test a course, and only then write its handout."""

import io
import zipfile
from collections.abc import Callable, Iterable
from pathlib import Path

from chesskit.files import replace_file, replacing, sweep_up, write_files
from chesskit.teaching.building import review, trial_run
from chesskit.teaching.building.handout import Files, handout_of, hides_anything
from chesskit.teaching.course.course import Course
from chesskit.teaching.course.settings import FILE
from chesskit.teaching.workspace.folder import open_course
from chesskit.teaching.workspace.jupyter import file_bytes
from chesskit.teaching.workspace.update import readable_copies
from chesskit.wording import InputError, file_label, plural


def build(course: Course, out: Path, warn: Callable[[str], None]) -> None:
    if course.settings.built:
        raise InputError(
            f"{file_label(course.folder)} is a handout; build from the course's source."
        )
    _refuse(review.faults_of_form(course))
    sweep_up(out)
    _require_room(course, out)
    _refuse(review.faults_of_exercises(course))
    files, lessons = handout_of(course), course.own_lessons
    solved = trial_run.run_all(lessons, files, is_solved=True)
    _refuse(trouble for _, trouble in solved if trouble)
    blank = trial_run.run_all(lessons, files, is_solved=False)
    for trouble in (trouble for _, trouble in blank if trouble):
        place = trouble.partition(": ")[0]
        warn(f"{place}: Run All stops here until the learner has solved what this cell needs.")
    for warning in review.weak_cases(course):
        warn(warning)
    for lesson, (notebook, _) in zip(lessons, solved, strict=True) if not course.is_secret else ():
        files[Path("solutions", lesson.file)] = file_bytes(notebook)
    _write(course, files, out)


def _refuse(findings: Iterable[str]) -> None:
    if found := list(findings):
        cure = f"Nothing was written. Fix {plural(len(found), 'fault')}, save, and build again."
        raise InputError("\n".join([*found, cure]))


def _require_room(course: Course, out: Path) -> None:
    """Refuse an --out that holds other files, or a handout that somebody has worked in."""
    label = file_label(out)
    if out.resolve() == course.folder:
        if hides_anything(course, course.own_lessons):
            raise InputError("The source holds what is hidden; give --out another folder.")
    elif out.is_file():
        if not zipfile.is_zipfile(out) or b"\nbuilt = " not in _settings_in(out):
            raise InputError(f"{label} exists and is no handout; give --out another name.")
    elif out.is_dir() and any(out.iterdir()):
        if not (out / FILE).is_file() or not open_course(out).settings.built:
            raise InputError(f"{label} holds other files; give --out a new or empty folder.")
        if any(copy.written_cells() for copy in readable_copies(out)):
            raise InputError(
                f"A lesson in {label} has been edited. Move it, or give another --out."
            )


def _settings_in(path: Path) -> bytes:
    with zipfile.ZipFile(path) as archive:
        return archive.read(FILE) if FILE in archive.namelist() else b""


def _write(course: Course, files: Files, out: Path) -> None:
    if out.suffix.lower() == ".zip":
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in files.items():
                archive.writestr(name.as_posix(), data)
        replace_file(out, content.getvalue())
        return
    obsolete = []
    if out.resolve() == course.folder:  # built in place: only what has changed is touched
        del files[Path(FILE)]
        old = {name: (out / name).read_bytes() for name in files if (out / name).is_file()}
        files = {name: data for name, data in files.items() if data != old.get(name)}
    elif (out / FILE).is_file():  # remove files that the course has dropped or now hides
        earlier = open_course(out)
        names = [*earlier.own_data, *(Path(each.file) for each in earlier.own_lessons)]
        obsolete = ["checks", "solutions", *(name.parts[0] for name in names)]
    with replacing(out, obsolete) as new:
        write_files(new, files)
