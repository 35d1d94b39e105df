"""Temporary folders, so that a learner's code changes none of their files."""

import builtins
import io
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, chdir, contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from chesskit.teaching.checker.run.outer_variables import rebound

MOST_FILES, MOST_BYTES = 1000, 100 * 2**20
LEFT_OUT = re.compile(r"\..*|__MACOSX|__pycache__|node_modules|.*\.ipynb")
# The functions that change files, and how many paths each takes.
TAKE_PATHS: dict[Any, dict[str, int]] = {
    builtins: {"open": 1},
    io: {"open": 1},
    os: {"chdir": 1, "remove": 1, "unlink": 1, "rmdir": 1, "rename": 2, "replace": 2},
    shutil: {"rmtree": 1},
}
_in_use: list[str] = []  # each ends in a separator


@contextmanager
def scratch_folder() -> Iterator[str]:
    """A temporary folder, in which even edited code may write."""
    made = TemporaryDirectory(ignore_cleanup_errors=True)
    _in_use.append(inside := os.path.join(os.path.realpath(made.name), ""))
    try:
        yield os.path.dirname(inside)
    finally:
        made.cleanup()
        _in_use.remove(inside)


def is_in_scratch(path: str) -> bool:
    return os.path.join(os.path.realpath(path), "").startswith(tuple(_in_use))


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
    """Work in a temporary copy. A full path into the folder leads to the copy too."""
    folder, room = folder.resolve(), MOST_BYTES
    with scratch_folder() as scratch, chdir(scratch), ExitStack() as exits:
        for path in nearest_entries(folder):
            copy = scratch / path.relative_to(folder)
            with suppress(OSError):
                if path.is_dir():
                    copy.mkdir()
                elif path.is_file() and (size := path.stat().st_size) <= room:
                    shutil.copy(path, copy)
                    room -= size
        for module, names in TAKE_PATHS.items():
            led = {
                n: _Led(getattr(module, n), count, folder, scratch) for n, count in names.items()
            }
            exits.enter_context(rebound(vars(module), led))
        exits.enter_context(rebound(vars(builtins), {"open": _by_name_only(builtins.open)}))
        yield Path(scratch)


def _by_name_only(opener: Any) -> Any:
    """open(7) would write to one of this process's own files, and close it."""

    def open(file: Any, *rest: Any, **options: Any) -> Any:
        if isinstance(file, int):
            raise TypeError(f"open() needs the name of a file here, but got the number {file}")
        return opener(file, *rest, **options)

    return open


@dataclass(frozen=True)
class _Led:
    """A function whose first arguments are paths. Those into the folder are led to its copy."""

    function: Any
    paths: int
    folder: Path
    copy: str

    @property
    def __name__(self) -> str:
        return str(self.function.__name__)

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        mode = [*arguments[1:], options.get("mode", "r")][0] if self.__name__ == "open" else "w"
        is_read = isinstance(mode, str) and set(mode) <= set("rtb")
        paths = [self._lead(path, is_read) for path in arguments[: self.paths]]
        return self.function(*paths, *arguments[self.paths :], **options)

    def _lead(self, path: Any, is_read: bool) -> Any:
        if isinstance(path, str | Path) and not is_in_scratch(os.fspath(path)):
            with suppress(ValueError):
                inside = Path(path).resolve().relative_to(self.folder)
                is_a_librarys = any(part.startswith(".") for part in inside.parts)  # as .cache is
                if not is_a_librarys and (not is_read or os.path.exists(self.copy / inside)):
                    return self.copy / inside
        return path
