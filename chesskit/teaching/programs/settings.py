"""The TOML file that overrides what the checker works out about a program."""

import json
import re
from collections.abc import Collection, Mapping
from pathlib import Path
from string import Formatter
from typing import Any

from chesskit.files import read_toml
from chesskit.rules.invented import free_letter, invent
from chesskit.rules.pieces import KING, Kind
from chesskit.teaching.programs.trials import fields_of
from chesskit.wording import InputError, listing, quote, unknown

FILE = "chesskit.toml"
COMMON = {"main": "", "answers": {}, "strict": False, "pieces": {}}
PIECE = [*fields_of(KING.at("a1"))]
FIELDS = {"row": PIECE, "entry": PIECE, "result": PIECE, "move": ["r1", "c1", "r2", "c2"]}
FIELDS |= {"typed": [*PIECE, "file"], "arguments": [*PIECE, "file"]}
PATTERNS = ("yes", "no")
WAYS = ("leaps", "rides")
EXAMPLES = {"str": '"text"', "tuple": '["a line", "another"]', "dict": '{ "question" = "answer" }'}


def read_settings(
    path: Path, job: str, jobs: Collection[str], defaults: Mapping[str, Any]
) -> dict[str, Any]:
    """Read the keys at the top of the file, and then those in the job's own table."""
    table = read_toml(path)
    own = table.pop(job) if isinstance(table.get(job), dict) else {}
    settings = {key: value for key, value in table.items() if key not in jobs} | own
    known = {**defaults, **COMMON}
    try:
        return {key: _checked(key, value, known) for key, value in settings.items()}
    except (ValueError, re.error) as error:
        raise InputError(f"In {path}: {error}") from None


def _checked(key: str, value: Any, defaults: Mapping[str, Any]) -> Any:
    if key not in defaults:
        raise unknown(key, "setting of this job", defaults)
    if key == "pieces":
        return _invented(value)
    if key == "strict":
        if not isinstance(value, bool):
            raise InputError("strict must be true or false, with no quotes.")
        return value
    kind = type(defaults[key])
    if kind is tuple and isinstance(value, list | str):
        value = (value,) if isinstance(value, str) else tuple(value)
    several = value.values() if isinstance(value, dict) else value
    texts = list(several) if isinstance(value, dict | tuple) else [value]
    if not isinstance(value, kind) or not all(isinstance(text, str) for text in texts):
        raise InputError(f"{key} must be written like {EXAMPLES[kind.__name__]}.")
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


def _invented(tables: Any) -> tuple[Kind, ...]:
    kinds: list[Kind] = []
    for name, ways in tables.items() if isinstance(tables, dict) else [("", None)]:
        if not isinstance(ways, dict) or not re.fullmatch("[A-Za-z]+", name):
            raise InputError("A piece is a table named by one word: [pieces.camel], then leaps.")
        for way in ways.keys() - WAYS:
            raise unknown(way, "way to move", WAYS)
        letter = free_letter(name, [kind.letter for kind in kinds])
        kinds.append(invent(name, **ways, letter=letter))
    return tuple(kinds)


def as_toml(settings: Mapping[str, Any]) -> str:
    return "\n".join(
        f"{key} = {json.dumps(v)}" for key, v in settings.items() if key not in PATTERNS
    )
