"""The TOML file that overrides what the checker works out about a program."""

import json
import re
import tomllib
from collections.abc import Collection, Mapping
from pathlib import Path
from string import Formatter
from typing import Any

from chesskit.rules.pieces import KING
from chesskit.teaching.programs.trials import fields_of
from chesskit.wording import InputError, listing, quote, unknown

FILE = "chesskit.toml"
COMMON = {"main": "", "answers": {}}
PIECE = [*fields_of(KING.at("a1"))]
FIELDS = {"row": PIECE, "entry": PIECE, "result": PIECE, "move": ["r1", "c1", "r2", "c2"]}
FIELDS |= {"typed": [*PIECE, "file"], "arguments": [*PIECE, "file"]}
PATTERNS = ("yes", "no")


def read_settings(
    path: Path, job: str, jobs: Collection[str], defaults: Mapping[str, Any]
) -> dict[str, Any]:
    """The keys at the top of the file, and those in the job's own table."""
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"{path} can't be read: {error.strerror}; check its name.") from None
    except ValueError as error:
        raise InputError(f"{path} is not TOML: {error}. Put text in double quotes.") from None
    own = table.pop(job) if isinstance(table.get(job), dict) else {}
    settings = {key: value for key, value in table.items() if key not in jobs} | own
    try:
        return {
            key: _checked(key, value, {**defaults, **COMMON}) for key, value in settings.items()
        }
    except (ValueError, re.error) as error:
        raise InputError(f"In {path}: {error}") from None


def _checked(key: str, value: Any, defaults: Mapping[str, Any]) -> Any:
    if key not in defaults:
        raise unknown(key, "setting of this job", defaults)
    kind = type(defaults[key])
    if kind is tuple and isinstance(value, list | str):
        value = (value,) if isinstance(value, str) else tuple(value)
    texts = (
        [*value.values()]
        if isinstance(value, dict)
        else value
        if isinstance(value, tuple)
        else [value]
    )
    if not isinstance(value, kind) or not all(isinstance(text, str) for text in texts):
        example: dict[type, str] = {
            str: '"text"',
            tuple: '["a line", "another"]',
            dict: '{ "question" = "answer" }',
        }
        raise InputError(f"{key} must be written like {example[kind]}.")
    for text in texts if key in FIELDS else ():
        for _, field, style, conversion in Formatter().parse(text):
            if field is not None and (field not in FIELDS[key] or style or conversion):
                raise InputError(
                    f"{key} has the unknown field {quote(field)}; use {listing(FIELDS[key], 'or')}."
                )
    if key in PATTERNS:
        re.compile(value)
    if key in ("rows", "columns") and not len(value) == len(set(value)) == 8:
        raise InputError(f'{key} must be eight different characters, such as "12345678".')
    if key in ("move", "entry") and not value:
        raise InputError(f"{key} needs at least one line.")
    if key == "file" and not re.fullmatch(r"(\w[^/\\:]*/)*\w[^/\\:]*", value):
        raise InputError("file must be a name inside the program's folder, such as chess.txt.")
    return value


def as_toml(settings: Mapping[str, Any]) -> str:
    return "\n".join(
        f"{key} = {json.dumps(v)}" for key, v in settings.items() if key not in PATTERNS
    )
