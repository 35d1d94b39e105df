"""The `chesskit` command: reads the arguments and ends every program cleanly."""

import argparse
import errno
import io
import os
import sys
from contextlib import suppress
from importlib import import_module

from chesskit.cli.terminal import complain
from chesskit.wording import InputError

# Each command is a module with add_arguments(parser) and run(arguments). One that passes words on
# to another program also has split_words(words), and finds those words in arguments.rest.
COMMANDS = {
    "lab": "copy the lessons and open JupyterLab; other options go to Jupyter",
    "lessons": "copy the lessons, or bring your copies up to date",
    "progress": "what you have solved, and what is next",
    "check": "check a whole program, or a function in a file",
    "grade": "mark the work of a class",
    "course": "start a course of your own, or build its handout",
    "site": "write the course as a website that needs nothing installed",
    "validate": "can each piece in a file reach one square?",
    "capture": "which black pieces can one white piece take?",
    "play": "a game for two players",
    "worksheet": "write a fresh piece file and its answer key",
}
# What a shell reports for a program ended by Ctrl-C or by a closed pipe.
INTERRUPTED, PIPE_CLOSED = 130, 141


def read_arguments(words: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="chesskit", description="Learn programming with chess.")
    parser.add_argument("--version", action="version", version=_version(words))
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    ours, rest = words, list[str]()
    for name, job in COMMANDS.items():
        subparser = commands.add_parser(name, help=job, description=job)
        if words[:1] == [name]:  # import only the command that was asked for
            command = import_module(f"chesskit.cli.{name}")
            command.add_arguments(subparser)
            subparser.set_defaults(run=command.run)
            if hasattr(command, "split_words"):
                ours, rest = command.split_words(words[1:])
                ours.insert(0, name)
    return parser.parse_args(ours, argparse.Namespace(rest=rest))


def _version(words: list[str]) -> str:
    if words and words[0] in COMMANDS:
        return ""
    from importlib.metadata import version  # slow to load, so only where it may be asked for

    with suppress(ImportError):
        return f"chesskit {version('chesskit-notebooks')}"
    return "chesskit, from a folder that is not installed"


def main(words: list[str] | None = None) -> int:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed before we began, as by >&-
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a terminal may lack UTF-8
    try:
        status = _run(read_arguments(sys.argv[1:] if words is None else words))
        sys.stdout.flush()
    except KeyboardInterrupt:
        complain("\nStopped.")
        return INTERRUPTED
    except OSError as error:
        # Python flushes stdout again at exit, so redirect it to avoid a second error.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # On Windows, writing to a closed pipe raises EINVAL.
        is_windows_pipe = os.name == "nt" and error.errno == errno.EINVAL and not error.filename
        if isinstance(error, BrokenPipeError) or is_windows_pipe:
            return PIPE_CLOSED
        complain(f"Stopped: {error.strerror}. Check where the input and output go, and try again.")
        return 1
    return status


def _run(arguments: argparse.Namespace) -> int:
    try:
        status: int = arguments.run(arguments)
    except InputError as error:
        complain(str(error))
        return 1
    return status
