"""Prompts and error messages. Only results go to stdout, so that it can be saved or piped."""

import io
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from json import detect_encoding
from typing import TypeVar

from chesskit.wording import InputError

Parsed = TypeVar("Parsed")


def complain(message: str) -> None:
    sys.stdout.flush()  # keeps results and complaints in order when both go to one place
    print(message, file=sys.stderr)


def ask(prompt: str, read: Callable[[str], Parsed], if_ended: str = "") -> Parsed:
    """Ask until `read` accepts the answer. At the end of input, raise `if_ended` or EOFError."""
    while line := _read_line(prompt):
        try:
            return read(line.lstrip("\ufeff").strip())
        except InputError as error:
            complain(str(error))
    raise InputError(if_ended) if if_ended else EOFError


def _read_line(prompt: str) -> str:
    """Prompt for a line. Like readline(), it returns "" only at the end of input."""
    sys.stdout.flush()
    at_keyboard = sys.stdin is not None and sys.stdin.isatty()
    if at_keyboard and sys.stdout.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401  (importing it gives input() arrow keys)
        try:
            return input(prompt) + "\n"
        except EOFError:
            print()
            return ""
    print(prompt, end="", file=sys.stderr, flush=True)
    if not at_keyboard:
        _obey_byte_order_mark(sys.stdin)
    line = sys.stdin.readline() if sys.stdin else ""
    if not line or not at_keyboard:
        print(file=sys.stderr)  # nobody pressed Enter, so end the prompt's line
    return line


@cache  # a stream's encoding can be set only before its first line is read
def _obey_byte_order_mark(stream: object) -> None:
    """Use the encoding that a byte order mark names. PowerShell and Notepad write such marks."""
    if isinstance(stream, io.TextIOWrapper) and isinstance(stream.buffer, io.BufferedReader):
        encoding = detect_encoding(stream.buffer.peek(4))
        if encoding != "utf-8":  # text with no mark is reported as utf-8, and is left alone
            stream.reconfigure(encoding=encoding, errors="replace")
