"""Unpacking one student's hand-in. A file such as "rook (1).py" gets its original name back."""

import re
from pathlib import Path
from typing import Any

from chesskit.teaching.isolation.copying import Room, chunks_of, copy, opened, safe_name
from chesskit.teaching.isolation.members import CODE, Member
from chesskit.teaching.programs.process.program import java_name
from chesskit.teaching.workspace.work_zip import FOLDER as WORK

# What a browser or Canvas adds to a name that is taken: "rook (1).py", "rook-2.py".
COPY = re.compile(r"(?: ?\(\d+\)|-\d{1,2})+(?=\.\w+$|$)")


def unpack(members: list[Member], folder: Path) -> tuple[list[Path], list[str]]:
    """Write a student's files. Return their paths, newest first, and flags for the instructor."""
    room, names = Room(), dict[Path, str]()

    def place_of(member: Member) -> tuple[str, ...] | None:
        zips = [at + 1 for at, part in enumerate(member.parts) if part.lower().endswith(".zip")]
        *parents, name = map(safe_name, member.parts[max(zips, default=0) :])
        path = Path(*parents, _first_name(name, member))
        if path in names and not name.lower().endswith(CODE):
            return None
        if path in names:
            room.note(f"two versions, {names[path]} and the older {name}")
            if path.suffix == ".java":
                return None  # a class can only be compiled once
            path = path.with_stem(f"{path.stem} (older {len(names)})")
        names[path] = name
        return path.parts

    files = sorted((each for each in opened(members, room) if each.open), key=_age)
    named = [twin for each in reversed(files) for twin in _under_its_names(each)]
    return copy(named, folder, room, place_of), room.notes


def _under_its_names(member: Member) -> list[Member]:
    """Give a data file both names, since level-1.txt may be a second upload of level.txt."""
    *parents, name = member.parts
    was_renamed = COPY.search(name) and ("(" in name or (member.upload and not parents))
    if was_renamed and not name.lower().endswith(CODE):
        return [member, member._replace(parts=(*parents, COPY.sub("", name)))]
    return [member]


def _age(member: Member) -> tuple[Any, ...]:
    """Sort files from oldest to newest: by upload, then copy number, then modification time."""
    names = [part for part in member.parts if part.lower().endswith(".zip")]
    # In a "Download my work" zip, "(1)" marks a file that was brought back, and it may be older.
    names += member.parts[-1:] if WORK not in member.parts else []
    copies = re.findall(r"\d+", " ".join(each for name in names for each in COPY.findall(name)))
    is_the_first = not COPY.search(member.parts[-1])
    return member.upload, list(map(int, copies)), member.changed, is_the_first, member.parts


def _first_name(name: str, member: Member) -> str:
    """Restore a file's original name, which imports and the Java compiler expect."""
    plain = COPY.sub("", name) if name.lower().endswith(CODE) else name
    if name.endswith(".java"):
        return java_name(plain, next(chunks_of(member), b"").decode("latin-1"))
    return plain
