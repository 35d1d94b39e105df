"""chesskit progress: what has been solved, and what is next."""

from argparse import ArgumentParser, Namespace

from chesskit.cli.lessons import add_folder
from chesskit.teaching.workspace.confined_progress import confined_progress


def add_arguments(parser: ArgumentParser) -> None:
    add_folder(parser)


def run(arguments: Namespace) -> int:
    print(confined_progress(arguments.folder))
    return 0
