"""Temporary folders, so that a learner's code changes none of their files."""

import builtins
import io
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import chdir, contextmanager, suppress
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from chesskit.teaching.checker.run.outer_variables import rebound

MOST_FILES, MOST_BYTES = 1000, 100 * 2**20
LEFT_OUT = re.compile(r"\..*|__MACOSX|__pycache__|node_modules|.*\.ipynb")
_in_use: list[str] = []  # each ends in a separator


@contextmanager
def scratch_folder() -> Iterator[str]:
    """A temporary folder, in which even edited code may write."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        _in_use.append(inside := os.path.join(os.path.realpath(folder), ""))
        try:
            yield os.path.dirname(inside)
        finally:
            _in_use.remove(inside)


def is_in_scratch(path: str) -> bool:
    return os.path.realpath(path).startswith(tuple(_in_use))


def without_scratch(shown: str) -> str:
    """A folder has a new name each time, and would make two equal reports differ."""
    for folder in _in_use:
        shown = shown.replace(repr(folder)[1:-1], "")
    return shown


def nearest_entries(folder: Path) -> list[Path]:
    """The files and folders that code may need: no notebook, and nothing hidden or installed."""

    def walk() -> Iterator[Path]:
        folders = [folder]
        for parent in folders:
            with suppress(OSError):
                names = sorted(os.listdir(parent))
                for name in () if "pyvenv.cfg" in names else names:
                    if not LEFT_OUT.fullmatch(name):
                        yield parent / name
                        folders += [parent / name] * (parent / name).is_dir()

    return list(islice(walk(), MOST_FILES))


@contextmanager
def in_a_copy_of(folder: Path) -> Iterator[Path]:
    """Work in a temporary copy. A full path into the folder opens the copy's file too."""
    folder, real_open, room = folder.resolve(), io.open, MOST_BYTES
    with scratch_folder() as scratch:
        for path in nearest_entries(folder):
            copy = scratch / path.relative_to(folder)
            with suppress(OSError):
                if path.is_dir():
                    copy.mkdir()
                elif path.is_file() and (size := path.stat().st_size) <= room:
                    shutil.copy(path, copy)
                    room -= size

        def open_the_copy(file: Any, *rest: Any, **options: Any) -> Any:
            if isinstance(file, str | Path) and not is_in_scratch(os.fspath(file)):
                with suppress(ValueError):
                    copy = scratch / Path(file).resolve().relative_to(folder)
                    is_read = not set([*rest, options.get("mode", "")][0]) - set("rtb")
                    file = file if is_read and not copy.exists() else copy
            return real_open(file, *rest, **options)

        stand_in = {"open": open_the_copy}
        with chdir(scratch), rebound(vars(builtins), stand_in), rebound(vars(io), stand_in):
            yield Path(scratch)
