"""chesskit progress: what has been solved, and what is next."""

from argparse import ArgumentParser, Namespace

from chesskit.cli.lessons import add_folder
from chesskit.teaching.course.progress import progress


def add_arguments(parser: ArgumentParser) -> None:
    add_folder(parser)


def run(arguments: Namespace) -> int:
    print(progress(arguments.folder))
    return 0
