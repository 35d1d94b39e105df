"""Helpers that replace files all at once or not at all, keep backups, and read TOML."""

import os
import shutil
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from chesskit.wording import InputError, file_label

UNFINISHED = ".chesskit-unfinished"
DEEPEST_TABLE = 20
Moves = list[tuple[Path, Path]]


@contextmanager
def replacing(folder: Path, obsolete: Iterable[str] = ()) -> Iterator[Path]:
    """Yield an empty folder to write in, and afterward move its contents into `folder`.

    Each file replaces the one of the same name, and the `obsolete` names are removed. After an
    error or Ctrl-C, `folder` is left as it was.
    """
    try:
        folder.mkdir(parents=True, exist_ok=True)
        sweep_up(folder)
        stage = Path(mkdtemp(prefix=f"{UNFINISHED}.{os.getpid()}.", dir=folder))
        try:
            (stage / "new").mkdir()
            yield stage / "new"
            _commit(stage, folder, set(obsolete))
        finally:
            _clear(stage, folder)
    except (FileExistsError, NotADirectoryError):
        raise InputError(
            f"Can't make the folder {file_label(folder)}, because a file has its name; "
            "choose another folder."
        ) from None
    except OSError as error:
        raise InputError(
            f"Can't write in {file_label(folder)}: {error.strerror or error}. Free some space or "
            "choose a folder you may write to, then run this again. Nothing was replaced."
        ) from None


def _commit(stage: Path, folder: Path, obsolete: set[str]) -> None:
    new, old = stage / "new", stage / "old"
    for file in filter(Path.is_file, new.rglob("*")):
        with file.open("ab") as stream:
            os.fsync(stream.fileno())  # or a power cut could leave the new file empty
    moves = [(folder / name, old / name) for name in obsolete if os.path.lexists(folder / name)]
    moves += _moves(new, folder, old, obsolete)
    if len(moves) == 2 and moves[0][0] == moves[1][1] and moves[0][0].is_file() and not obsolete:
        _move(*moves[1])  # a single file is replaced in one step, and so is never missing
        return
    try:
        for source, target in moves:
            target.parent.mkdir(parents=True, exist_ok=True)
            _move(source, target)
        if old.exists():
            old.rename(stage / "replaced")
    except BaseException:
        for source, target in reversed(moves):
            if not os.path.lexists(source):
                target.replace(source)
        raise


def _moves(new: Path, folder: Path, old: Path, obsolete: set[str]) -> Moves:
    moves = []
    for name in sorted(os.listdir(new)):
        source, target = new / name, folder / name
        if name in obsolete or not os.path.lexists(target):
            moves.append((source, target))
        elif source.is_dir() != target.is_dir():
            kind = "folder" if target.is_dir() else "file"
            raise InputError(f"The {kind} {file_label(target)} is in the way; rename it.")
        elif source.is_dir():
            moves += _moves(source, target, old / name, set())
        else:
            with suppress(OSError):  # some disks have no permissions
                shutil.copymode(target, source)
            moves += [(target, old / name), (source, target)]
    return moves


def _move(source: Path, target: Path) -> None:
    try:
        source.replace(target)
    except PermissionError:  # Windows can't move a file that a spreadsheet has open
        raise InputError(
            f"Can't replace {file_label(target.name)}; close any program that has it open, and "
            "run this again. Nothing was replaced."
        ) from None


def _clear(stage: Path, folder: Path) -> None:
    """Put back the files that an unfinished replacement moved aside, and delete `stage`."""
    if (stage / "old").is_dir():
        for source, target in _moves(stage / "old", folder, stage / "undone", set()):
            target.parent.mkdir(parents=True, exist_ok=True)
            source.replace(target)
    shutil.rmtree(stage, ignore_errors=True)


def sweep_up(folder: Path) -> None:
    """Roll back any replacement in this folder whose process was killed before it finished."""
    for stage in folder.glob(f"{UNFINISHED}.*"):
        with suppress(OSError, ValueError, OverflowError):
            if not _is_running(int(stage.name.split(".")[2])):
                _clear(stage, folder)


def _is_running(pid: int) -> bool:
    try:
        import psutil  # slow to load, and seldom needed
    except ImportError:  # the site has no psutil, and no other process
        return pid == os.getpid()
    return psutil.pid_exists(pid)


def replace_file(path: Path, content: bytes) -> None:
    path = path.resolve() if path.is_symlink() else path
    with replacing(path.parent) as new:
        (new / path.name).write_bytes(content)


def write_new(path: Path, content: bytes) -> bool:
    """Write the file unless it exists, and tell whether it was written."""
    if os.path.lexists(path):
        return False
    replace_file(path, content)
    return True


def write_files(folder: Path, files: dict[Path, bytes]) -> None:
    """Write files directly, which is safe only in a new folder such as `replacing` gives."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def keep_older(content: bytes, pattern: Path) -> Path:
    """Back up `content` and return its path. A number fills the last {} in the pattern."""
    start, _, end = pattern.name.rpartition("{}")
    copies = (pattern.with_name(f"{start}{number}{end}") for number in count(1))
    return next(
        copy
        for copy in copies
        if write_new(copy, content) or (copy.is_file() and copy.read_bytes() == content)
    )


def read_toml(path: Path) -> dict[str, Any]:
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        _require_shallow(table, DEEPEST_TABLE)
    except OSError as error:
        raise InputError(f"{path} can't be read: {error.strerror}; check its name.") from None
    except UnicodeError:
        raise InputError(f"{path} is not UTF-8 text; save it again with that encoding.") from None
    except RecursionError:
        raise InputError(
            f"{path} has lists or tables nested too deeply; remove the extra brackets or dots."
        ) from None
    except ValueError as error:
        raise InputError(
            f"{path} is not TOML: {error}. Put text in straight double quotes."
        ) from None
    return table


def _require_shallow(value: object, levels: int) -> None:
    if isinstance(value, dict | list):
        if not levels:
            raise RecursionError
        for item in value.values() if isinstance(value, dict) else value:
            _require_shallow(item, levels - 1)
