"""Listing the files of a folder or a zip, without caches, hidden files and environments."""

import os
import re
import time
import zipfile
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, Any, NamedTuple

LEFT_OUT = re.compile(
    r"\..*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|node_modules|venv|site-packages"
)
# A folder that holds one of these is a virtual environment, whatever it is called.
MARKS_AN_ENVIRONMENT = {"pyvenv.cfg", "conda-meta"}
PART_OF_AN_ENVIRONMENT = re.compile(
    r"(?i)pyvenv\.cfg|conda-meta|bin|etc|include|lib|lib64|library|scripts|share"
)
CODE = (".ipynb", ".py", ".java")


class Member(NamedTuple):
    parts: tuple[str, ...]  # its path within the folder or zip
    size: int
    open: Callable[[], IO[Any]] | None  # None for a folder
    upload: int = 0  # orders a student's attempts; a later one is higher
    growth: int = 0  # the bytes that it gains by being unzipped
    is_executable: bool = False
    changed: Sequence[float] = ()  # when it was last modified, from the year down

    @property
    def is_zip(self) -> bool:
        return bool(self.open) and self.parts[-1].lower().endswith(".zip")


def _kept(names: Collection[str]) -> list[str] | None:
    """Pick the names to keep in one folder, or give None if the whole folder is left out."""
    kept = sorted(name for name in names if not LEFT_OUT.fullmatch(name))
    if MARKS_AN_ENVIRONMENT.isdisjoint(kept):
        return kept
    # After `python -m venv .` the work lies in the environment's own folder.
    has_work = any(name.lower().endswith(CODE) for name in kept)
    return [n for n in kept if not PART_OF_AN_ENVIRONMENT.fullmatch(n)] if has_work else None


def _kept_in(folder: Path) -> list[str] | None:
    try:
        return _kept(os.listdir(folder))
    except OSError:
        return []


def in_folder(folder: Path, follows_links: bool = False) -> Iterator[Member]:
    """List a folder, top levels first. Links could lead anywhere, so by default none is read."""
    waiting = [(folder, _kept_in(folder) or [])]
    visited = {folder.resolve()}
    for parent, names in waiting:
        for path in (parent / name for name in names):
            parts = path.relative_to(folder).parts
            if not follows_links and path.is_symlink():
                yield Member(parts, 0, _refuse_link)
            elif os.path.isfile(path):
                yield of_file(path, parts)
            elif os.path.isdir(path) and (place := path.resolve()) not in visited:
                visited.add(place)
                if (inner := _kept_in(path)) is not None:
                    waiting.append((path, inner))
                    yield Member(parts, 0, None)


def file_names(folder: Path) -> list[Path]:
    """List a user's own folder by relative names. We trust it, so its links are followed."""
    return [Path(*each.parts) for each in in_folder(folder, follows_links=True) if each.open]


def of_file(path: Path, parts: tuple[str, ...]) -> Member:
    facts = path.stat()
    made = Member(parts, facts.st_size, partial(path.open, "rb"))
    changed = (*time.localtime(max(facts.st_mtime, 0))[:6], facts.st_mtime % 1)
    return made._replace(is_executable=bool(facts.st_mode & 0o100), changed=changed)


def _refuse_link() -> IO[Any]:
    raise OSError("it is a link")


def in_zip(archive: zipfile.ZipFile) -> Iterator[Member]:
    entries = [(parts, info) for info in archive.infolist() if (parts := _path_of(info))]
    names: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for parts, _ in entries:
        for depth, name in enumerate(parts):
            names[parts[:depth]].add(name)
    kept = {folder: _kept(inside) for folder, inside in names.items()}
    wanted = {(*folder, name) for folder, inside in kept.items() for name in inside or ()}
    wanted -= {folder for folder, inside in kept.items() if inside is None}
    for parts, info in entries:
        if all(parts[: depth + 1] in wanted for depth in range(len(parts))):
            reader = None if info.is_dir() else partial(_open_in_zip, archive, info)
            growth = max(info.file_size - info.compress_size, 0)
            yield Member(parts, info.file_size, reader, growth=growth, changed=info.date_time)


def _path_of(info: zipfile.ZipInfo) -> tuple[str, ...]:
    name = info.filename
    with suppress(UnicodeError):  # a Mac writes UTF-8 without saying so
        name = name.encode("cp437").decode()
    parts = tuple(part for part in re.split(r"[/\\]", name) if part not in ("", ".", ".."))
    return parts if len(parts) <= 40 else ()  # deeper paths only serve to use up memory


def _open_in_zip(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> IO[Any]:
    # zipfile unpacks the other methods without limit: a few bytes can take gigabytes.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise OSError("it is packed in an unusual way; zip it again with the usual settings")
    return archive.open(info)
