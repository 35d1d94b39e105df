"""The code in a saved notebook or script, cell by cell, as IPython would take it."""

import ast
import dis
import json
import keyword
import linecache
import re
import warnings
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any

from chesskit.teaching.checker.run.outer_variables import lookups_in
from chesskit.text_file import decode
from chesskit.wording import InputError, file_label

Notebook = dict[str, Any]
Reader = Callable[[Path], Notebook]
# The tag DEMO marks a slow cell that no answer needs. A rerun skips its SHOWING statements.
DEMO, SHOWING = "chesskit-demo", (ast.Expr, ast.For, ast.If)


class Unreadable(InputError):
    """The file is missing or damaged."""


@dataclass(frozen=True)
class Cell:
    file_name: str
    number: int  # among all the notebook's cells, from 1; a script has 0
    id: str
    source: str
    is_demo: bool = False

    def __str__(self) -> str:
        return self.file_name + (f", cell {self.number}" if self.number else "")

    def line(self, number: int) -> str:
        return "".join(self.source.split("\n")[number - 1 : number]).strip()

    @cached_property
    def file(self) -> str:
        """The name to compile it under, by which tracebacks and the checker find its lines."""
        name = f"<{self} #{zlib.crc32(self.source.encode(errors='replace')):08x}>"
        lines = [f"{line}\n" for line in self._python.split("\n")]
        linecache.cache[name] = (len(self.source), None, lines, name)
        return name

    @cached_property
    def _python(self) -> str:
        """The cell's source, with IPython's magics translated into plain Python."""
        if not _syntax_error(self.source):
            return self.source
        from IPython.core.inputtransformer2 import TransformerManager  # slow, and seldom needed

        source = self.source.strip()
        word = re.fullmatch(r"([a-z]+) +[^=(\s].*", source)
        is_a_bare_magic = word and not keyword.iskeyword(word[1])  # "cd data" means "%cd data"
        try:
            with warnings.catch_warnings(action="ignore"):
                python = TransformerManager().transform_cell(
                    f"%{source}" if is_a_bare_magic else self.source
                )
        except Exception:  # the code can't even be tokenized
            return self.source
        # IPython drops the blank lines at the top, but each line must keep its number.
        return "\n" * self.source[: self.source.find(source)].count("\n") + str(python)

    @cached_property
    def error(self) -> SyntaxError | None:
        return _syntax_error(self._python)

    @cached_property
    def statements(self) -> list[ast.stmt]:
        with warnings.catch_warnings(action="ignore"):
            every = [] if self.error else ast.parse(self._python).body
        return [each for each in every if not (self.is_demo and isinstance(each, SHOWING))]


def _syntax_error(text: str) -> SyntaxError | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(text)
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError) as error:
        return SyntaxError(str(error))
    return None


def names_of(statement: ast.stmt) -> tuple[set[str], set[str]]:
    """Return the global names that a statement sets, and all the names that it mentions."""
    with suppress(SyntaxError, RecursionError), warnings.catch_warnings(action="ignore"):
        module, flags = ast.Module([statement], []), ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        code = compile(module, "<cell>", "exec", flags, dont_inherit=True)
        stores = {step.argval for step in dis.get_instructions(code) if step.opname == "STORE_NAME"}
        return stores, set(lookups_in(code))
    return set(), set()


def read_notebook(path: Path) -> dict[str, Any]:
    """Read a notebook, joining each cell's source into one string. nbformat loads too slowly."""
    content = read_bytes(path)
    try:
        notebook: dict[str, Any] = json.loads(content)
        notebook["metadata"] = dict(notebook.get("metadata", {}))
        for cell in notebook["cells"]:
            cell["metadata"] = dict(cell.get("metadata", {}))
            cell["source"] = "".join(cell.get("source", ""))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise Unreadable(f"{file_label(path.name)} is damaged, or is not a notebook.") from None
    return notebook


def fingerprint(source: str) -> str:
    return sha256(ascii(source.strip()).encode()).hexdigest()[:8]


def fingerprints(notebook: Notebook) -> dict[str, str]:
    return {cell["id"]: fingerprint(cell["source"]) for cell in notebook["cells"]}


def cells_in(notebook: dict[str, Any], file_name: str) -> list[Cell]:
    return [
        Cell(file_name, number, str(cell.get("id", "")), _tidy(cell["source"]), _is_demo(cell))
        for number, cell in enumerate(notebook["cells"], 1)
        if cell.get("cell_type") == "code"
    ]


def _is_demo(cell: dict[str, Any]) -> bool:
    return DEMO in str(cell["metadata"].get("tags"))


def code_cells(path: Path, read: Reader = read_notebook) -> list[Cell]:
    if path.suffix.lower() == ".ipynb":
        return cells_in(read(path), path.name)
    content = read_bytes(path)
    try:
        return [Cell(path.name, 0, "", _tidy(decode(content, path.name)))]
    except InputError:
        raise Unreadable(f"{file_label(path.name)} is not a Python program.") from None


def _tidy(source: str) -> str:
    return re.sub(r"\r\n?", "\n", source).removeprefix("\ufeff")


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise Unreadable(f"Can't read {file_label(path)}: {error.strerror}.") from None
