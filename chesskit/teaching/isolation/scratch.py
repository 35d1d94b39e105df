"""The scratch copy of a folder, in which guarded code works."""

import errno
import os
import re
import shutil
import sys
import tempfile
import threading
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from pathlib import Path

from chesskit.teaching.isolation.copying import Room, copy
from chesskit.teaching.isolation.guard import Guard, current, guarding
from chesskit.teaching.isolation.members import Member, in_folder
from chesskit.wording import InputError

MOST_FILES, MOST_MEGABYTES = 1000, 100
HIDDEN = ".chesskit-"  # copies skip hidden names, so one scratch folder never includes another
FULL = errno.ENOSPC, errno.EDQUOT, errno.EFBIG
_real_getcwd, _real_abspath = os.getcwd, os.path.abspath
# A process has one current folder, so a widget's callback waits for a check in another thread.
_one_at_a_time = threading.RLock()


class NoRoom(InputError):
    """We could not write a temporary file. The code being checked is not to blame."""


def no_room(error: OSError) -> NoRoom:
    return NoRoom(
        f"chesskit can't write its temporary files: {error.strerror}. Free some space, or set "
        "TMPDIR to a folder on another disk, and try again."
    )


@contextmanager
def temporary_folder() -> Iterator[Path]:
    """Make a folder for our own files. An error in making or filling it is raised as NoRoom."""
    try:
        with tempfile.TemporaryDirectory(prefix=HIDDEN, ignore_cleanup_errors=True) as folder:
            yield Path(folder).resolve()
    except OSError as error:
        if error.errno in FULL or "temporary directory" in str(error):
            raise no_room(error) from None
        raise


def nearest_files(folder: Path) -> Iterator[Member]:
    """List the files for a scratch copy. It skips notebooks, which are large and seldom read."""
    members = in_folder(folder, follows_links=True)
    return islice((each for each in members if not each.parts[-1].endswith(".ipynb")), MOST_FILES)


class Scratch(Guard):
    """A guard with a scratch copy of a folder. The copy is made only once the code needs it."""

    def __init__(self, original: Path, readable: Iterable[str] | None = None) -> None:
        outer = current()
        try:
            parent = outer.root.parent if isinstance(outer, Scratch) else tempfile.gettempdir()
        except OSError as error:
            raise no_room(error) from None
        self.root: Path = Path(os.path.realpath(parent), f"{HIDDEN}{os.urandom(8).hex()}")
        super().__init__([str(self.root)], readable)
        self.original, self.folder = original, self.root / "copy"
        self.temporary = self.root / "temporary"
        self.trouble: NoRoom | None = None
        self.is_made = self.is_copied = self.is_over = self.has_written = False
        self._lock = threading.RLock()
        self._changed: dict[Path, Path] | None = None  # maps each changed path to its backup

    def prepare(self, path: str) -> None:
        is_a_cell = path.startswith("<")  # a cell's name, which tracebacks try to open
        if not os.path.isabs(path) and not is_a_cell:
            self.enter()
        elif path.startswith(str(self.root)):
            self._make(with_copy=False)

    def begin_case(self) -> None:
        """Start a test case. Its changes to files are undone when the next one starts."""
        if self._changed is None or self._changed:
            self.end_cases()
            self._changed = {}

    def before_change(self, path: str) -> None:
        self.has_written = True
        place = Path(os.path.realpath(path))
        if self._changed is None or place in self._changed or self.folder not in place.parents:
            return
        self._changed[place] = backup = self.root / f"backup-{len(self._changed)}"
        if place.exists():
            with guarding(None):
                (shutil.copytree if place.is_dir() else shutil.copyfile)(place, backup)

    def end_cases(self) -> None:
        changed, self._changed = self._changed or {}, None
        for place, backup in reversed(changed.items()):
            with guarding(None), suppress(OSError):
                if place.is_dir():
                    shutil.rmtree(place)
                if backup.exists():
                    place.parent.mkdir(parents=True, exist_ok=True)
                    backup.replace(place)
                else:
                    place.unlink()

    def enter(self) -> Path:
        """Make the copy now, and work in it."""
        self._make(with_copy=True)
        return self.folder

    def _make(self, with_copy: bool) -> None:
        with self._lock, guarding(None):
            if self.is_over:  # a thread has outlived its check
                return
            try:
                if not self.is_made:
                    self.root.mkdir(mode=0o700)
                    self.is_made = True
                    self.temporary.mkdir()
                if with_copy and not self.is_copied:
                    copy(nearest_files(self.original), self.folder, Room(MOST_MEGABYTES))
                    os.chdir(self.folder)
                    self.is_copied = True
            except OSError as error:
                self.trouble = no_room(error)
                raise self.trouble from None


@contextmanager
def in_scratch(
    original: Path | None = None, readable: Iterable[str] | None = None
) -> Iterator[Scratch]:
    """Guard this thread, and give it a copy of a folder to work in: by default the current one."""
    with ExitStack() as exits:
        if not current():
            exits.enter_context(_one_at_a_time)
        scratch = Scratch(original or Path(_real_getcwd()), readable)
        exits.callback(_remove, scratch, _real_getcwd())
        for owner, name, value in [
            (tempfile, "tempdir", str(scratch.temporary)),
            (sys, "dont_write_bytecode", True),
            (os, "getcwd", _getcwd),
            *[(os.path, "abspath", _abspath)] * (os.name == "nt"),  # Windows bypasses getcwd
        ]:
            exits.callback(setattr, owner, name, getattr(owner, name))
            setattr(owner, name, value)
        exits.enter_context(guarding(scratch))
        yield scratch
    if scratch.trouble:  # raise it again, since the code may have caught it
        raise scratch.trouble


@contextmanager
def guarded() -> Iterator[Scratch]:
    """Guard this thread with a copy of the current folder, unless it is guarded already."""
    if isinstance(outer := current(), Scratch):
        yield outer
    else:
        with in_scratch() as scratch:
            yield scratch


def _getcwd() -> str:
    """Replace os.getcwd, which has no audit event, so that it always leads to the copy."""
    if isinstance(scratch := current(), Scratch):
        scratch.enter()
    return _real_getcwd()


def _abspath(path: str) -> str:
    if not os.path.isabs(path):
        _getcwd()
    return _real_abspath(path)


def _remove(scratch: Scratch, start: str) -> None:
    with guarding(None):
        scratch.is_over = True
        if scratch.is_made:
            os.chdir(start)
            shutil.rmtree(scratch.root, ignore_errors=True)


def without_scratch(shown: str) -> str:
    """Remove the scratch folder's path, which is random and would make equal reports differ."""
    if isinstance(scratch := current(), Scratch) and scratch.root.name in shown:
        root = re.escape(repr(str(scratch.root))[1:-1])
        return re.sub(rf"{root}[/\\]+(copy|temporary([/\\]+tmp\w{{8}})?)[/\\]+", "", shown)
    return shown
