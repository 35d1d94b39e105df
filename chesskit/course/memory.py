"""Verdicts that were worked out before, each under a key made of all that it depends on."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

from chesskit.exercises.notebooks import PACKAGE

# Jupyter hides this folder, and deleting it loses nothing.
CACHE = Path("__pycache__/chesskit-verdicts.json")
MOST_KEPT = 1000
_known: dict[str, str] = {}  # the one last used comes last


def recall(depends_on: object, work_out: Callable[[], str]) -> str:
    key = sha256(ascii([_checker_edition(), depends_on]).encode()).hexdigest()[:16]
    _known[key] = _known.pop(key) if key in _known else work_out()
    return _known[key]


@contextmanager
def kept_in(folder: Path) -> Iterator[None]:
    """Share verdicts with the other kernels and commands that work in this folder."""
    stored: dict[str, str] = {}
    with suppress(OSError, ValueError, AttributeError):
        stored = {key: str(text) for key, text in json.loads((folder / CACHE).read_bytes()).items()}
    _known.update(stored | _known)
    yield
    if (latest := dict(list(_known.items())[-MOST_KEPT:])) != stored and latest:
        with suppress(OSError):
            (folder / CACHE).parent.mkdir(exist_ok=True)
            (folder / CACHE).write_text(json.dumps(latest), encoding="utf-8")


def contents(folder: Path, pattern: str) -> list[tuple[str, str]]:
    """The stem and a digest of each file."""
    found = []
    for path in sorted(folder.glob(pattern)):
        with suppress(OSError):
            found.append((path.stem, sha256(path.read_bytes()).hexdigest()))
    return found


@cache
def _checker_edition() -> float:
    return max(path.stat().st_mtime for path in PACKAGE.rglob("*.py"))
