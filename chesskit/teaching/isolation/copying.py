"""Copying folders and unpacking zips, within a limit on how much is written."""

import os
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from tempfile import SpooledTemporaryFile

from chesskit.teaching.isolation.members import Member, in_zip
from chesskit.wording import InputError, file_label

MB = 2**20
# Each file and each name counts for at least this much, so a million empty ones reach the limit.
LEAST_BYTES, BYTES_OF_A_NAME = 10_000, 500
DEEPEST_ZIP = 5
ZIP_ENTRY = b"PK\x01\x02"
WINDOWS_DEVICE = re.compile(r"(?i)^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))")


class Damaged(Exception):
    """A file can't be read. Unlike an error in writing its copy, this only skips that file."""


@dataclass
class Room:
    """A limit on the bytes to unpack, with a note on each thing that had to be left out."""

    megabytes: int = 50
    notes: list[str] = field(default_factory=list)
    used: int = 0

    def take(self, size: int) -> bool:
        size = max(size, LEAST_BYTES)
        if self.used + size > self.megabytes * MB:
            self.note(f"over the limit of {self.megabytes} MB, so files were left out")
            return False
        self.used += size
        return True

    def note(self, words: str) -> None:
        if words not in self.notes:
            self.notes.append(words)


def chunks_of(member: Member) -> Iterator[bytes]:
    """Read a member in chunks, but never more than the size that it claims. Raises Damaged."""
    assert member.open
    try:
        with member.open() as file:
            for start in range(0, member.size, MB):
                yield file.read(min(MB, member.size - start))
    except Exception as error:  # zipfile has a different error for each way of being broken
        why = f", as {error}" if type(error) is OSError and not error.errno else ""
        raise Damaged(f"{member.parts[-1]} could not be unpacked{why}") from None


def text_of(member: Member) -> str:
    """Read a file's text, or give "" if it is damaged. Unpacking reports the damage later."""
    with suppress(Damaged):
        chunks = islice(chunks_of(member), 50) if member.open else ()
        return b"".join(chunks).decode(errors="replace")
    return ""


def read_zip(path: Path) -> list[Member]:
    try:
        return list(in_zip(zipfile.ZipFile(path)))
    except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile):
        raise InputError(
            f"{file_label(path)} is no folder or zip that I can read; check its name, "
            "or download it again."
        ) from None


def inside(member: Member, room: Room) -> list[Member]:
    """List a zip's members, under the zip's own path. Any other file gives an empty list."""
    if not member.is_zip or not room.take(member.growth):
        return []
    content, names = SpooledTemporaryFile(MB), 0  # noqa: SIM115  (the members keep it open)
    try:
        for chunk in chunks_of(member):
            content.write(chunk)
            names += chunk.count(ZIP_ENTRY)
    except Damaged as error:
        room.note(str(error))
        return []
    if not room.take(names * BYTES_OF_A_NAME):
        return []
    try:
        archive = zipfile.ZipFile(content)
        is_too_deep = sum(part.lower().endswith(".zip") for part in member.parts) > DEEPEST_ZIP
        overlaps = sum(info.compress_size for info in archive.infolist()) > member.size
        if not is_too_deep and not overlaps:
            return [
                each._replace(parts=(*member.parts, *each.parts), upload=member.upload)
                for each in in_zip(archive)
            ]
    except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile):
        pass
    room.note(f"{member.parts[-1]} could not be unpacked")
    return []


def opened(members: Iterable[Member], room: Room) -> Iterator[Member]:
    """Yield the members, with each zip replaced by the files in it."""
    for member in members:
        yield from opened(inside(member, room), room) if member.is_zip else [member]


def copy(
    members: Iterable[Member],
    folder: Path,
    room: Room,
    place_of: Callable[[Member], tuple[str, ...] | None] = lambda member: member.parts,
) -> list[Path]:
    """Write the members into a folder, and give the paths of the files.

    What can't be read or doesn't fit gets a note in `room`. An error in writing is raised.
    """
    folder.mkdir(parents=True, exist_ok=True)
    written = []
    for member in members:
        if not room.take(member.size):
            continue
        try:
            if parts := place_of(member):
                written += _write(member, folder.joinpath(*map(_as_name, parts)))
        except Damaged as error:
            room.note(str(error))
        except (FileExistsError, IsADirectoryError, NotADirectoryError):
            room.note(f"{member.parts[-1]} was left out, as a file and a folder share a name")
    return written


def _write(member: Member, path: Path) -> list[Path]:
    if len(os.fsencode(path)) > 1000 or max(len(os.fsencode(part)) for part in path.parts) > 255:
        raise Damaged(f"{member.parts[-1][:50]} was left out, as its path is too long")
    (path.parent if member.open else path).mkdir(parents=True, exist_ok=True)
    if not member.open:
        return []
    try:
        with path.open("wb") as file:
            file.writelines(chunks_of(member))
    except Damaged:
        path.unlink()
        raise
    if member.is_executable:
        path.chmod(0o700)
    return [path]


def _as_name(part: str) -> str:
    return safe_name(part) if os.name == "nt" else part


def safe_name(name: str) -> str:
    """Turn a name into one that every system accepts for a file, and none reads as a path."""
    plain = re.sub(r'[<>:"/\\|?*\x00-\x1f\ud800-\udfff]', "_", name).strip(". ")
    return WINDOWS_DEVICE.sub("_", plain).encode()[-150:].decode(errors="ignore") or "_"
