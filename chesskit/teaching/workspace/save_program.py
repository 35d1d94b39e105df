"""ck.save_program(): a learner's function as a file that runs by itself."""

import ast
import builtins
import os
import re
import shlex
import subprocess
import symtable
from collections.abc import Iterable, Iterator
from pathlib import Path

from chesskit.files import keep_older, replace_file
from chesskit.teaching.checker.judge.judgement import passes_as_helper
from chesskit.teaching.checker.run.runner import Function, accepts
from chesskit.teaching.checker.run.source import definitions_of
from chesskit.teaching.course.course import MADE_FROM_A_NOTEBOOK
from chesskit.teaching.course.standalone import Standalone
from chesskit.teaching.workspace.folder import ON_A_SITE, course_at
from chesskit.wording import InputError, did_you_mean, plural, quote

HEADER = MADE_FROM_A_NOTEBOOK + " Run it in a terminal: {command}"
ONLY_IN_NOTEBOOKS = {"display", "get_ipython"}
IN_EVERY_SCRIPT = {"__file__", "__name__", "exit", "quit"}


def save_program(path: str | os.PathLike[str], function: Function, *arguments: object) -> None:
    """Write a Python file that holds your function and all that it uses, and calls it.

    save_program("validate.py", validate_program, "data/pieces.txt")
    """
    if not isinstance(path, str | os.PathLike) or Path(path).suffix != ".py":
        raise InputError(
            f'{quote(path)} is not the name of a Python file. Give one first, such as "game.py".'
        )
    if not os.fspath(path).isprintable():
        raise InputError(f"{quote(path)} can't be typed in a terminal; choose a plainer name.")
    if not callable(function) or not definitions_of(function):
        raise InputError("Give a function of your own, with no quotes and no parentheses.")
    if not accepts(function, len(arguments)):
        raise InputError(
            f"Your function can't be called with {plural(len(arguments), 'value')}. "
            "After its name, give one for each of its parameters."
        )
    file, own = Path(path), definitions_of(function)[0]
    text = program_text(file, function, arguments)
    if re.search(rf"(?m)^\s*(from|import) {re.escape(file.stem)}\b", text):
        raise InputError(f"{file} would hide Python's own {file.stem}; choose another name.")
    fails = passes_as_helper(own, course_at()) is False
    _write(file, text.encode())
    warning = f", but {own.name} still fails its check, so the program is not right yet" * fails
    print(f"Saved {file}, {plural(text.count(chr(10)), 'line')}{warning}.")
    if ON_A_SITE:
        print(f"To try it, run this in a new cell: %run {shlex.quote(str(file))}")
    else:
        print(f"In a terminal in the folder {Path.cwd()}, run: {_command(file)}")


def program_text(file: Path, function: Function, arguments: Iterable[object]) -> str:
    program = Standalone()
    name = program.name_for(function, "main")
    call = f"{name}({', '.join(program.expression(value, 'an argument') for value in arguments)})"
    top = "\n".join([HEADER.format(command=_command(file)), *sorted(program.imports)])
    text = "\n\n\n".join([top, *program.parts, f'if __name__ == "__main__":\n    {call}\n'])
    _require_every_name(text, definitions_of(function)[0].namespace)
    return text


def _command(file: Path) -> str:
    word = os.path.join(".", file) if str(file).startswith("-") else str(file)
    if os.name == "nt":
        return subprocess.list2cmdline(["py", word])
    return shlex.join(["python3", word])


def _require_every_name(text: str, in_notebook: Iterable[str]) -> None:
    """Refuse a program that uses an undefined name, even on a line that no check has run."""
    symbols = list(_global_symbols(symtable.symtable(text, "program", "exec")))
    defined = {each.get_name() for each in symbols if each.is_assigned() or each.is_imported()}
    known = defined | IN_EVERY_SCRIPT | vars(builtins).keys() - ONLY_IN_NOTEBOOKS
    missing = {each.get_name() for each in symbols} - known
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Name) and node.id in missing:
            guess = did_you_mean(node.id, in_notebook) or did_you_mean(node.id, known)
            cure = guess or "define it, and run that cell."
            if node.id in ONLY_IN_NOTEBOOKS:
                cure = "only a notebook has it. Use print."
            line = text.split("\n")[node.lineno - 1].strip()
            raise InputError(
                f"Nothing was saved, since the program would stop at this line: {line}\n"
                f"It has no {node.id}; {cure}"
            )


def _global_symbols(scope: symtable.SymbolTable) -> Iterator[symtable.Symbol]:
    yield from (symbol for symbol in scope.get_symbols() if symbol.is_global())
    for inner in scope.get_children():
        yield from _global_symbols(inner)


def _write(file: Path, data: bytes) -> None:
    """Write the program, and back up any older one, since the learner may have edited it."""
    if not file.parent.is_dir():
        raise InputError(f"Can't write {file}, as there is no such folder. Choose another name.")
    try:
        if file.is_file() and (old := file.read_bytes()) != data:
            kept = keep_older(old, file.with_stem(f"{file.stem}_old{{}}"))
            print(f"The older {file} is now {kept}.")
        replace_file(file, data)
    except OSError as error:
        raise InputError(f"Can't write {file}: {error.strerror}. Choose another name.") from None
