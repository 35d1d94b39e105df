"""A course's course.toml."""

import os
from pathlib import Path
from typing import NamedTuple

from chesskit.files import read_toml
from chesskit.wording import InputError, file_label, listing, unknown

FILE = "course.toml"
CHOICES = {"extends": ["chesskit"], "solutions": ["hidden", "shown"]}


class Settings(NamedTuple):
    title: str = ""
    extends: str = ""
    solutions: str = "hidden"
    built: str = ""  # a digest of a handout's files; empty in a source


def read_settings(folder: Path) -> Settings:
    label = file_label(folder / FILE)
    if not os.path.isfile(folder / FILE):
        raise InputError(
            f"{file_label(folder)} is not a course, since it has no {FILE}. "
            "Check its name, or start one with: chesskit course new"
        )
    table = read_toml(folder / FILE)
    for key, value in table.items():
        if key not in Settings._fields:
            raise InputError(f"In {label}: {unknown(key, 'setting', Settings._fields[:3])}")
        if not isinstance(value, str) or value not in CHOICES.get(key, [value]):
            cure = listing([f'"{choice}"' for choice in CHOICES.get(key, ["text"])], "or")
            raise InputError(f"In {label}: {key} must be {cure}.")
    return Settings(**{"title": folder.name} | table)
