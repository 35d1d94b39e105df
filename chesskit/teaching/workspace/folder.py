"""A learner's folder: where it is, and which course it is a copy of."""

import os
import sys
from functools import lru_cache
from pathlib import Path

from chesskit.teaching.course.course import Course
from chesskit.teaching.course.settings import FILE, read_settings
from chesskit.wording import InputError, file_label

PACKAGE = Path(__file__).resolve().parents[2]
# In a wheel, the built-in course is inside the package. In a checkout, it is next to it.
BUILT_IN = (PACKAGE if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent) / "notebooks"
DEFAULT_FOLDER, BACKUPS = Path("chess-lessons"), Path("backups")
ON_A_SITE = sys.platform == "emscripten"
# A website keeps its handout in the package, since the browser's files are slow to reach.
SITE_COURSE = PACKAGE / "handout"
SITE_EDITION = PACKAGE / "edition"  # a digest of all that the site's package holds
SITE_FILES = Path("/drive")  # the learner's files; missing if there is no service worker
OUT_OF_REACH = (
    "In this window, Python can't reach your notebooks. Use an address that starts with https, in "
    "a window that is not private and that allows site data."
)
OWN_COURSE = ".course"  # holds the handout that a folder came from, unless it is the built-in one


def course_at(folder: Path = Path()) -> Course:
    """Find the course that a folder belongs to. The default is the built-in course."""
    if ON_A_SITE:
        return open_course(SITE_COURSE if SITE_COURSE.exists() else BUILT_IN)
    folder = folder.resolve()
    candidates = [place / OWN_COURSE for place in (folder, *folder.parents)]
    candidates += [folder, folder.parent] if folder.name in ("solutions", "checks") else [folder]
    return open_course(next((each for each in candidates if os.path.isfile(each / FILE)), BUILT_IN))


def open_course(folder: Path) -> Course:
    return _opened(folder.resolve(), edition_of(folder))


@lru_cache(maxsize=8)  # working out a course's answer keys is slow
def _opened(folder: Path, edition: str) -> Course:
    return Course(folder, open_course(BUILT_IN) if read_settings(folder).extends else None)


def is_a_source(course: Course) -> bool:
    return not course.settings.built and course.folder != BUILT_IN


def edition_of(course: Path) -> str:
    """Return a version string that changes whenever the course's lessons or checks change."""
    if built := read_settings(course).built:
        return built
    patterns = FILE, "checks/**/*.py", "solutions/*.ipynb"
    return str([path.stat().st_mtime_ns for each in patterns for path in sorted(course.glob(each))])


def typed_folder(text: str | os.PathLike[str]) -> Path:
    """Expand a leading ~ as a shell does: "~lessons" stays as it is unless that user exists."""
    has_home = os.path.isdir(os.path.expanduser("".join(Path(text).parts[:1])))
    return Path(os.path.expanduser(text) if has_home else text)


def course_folder(first_choice: Path = DEFAULT_FOLDER) -> Path:
    """Choose the folder to use when none is named, preferring one that already has lessons."""
    if ON_A_SITE:
        if not SITE_FILES.is_dir():
            raise InputError(OUT_OF_REACH)
        return Path(os.path.relpath(SITE_FILES))
    around = [Path.cwd().parent] if Path.cwd().name in ("data", "solutions", BACKUPS.name) else []
    for folder in (first_choice, DEFAULT_FOLDER, *around, Path()):
        found = sum(os.path.isfile(folder / lesson.file) for lesson in course_at(folder).lessons)
        # One lesson among somebody's downloads doesn't make that folder the course.
        if found >= (1 if folder == first_choice else 2) or os.path.isdir(folder / OWN_COURSE):
            return folder
    return first_choice


def no_lessons(folder: Path) -> InputError:
    return InputError(
        f"There are no lessons in {file_label(os.path.abspath(folder))}. Name the folder that has "
        "yours, or make one with: chesskit lessons"
    )
