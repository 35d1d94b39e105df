"""Students' names: read from a roster, told apart, and made fit for a file."""

import csv
import re
from collections.abc import Iterable
from pathlib import Path

from chesskit.assignments.text_file import decode, read_bytes
from chesskit.wording import InputError, file_label

NAME_COLUMN = re.compile(r"(student|(student |full |first |last |given |family |sur)?_?name)s?")
CANVAS_EXTRA_ROWS = ("", "Points Possible", "Student, Test")
WINDOWS_DEVICE = re.compile(r"(?i)^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))")


def read_roster(path: Path) -> list[str]:
    """One name to a line, or the name columns of a table as Canvas and Moodle export it."""
    names = decode(read_bytes(path), file_label(path)).lstrip("\ufeff\r\n").splitlines()
    for delimiter in ",;\t":
        header, *rows = list(csv.reader(names, delimiter=delimiter)) or [[]]
        columns = [
            i for i, cell in enumerate(header) if NAME_COLUMN.fullmatch(cell.strip().lower())
        ]
        if columns:
            names = [" ".join(row[i].strip() for i in columns if i < len(row)) for row in rows]
            break
    names = [name.strip() for name in names if name.strip() not in CANVAS_EXTRA_ROWS]
    if not names:
        raise InputError(f"{file_label(path)} names nobody; put one student on each line.")
    return names


def safe_name(name: str) -> str:
    """A name that every system takes for one file, and none for a path."""
    plain = re.sub(r'[<>:"/\\|?*\x00-\x1f\ud800-\udfff]', "_", name).strip(". ")
    return WINDOWS_DEVICE.sub("_", plain).encode()[-150:].decode(errors="ignore") or "_"


def told_apart(names: Iterable[str]) -> list[str]:
    """The names, with a number after each repeat. Most disks ignore case, so this does too."""
    taken: dict[str, str] = {}
    for name in names:
        free, number = name, 1
        while free.casefold() in taken:
            number += 1
            free = f"{name} ({number})"
        taken[free.casefold()] = free
    return list(taken.values())
