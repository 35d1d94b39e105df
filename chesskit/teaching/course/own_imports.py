"""Finding the import statement by which a learner got a value.

The value's own `__module__` won't do: `os.path.join` says posixpath, which is wrong on Windows.
"""

import ast
import linecache
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from chesskit.teaching.checker.run.source import is_library, parse

_ABSENT = object()


class Import(NamedTuple):
    module: str
    attribute: str = ""

    def line(self, name: str) -> str:
        """Write the import statement that binds this import to `name`."""
        if self.attribute:
            start, usual = f"from {self.module} import {self.attribute}", self.attribute
        else:
            start, usual = f"import {self.module}", self.module
        return start if name == usual else f"{start} as {name}"


def _import_statements() -> Iterator[ast.Import | ast.ImportFrom]:
    for file in [file for file in linecache.cache if not is_library(file)]:
        source = "".join(linecache.getlines(file))
        with suppress(SyntaxError, ValueError):
            nodes = ast.walk(parse(source)) if "import" in source else ()
            yield from (node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom))


class OwnImports:
    """The standard-library imports in the learner's cells and files that have run so far."""

    def __init__(self) -> None:
        self._bindings: list[tuple[str, Import]] = []
        self._submodules: set[str] = set()  # `import urllib.parse` binds only urllib
        for node in _import_statements():
            for alias in node.names:
                if isinstance(node, ast.ImportFrom):
                    found = Import(node.module or "", alias.name)
                elif "." in alias.name and not alias.asname:
                    self._submodules.add(alias.name)
                    continue
                else:
                    found = Import(alias.name)
                if is_standard(found.module):
                    self._bindings.append((alias.asname or alias.name, found))

    def of(self, name: str, value: object) -> Import | None:
        for bound, (module, attribute) in self._bindings:
            if bound in (name, "*"):
                attribute = name if bound == "*" else attribute
                imported = sys.modules.get(module, _ABSENT)
                if (getattr(imported, attribute, _ABSENT) if attribute else imported) is value:
                    return Import(module, attribute)
        return None

    def below(self, package: str) -> list[str]:
        return [name for name in self._submodules if name.startswith(f"{package}.")]


def is_standard(module: str) -> bool:
    return module.partition(".")[0] in sys.stdlib_module_names
