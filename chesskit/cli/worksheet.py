"""chesskit worksheet: write a fresh piece file and its answer key."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from chesskit.assignments.worksheet import make_worksheet
from chesskit.cli.new_files import write_new
from chesskit.rules.errors import InputError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--seed", metavar="N", type=int, required=True, help="the same N gives the same files"
    )


def run(arguments: Namespace) -> int:
    worksheet = make_worksheet(arguments.seed)
    pieces, key = (Path(f"worksheet-{arguments.seed}{end}.txt") for end in ("", "-key"))
    for path, text in [(pieces, worksheet.piece_file()), (key, worksheet.answer_key())]:
        if not write_new(path, text.encode()) and path.read_bytes() != text.encode():
            raise InputError(f"{path} exists and holds something else; rename it and try again.")
    print(f"Pieces: {pieces}\nTarget: {worksheet.target}\nAnswer key: {key}")
    return 0
