"""The `chesskit` command: reads the arguments and ends every program cleanly."""

import argparse
import io
import os
import sys
from importlib import import_module

from chesskit.cli.terminal import complain
from chesskit.rules.errors import InputError

LESSONS_FOLDER = "chess-lessons"
# What a shell reports for a program ended by Ctrl-C or by a closed pipe.
INTERRUPTED, PIPE_CLOSED = 130, 141


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="chesskit", description="Learn programming with chess.")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, job: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=job, description=job)

    lab = command("lab", "copy the lessons and open JupyterLab; other options go to Jupyter")
    lessons = command("lessons", "copy the lessons, never over a file that exists")
    for copier in (lab, lessons):
        copier.add_argument(
            "folder", metavar="DIR", nargs="?", default=LESSONS_FOLDER, help="default: %(default)s"
        )
    lessons.add_argument("--solutions", action="store_true", help="add the solutions/ folder")

    validate = command("validate", "can each piece in a file reach one square?")
    validate.add_argument("file", metavar="FILE", help="rows such as: King, black, a, 1")
    validate.add_argument("--to", metavar="SQUARE", help="the target; asked for if left out")
    validate.add_argument("--why", action="store_true", help="give the reason for each verdict")

    capture = command("capture", "which black pieces can one white piece take?")
    capture.add_argument(
        "pieces", metavar="PIECE", nargs="*", help='the white one, then the black: "knight d4" ...'
    )

    play = command("play", "a game for two players")
    play.add_argument(
        "--rules",
        type=str.lower,
        choices=["simple", "standard"],
        default="simple",
        help="default: %(default)s",
    )

    worksheet = command("worksheet", "write a fresh piece file and its answer key")
    worksheet.add_argument(
        "--seed", metavar="N", type=int, required=True, help="the same N gives the same files"
    )
    return parser


def read_arguments(words: list[str]) -> argparse.Namespace:
    for_jupyter: list[str] = []
    if words[:1] == ["lab"] and not {"-h", "--help"} & set(words):
        # DIR can only come first: in "lab --port 9000", 9000 is not a folder.
        ours = 2 if words[1:] and not words[1].startswith("-") else 1
        words, for_jupyter = words[:ours], words[ours:]
    return make_parser().parse_args(words, argparse.Namespace(for_jupyter=for_jupyter))


def main(words: list[str] | None = None) -> int:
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
        # Python flushes stdout once more on its way out, so give that somewhere to go.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return PIPE_CLOSED
        complain(f"Stopped: {error.strerror}. Check where the input and output go, and try again.")
        return 1
    return status


def _run(arguments: argparse.Namespace) -> int:
    try:
        status: int = import_module(f"chesskit.cli.{arguments.command}").run(arguments)
    except InputError as error:
        complain(str(error))
        return 1
    return status
