"""Writing a file whole or not at all, keeping what was there, and reading settings."""

import glob
import os
import tomllib
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from chesskit.wording import InputError, file_label


def write_new(path: Path, content: bytes) -> bool:
    """Write the file unless it exists, and tell whether it was written."""
    sweep_up(path)
    if os.path.lexists(path):
        return False
    replace_file(path, content)
    return True


def overwrite(path: Path, content: bytes) -> None:
    """For our own output. Windows can't replace a file that a spreadsheet has open."""
    with suppress(OSError):
        path.unlink()
    if not write_new(path, content):
        raise InputError(f"Can't replace {file_label(path)}; close it, or choose another --out.")


def keep_older(content: bytes, pattern: Path) -> Path:
    """Save what is about to be replaced. The last {} in the name takes the first free number."""
    start, _, end = pattern.name.rpartition("{}")
    copies = (pattern.with_name(f"{start}{number}{end}") for number in count(1))
    return next(
        copy
        for copy in copies
        if write_new(copy, content) or (copy.is_file() and copy.read_bytes() == content)
    )


def replace_file(path: Path, content: bytes) -> None:
    unfinished = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            unfinished.write_bytes(content)
            with unfinished.open("ab") as file:
                os.fsync(file.fileno())  # or a power cut could leave an empty file in its place
            unfinished.replace(path)
        finally:
            unfinished.unlink(missing_ok=True)
    except (FileExistsError, NotADirectoryError):
        raise InputError(
            f"Can't make the folder {file_label(path.parent)}, because a file has its name; "
            "choose another folder."
        ) from None
    except OSError as error:
        raise InputError(
            f"Can't write {file_label(path)}: {error.strerror}. Free some space or choose a folder "
            "you may write to, then run this again; no file was left half written."
        ) from None


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"{path} can't be read: {error.strerror}; check its name.") from None
    except UnicodeError:
        raise InputError(f"{path} is not UTF-8 text; save it again with that encoding.") from None
    except ValueError as error:
        raise InputError(
            f"{path} is not TOML: {error}. Put text in straight double quotes."
        ) from None


def sweep_up(path: Path) -> None:
    """Remove what a process left behind when it was killed while writing this file."""
    for leftover in glob.glob(f"{glob.escape(str(path.with_name(f'.{path.name}')))}.*.part"):
        import psutil

        with suppress(OSError, ValueError, OverflowError):
            if not psutil.pid_exists(int(leftover.split(".")[-2])):
                os.remove(leftover)
