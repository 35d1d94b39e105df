"""Saving a learner's function, with all that it uses, as a program that needs no chesskit."""

import ast
import builtins
import itertools
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

from chesskit.rules.errors import InputError, plural, quote
from chesskit.running.runner import Function, accepts
from chesskit.running.source import Definition, definitions_of

HEADER = "# Made from a notebook. Run it in a terminal: {command}"


class Listing:
    """A program's parts, each after those that it needs.

    Every lesson has names of its own, so two different things may come with the same name.
    The second then gets a number.
    """

    def __init__(self) -> None:
        self.imports: set[str] = set()
        self.parts: list[str] = []
        self._names: dict[object, str] = {}

    def name_for(self, value: Any, name: str) -> str:
        """Put the value into the program, and return what it is called there."""
        found = definitions_of(value)[:1] if callable(value) else []
        if found:
            return self._define(found[0])
        if isinstance(value, ModuleType) or (callable(value) and not hasattr(value, "_fields")):
            return self._import(value, name)
        text = self._tuple_type(value) if callable(value) else self.expression(value, name)
        if (name, text) not in self._names:
            self.parts.append(f"{self._reserve((name, text), name)} = {text}")
        return self._names[name, text]

    def expression(self, value: Any, name: str) -> str:
        """Code that makes the value again. `name` is what the learner calls it."""
        if value is None or isinstance(value, bool | int | float | str | range):
            return repr(value)
        if callable(value):
            return self.name_for(value, getattr(value, "__name__", name))
        if isinstance(value, os.PathLike):
            return repr(os.fspath(value))
        if type(value) is dict:
            pairs = [[self.expression(part, name) for part in pair] for pair in value.items()]
            return "{" + ", ".join(map(": ".join, pairs)) + "}"
        if isinstance(value, list | tuple | set):
            items = ", ".join(self.expression(item, name) for item in value)
            if hasattr(value, "_fields"):
                return f"{self.expression(type(value), name)}({items})"
            if isinstance(value, tuple):
                return f"({items},)" if len(value) == 1 else f"({items})"
            return f"[{items}]" if isinstance(value, list) else f"set([{items}])"
        raise InputError(
            f"Your code uses {name}, a {type(value).__name__} made outside it, which can't be "
            f"written to a file. Make {name} inside the function that uses it."
        )

    def _reserve(self, key: object, name: str) -> str:
        numbered = (f"{name}_{number}" for number in itertools.count(2))
        # A built-in name is taken too: another lesson's code may mean Python's own by it.
        taken = {*self._names.values(), *vars(builtins)}
        self._names[key] = next(n for n in itertools.chain([name], numbered) if n not in taken)
        return self._names[key]

    def _define(self, definition: Definition) -> str:
        key = definition.file, definition.first_line, definition.text
        if key in self._names:
            return self._names[key]
        if definition.is_blank():
            raise InputError(f"{definition.name} is not written yet. Finish it, and save again.")
        for module in _imported_in(definition):
            _require_standard(module, module)
        is_lambda = isinstance(definition.node, ast.Lambda)
        own = self._reserve(key, "function" if is_lambda else definition.name)
        uses = {n: v for n, v in definition.uses().items() if not _is_jupyters(n, v)}
        text = _renamed(definition, {n: self.name_for(value, n) for n, value in uses.items()})
        first_line = rf"(?m)^(def|class)\s+{definition.name}\b"
        self.parts.append(
            f"{own} = {text}" if is_lambda else re.sub(first_line, rf"\1 {own}", text)
        )
        return own

    def _import(self, value: Any, name: str) -> str:
        is_module = isinstance(value, ModuleType)
        home = value.__name__ if is_module else getattr(value, "__module__", None) or ""
        there = getattr(value, "__name__", name)
        _require_standard(home, name)
        if (home, there) not in self._names:
            own = self._reserve((home, there), name)
            line = f"import {home}" if is_module else f"from {home} import {there}"
            self.imports.add(line if own == there else f"{line} as {own}")
        return self._names[home, there]

    def _tuple_type(self, kind: Any) -> str:
        self.imports.add("from collections import namedtuple")
        return f"namedtuple({kind.__name__!r}, {list(kind._fields)!r})"


def _require_standard(module: str, name: str) -> None:
    if module.partition(".")[0] not in sys.stdlib_module_names:
        raise InputError(
            f"Your code uses {name}, which is neither yours nor a part of Python, so the "
            "program would not run by itself. Write that step without it."
        )


def _imported_in(definition: Definition) -> Iterator[str]:
    for node in ast.walk(definition.node):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module or ""


def _is_jupyters(name: str, value: object) -> bool:
    """Jupyter hides three of Python's built-in functions behind its own."""
    return name in ("exit", "quit", "open") and callable(value) and not definitions_of(value)


def _renamed(definition: Definition, names: dict[str, str]) -> str:
    nodes = [node for node in ast.walk(definition.node) if isinstance(node, ast.Name)]
    text = definition.text
    for node in sorted(nodes, key=definition.span, reverse=True):
        if names.get(node.id, node.id) != node.id:
            start, end = definition.span(node)
            text = text[:start] + names[node.id] + text[end:]
    return text


def save_program(path: str | os.PathLike[str], function: Function, *arguments: object) -> None:
    """Write a Python file that holds your function and all that it uses, and calls it.

    save_program("validate.py", validate_program, "data/pieces.txt")
    """
    if not isinstance(path, str | os.PathLike) or Path(path).suffix != ".py":
        raise InputError(
            f'{quote(path)} is not the name of a Python file. Give one first, such as "game.py".'
        )
    if not callable(function) or not definitions_of(function):
        raise InputError("Give a function of your own, with no quotes and no parentheses.")
    if not accepts(function, len(arguments)):
        raise InputError(
            f"Your function can't be called with {plural(len(arguments), 'value')}. "
            "After its name, give one for each of its parameters."
        )
    listing, file = Listing(), Path(path)
    name = listing.name_for(function, "main")
    call = f"{name}({', '.join(listing.expression(value, 'an argument') for value in arguments)})"
    command = f"{'py' if os.name == 'nt' else 'python3'} {file}"
    top = "\n".join([HEADER.format(command=command), *sorted(listing.imports)])
    text = "\n\n\n".join([top, *listing.parts, f'if __name__ == "__main__":\n    {call}\n'])
    _write(file, text.encode())
    print(f"Saved {file}, {plural(text.count(chr(10)), 'line')}. In a terminal, run: {command}")


def _write(file: Path, data: bytes) -> None:
    """The learner may have worked on in the older file, so it is kept."""
    try:
        if file.is_file() and file.read_bytes() != data:
            names = (file.with_stem(f"{file.stem}_old{number}") for number in itertools.count(1))
            kept = file.rename(next(name for name in names if not name.exists()))
            print(f"The older {file} is now {kept}.")
        file.write_bytes(data)
    except OSError as error:
        raise InputError(f"Can't write {file}: {error.strerror}. Choose another name.") from None
