"""chesskit lessons: copy the course to a folder of the learner's own."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from chesskit.cli.new_files import write_new
from chesskit.exercises.course import course_files
from chesskit.rules.errors import plural


def add_arguments(parser: ArgumentParser) -> None:
    add_folder(parser)
    parser.add_argument("--solutions", action="store_true", help="add the solutions/ folder")


def add_folder(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folder", metavar="DIR", nargs="?", default="chess-lessons", help="default: %(default)s"
    )


def run(arguments: Namespace) -> int:
    copy_course(Path(arguments.folder).expanduser(), arguments.solutions)
    return 0


def copy_course(folder: Path, solutions: bool) -> None:
    files = course_files(solutions)
    copied = sum(write_new(folder / name, source.read_bytes()) for name, source in files.items())
    kept = f" Kept {plural(len(files) - copied, 'file')} that you already had."
    print(f"Copied {plural(copied, 'file')} to {folder}.{kept if copied < len(files) else ''}")
