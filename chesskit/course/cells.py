"""The code in a saved notebook or script, cell by cell."""

import ast
import json
import linecache
import re
import textwrap
import warnings
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from chesskit.assignments.text_file import decode, file_label
from chesskit.rules.errors import InputError

# A line for IPython and not for Python: %time f(), !dir, files = !dir, len?
MAGIC = re.compile(r"\s*([%!?]|\w+\s*=\s*[%!]|[\w.]+\?+$)")
# Under %%writefile or %%bash, the rest of the cell defines nothing in the notebook.
NOT_FOR_THE_KERNEL = re.compile(r"\s*%%(?!time\b|capture\b)")


class Unreadable(InputError):
    """The file is missing or damaged."""


@dataclass(frozen=True)
class Cell:
    path: Path
    number: int  # among all the notebook's cells, from 1; a script has 0
    id: str
    source: str

    def __str__(self) -> str:
        return self.path.name + (f", cell {self.number}" if self.number else "")

    @property
    def file(self) -> str:
        """The name to compile it under, by which tracebacks and the checker find its lines."""
        name = f"<{self} #{zlib.crc32(self.source.encode(errors='replace')):08x}>"
        lines = [f"{line}\n" for line in self.source.split("\n")]
        linecache.cache[name] = (len(self.source), None, lines, name)
        return name

    def parse(self) -> list[ast.stmt]:
        """Its statements without the magics, each on its own line. Raises SyntaxError."""
        lines = self.source.split("\n")
        while True:
            try:
                with warnings.catch_warnings(action="ignore"):
                    return ast.parse("\n".join(lines), str(self)).body
            except (ValueError, RecursionError, MemoryError) as error:
                raise SyntaxError(str(error), (str(self), 1, 1, lines[0])) from None
            except SyntaxError as error:
                index = min(error.lineno or 1, len(lines)) - 1
                if not MAGIC.match(lines[index]):
                    raise
                lines[index] = re.sub(r"\S.*", "pass", lines[index])


def read_notebook(path: Path) -> dict[str, Any]:
    """The notebook's JSON, with each cell's source as one string. nbformat is slow to load."""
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


def code_cells(path: Path) -> list[Cell]:
    if path.suffix.lower() != ".ipynb":
        content = read_bytes(path)
        try:
            return [Cell(path, 0, "", _tidy(decode(content, path.name)))]
        except InputError:
            raise Unreadable(f"{file_label(path.name)} is not a Python program.") from None
    return [
        Cell(path, number, str(cell.get("id", "")), _tidy(cell["source"]))
        for number, cell in enumerate(read_notebook(path)["cells"], 1)
        if cell.get("cell_type") == "code" and not NOT_FOR_THE_KERNEL.match(cell["source"])
    ]


def _tidy(source: str) -> str:
    """IPython accepts a cell that is indented as a whole."""
    source = re.sub(r"\r\n?", "\n", source).removeprefix("\ufeff")
    return textwrap.dedent(source) if source.lstrip("\n").startswith((" ", "\t")) else source


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise Unreadable(f"Can't read {file_label(path)}: {error.strerror}.") from None
