"""Unpacking one student's hand-in, under the names that its files had before they were copied."""

import re
from pathlib import Path

from chesskit.teaching.isolation.copying import Room, chunks_of, copy, opened, safe_name
from chesskit.teaching.isolation.members import Member
from chesskit.teaching.programs.process.program import java_name

# What a browser or Canvas adds to a name that is taken: "rook (1).py", "rook-2.py".
COPY = re.compile(r"(?: ?\(\d+\)|-\d{1,2})+(?=\.\w+$|$)")


def unpack(members: list[Member], folder: Path) -> tuple[list[Path], list[str]]:
    """Write a student's files. Returns their paths, the newest first, and flags."""
    room, names = Room(), dict[Path, str]()

    def place_of(member: Member) -> tuple[str, ...] | None:
        zips = [at + 1 for at, part in enumerate(member.parts) if part.lower().endswith(".zip")]
        *parents, name = map(safe_name, member.parts[max(zips, default=0) :])
        path = Path(*parents, _first_name(name, member))
        if path in names:
            room.note(f"two versions, {names[path]} and the older {name}")
            if path.suffix == ".java":
                return None  # a class can only be compiled once
            path = path.with_stem(f"{path.stem} (older {len(names)})")
        names[path] = name
        return path.parts

    files = sorted((each for each in opened(members, room) if each.open), key=_age)
    return copy(reversed(files), folder, room, place_of), room.notes


def _age(member: Member) -> tuple[int, list[int], tuple[str, ...]]:
    names = [*(part for part in member.parts if part.lower().endswith(".zip")), member.parts[-1]]
    copies = re.findall(r"\d+", " ".join(each for name in names for each in COPY.findall(name)))
    return member.upload, [int(number) for number in copies], member.parts


def _first_name(name: str, member: Member) -> str:
    """The name that imports and the Java compiler expect."""
    plain = COPY.sub("", name)
    if name.endswith(".java"):
        return java_name(plain, next(chunks_of(member), b"").decode("latin-1"))
    return plain
