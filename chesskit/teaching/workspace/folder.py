"""A learner's folder: where it is, and which course it is a copy of."""

import os
import sys
from functools import lru_cache
from pathlib import Path

from chesskit.teaching.course.course import Course
from chesskit.teaching.course.settings import FILE, read_settings
from chesskit.wording import InputError, file_label

PACKAGE = Path(__file__).resolve().parents[2]
# A wheel carries the built-in course inside the package; a checkout has it beside it.
BUILT_IN = (PACKAGE if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent) / "notebooks"
DEFAULT_FOLDER, BACKUPS = Path("chess-lessons"), Path("backups")
ON_A_SITE = sys.platform == "emscripten"
# A website keeps its handout in the package, since the browser's files are slow to reach.
SITE_COURSE = PACKAGE / "handout"
SITE_EDITION = PACKAGE / "edition"  # a digest of all that the site's package holds
SITE_FILES = Path("/drive")  # JupyterLite puts them there only if it has a service worker
OUT_OF_REACH = (
    "In this window, Python can't reach your notebooks. Use an address that starts with https, in "
    "a window that is not private and that allows site data."
)
OWN_COURSE = ".course"  # the handout that a folder was copied from, unless that is our own


def course_at(folder: Path = Path()) -> Course:
    """The course that a folder is a copy of, or a part of. Without one, it is ours."""
    if ON_A_SITE:
        return open_course(SITE_COURSE if SITE_COURSE.exists() else BUILT_IN)
    folder = folder.resolve()
    candidates = [place / OWN_COURSE for place in (folder, *folder.parents)]
    candidates += [folder, folder.parent] if folder.name in ("solutions", "checks") else [folder]
    return open_course(next((each for each in candidates if os.path.isfile(each / FILE)), BUILT_IN))


def open_course(folder: Path) -> Course:
    return _opened(folder.resolve(), edition_of(folder))


@lru_cache(maxsize=8)  # an exercise's key takes time to work out
def _opened(folder: Path, edition: str) -> Course:
    return Course(folder, open_course(BUILT_IN) if read_settings(folder).extends else None)


def is_a_source(course: Course) -> bool:
    return not course.settings.built and course.folder != BUILT_IN


def edition_of(course: Path) -> str:
    """It changes with the course's files."""
    if built := read_settings(course).built:
        return built
    patterns = FILE, "checks/**/*.py", "solutions/*.ipynb"
    return str([path.stat().st_mtime_ns for each in patterns for path in sorted(course.glob(each))])


def typed_folder(text: str | os.PathLike[str]) -> Path:
    """A shell leaves "~lessons" as it is unless that is somebody's home, and so do we."""
    has_home = os.path.isdir(os.path.expanduser("".join(Path(text).parts[:1])))
    return Path(os.path.expanduser(text) if has_home else text)


def course_folder(first_choice: Path = DEFAULT_FOLDER) -> Path:
    """The folder that is meant when none is named: no course is put inside another."""
    if ON_A_SITE:
        if not SITE_FILES.is_dir():
            raise InputError(OUT_OF_REACH)
        return Path(os.path.relpath(SITE_FILES))
    around = [Path.cwd().parent] if Path.cwd().name in ("data", "solutions", BACKUPS.name) else []
    for folder in (first_choice, DEFAULT_FOLDER, *around, Path()):
        found = sum(os.path.isfile(folder / lesson.file) for lesson in course_at(folder).lessons)
        # One lesson among somebody's downloads doesn't make that folder the course.
        if found > (folder != first_choice) or os.path.isdir(folder / OWN_COURSE):
            return folder
    return first_choice


def no_lessons(folder: Path) -> InputError:
    return InputError(
        f"There are no lessons in {file_label(os.path.abspath(folder))}. Name the folder that has "
        "yours, or make one with: chesskit lessons"
    )
