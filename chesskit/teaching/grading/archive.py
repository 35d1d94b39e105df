"""The files in a folder or a zip, and unpacking one student's within a limit."""

import io
import os
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, Any, NamedTuple

from chesskit.teaching.grading.names import safe_name
from chesskit.teaching.programs.process.program import java_name

MOST_MB = 50  # for each student, unpacked
LEAST_BYTES = 10_000  # what a file counts for, so that a million empty ones reach the limit too
LITTER = re.compile(r"\..*|__MACOSX|__pycache__|venv|Thumbs\.db|desktop\.ini")
# What a browser or Canvas adds to a name that is taken: "rook (1).py", "rook-2.py".
COPY = re.compile(r"(?: ?\(\d+\)|-\d{1,2})+(?=\.\w+$|$)")


class Member(NamedTuple):
    parts: tuple[str, ...]
    size: int
    open: Callable[[], IO[Any]] | None  # None for a folder
    upload: int = 0  # Canvas counts these up


def in_folder(folder: Path) -> Iterator[Member]:
    for root, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not LITTER.fullmatch(name)]
        for path in (Path(root, name) for name in folders + files if not LITTER.fullmatch(name)):
            size = path.stat().st_size if path.is_file() else 0
            reader = partial(path.open, "rb") if path.is_file() else None
            yield Member(path.relative_to(folder).parts, size, reader)


def in_zip(archive: zipfile.ZipFile) -> Iterator[Member]:
    for info in archive.infolist():
        name = info.filename
        with suppress(UnicodeError):  # a Mac writes UTF-8 without saying so
            name = name.encode("cp437").decode()
        parts = tuple(part for part in re.split(r"[/\\]", name) if part not in ("", ".", ".."))
        if parts and not any(map(LITTER.fullmatch, parts)):
            reader = None if info.is_dir() else partial(archive.open, info)
            yield Member(parts, info.file_size, reader)


def inside(member: Member) -> list[Member]:
    """What a zip holds, by the paths that it would have if it were unpacked in a folder."""
    with suppress(Exception):  # any other file holds nothing; unpacking flags a broken zip
        assert member.open and member.parts[-1].lower().endswith(".zip")
        found = in_zip(zipfile.ZipFile(member.open()))
        return [each._replace(parts=(*member.parts, *each.parts)) for each in found]
    return []


def unpack(members: list[Member], folder: Path) -> tuple[list[Path], list[str]]:
    """Write a student's files. Returns their paths, the newest first, and flags."""
    flags, room = [], MOST_MB * 2**20
    written: dict[Path, str] = {}
    folder.mkdir(parents=True)
    waiting = sorted(members, key=_age)
    while waiting:
        member = waiting.pop()
        *parents, name = map(safe_name, member.parts)
        if not member.open:
            continue
        if (size := max(member.size, LEAST_BYTES)) > room:
            flags.append(f"over the limit of {MOST_MB} MB, so files were left out")
            continue
        room -= size
        try:
            with member.open() as file:
                content = file.read(member.size)
            if name.lower().endswith(".zip"):
                waiting += sorted(in_zip(zipfile.ZipFile(io.BytesIO(content))), key=_age)
                continue
            path = folder.joinpath(*parents, _first_name(name, content))
            if path in written:
                flags.append(f"two versions, {written[path]} and the older {name}")
                if path.suffix == ".java":
                    continue  # a class can only be compiled once
                path = path.with_stem(f"{path.stem} (older {len(written)})")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            written[path] = name
        except Exception:  # zipfile has a different error for each way of being broken
            flags.append(f"{name} could not be unpacked")
    return list(written), list(dict.fromkeys(flags))


def _age(member: Member) -> tuple[int, list[int], tuple[str, ...]]:
    copies = re.findall(r"\d+", "".join(COPY.findall(member.parts[-1])))
    return member.upload, [int(number) for number in copies], member.parts


def _first_name(name: str, content: bytes) -> str:
    """The name that imports and the Java compiler expect."""
    plain = COPY.sub("", name)
    return java_name(plain, content.decode("latin-1")) if name.endswith(".java") else plain
