"""ck.mine(): a function from an earlier lesson, as the learner saved it."""

from pathlib import Path
from typing import Any

from chesskit.teaching.checker.run.budget import uncounted
from chesskit.teaching.workspace.folder import ON_A_SITE, OUT_OF_REACH, SITE_FILES, course_at
from chesskit.teaching.workspace.memory import RememberedWork
from chesskit.wording import InputError


def mine(name: str) -> Any:
    """Your own function from an earlier lesson: `rook = ck.mine("rook")`."""
    if not isinstance(name, str):
        raise InputError('Give the name in quotes: rook = ck.mine("rook").')
    course = course_at()
    if Path.cwd() == course.folder / "solutions":
        return course.solution_of(name)
    with uncounted():
        work = RememberedWork(course, Path.cwd())
        value, notice = work.borrow(name)
        work.remember()
    if notice and ON_A_SITE and not SITE_FILES.is_dir():
        notice = f"Using the course's {name}. {OUT_OF_REACH}"
    if notice:
        print(notice.partition("\n")[0])
    return value
