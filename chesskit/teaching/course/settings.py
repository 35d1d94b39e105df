"""A course's course.toml."""

import tomllib
from pathlib import Path
from typing import NamedTuple

from chesskit.wording import InputError, file_label, listing, unknown

FILE = "course.toml"
CHOICES = {"extends": ["chesskit"], "solutions": ["hidden", "shown"]}


class Settings(NamedTuple):
    title: str = ""
    extends: str = ""
    solutions: str = "hidden"
    built: str = ""  # in a handout, a digest of its files


def read_settings(folder: Path) -> Settings:
    label = file_label(folder / FILE)
    try:
        table = tomllib.loads((folder / FILE).read_text(encoding="utf-8-sig"))
    except OSError:
        raise InputError(
            f"{file_label(folder)} is not a course, since it has no {FILE}. "
            "Check its name, or start one with: chesskit course new"
        ) from None
    except ValueError as error:
        raise InputError(
            f"{label} is not TOML: {error}. Save it as UTF-8, with text in straight double quotes."
        ) from None
    for key, value in table.items():
        if key not in Settings._fields:
            raise InputError(f"In {label}: {unknown(key, 'setting', Settings._fields[:3])}")
        if not isinstance(value, str) or value not in CHOICES.get(key, [value]):
            cure = listing([f'"{choice}"' for choice in CHOICES.get(key, ["text"])], "or")
            raise InputError(f"In {label}: {key} must be {cure}.")
    return Settings(**{"title": folder.name} | table)
