"""Whether each exercise is solved, without judging again what has not changed."""

import json
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from chesskit.course.answers import find_answers
from chesskit.course.lessons import homes
from chesskit.course.mine import attempt
from chesskit.exercises.notebooks import PACKAGE
from chesskit.rules.errors import InputError

SOLVED, STARTED, TO_DO = "solved", "started", "to do"
# Jupyter hides this folder, and deleting it loses nothing.
CACHE = Path("__pycache__/chesskit-progress.json")


def states(names: list[str], folder: Path) -> dict[str, str]:
    """A verdict is kept under two keys: the files, which are quick to compare, and the code."""
    known: dict[str, str] = {}
    with suppress(OSError, ValueError, TypeError):
        known = dict(json.loads((folder / CACHE).read_bytes()))
    checker = max(path.stat().st_mtime for path in PACKAGE.rglob("*.py"))
    files = _digest(checker, _contents(folder, "*.ipynb"), _contents(folder, "*.py"))
    before, found = dict(known), {}
    for name in names:
        kept_files, kept_code, state, *_ = f"{known.get(name)},,".split(",")
        if kept_files != files:
            code = _digest(checker, _code_behind(name, folder))
            if kept_code != code:
                value, problem = attempt(name, folder)
                state = SOLVED if value else STARTED if problem else TO_DO
            known[name] = f"{files},{code},{state}"
        found[name] = state
    if known != before:
        with suppress(OSError):
            (folder / CACHE).parent.mkdir(exist_ok=True)
            (folder / CACHE).write_text(json.dumps(known), encoding="utf-8")
    return found


def _code_behind(name: str, folder: Path, seen: tuple[str, ...] = ()) -> list[object]:
    """All that a verdict depends on, also through ck.mine and the learner's own modules."""
    try:
        answers = find_answers(name, homes(name, folder))
    except InputError as error:
        return [str(error)]
    source = "\n".join(answer.source for answer in answers)
    modules = [each for each in _contents(folder, "*.py") if each[0].removesuffix(".py") in source]
    borrowed = {each.borrows for answer in answers for each in answer.statements if each.borrows}
    deeper = [_code_behind(each, folder, (*seen, name)) for each in sorted(borrowed - {*seen})]
    return [source, modules, deeper]


def _contents(folder: Path, pattern: str) -> list[tuple[str, str]]:
    found = []
    for path in sorted(folder.glob(pattern)):
        with suppress(OSError):
            found.append((path.name, sha256(path.read_bytes()).hexdigest()))
    return found


def _digest(*parts: object) -> str:
    return sha256(ascii(parts).encode()).hexdigest()[:16]
