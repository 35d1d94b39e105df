"""chesskit check: a whole program in any language, or one function in a file."""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from chesskit.checking.explain import examine
from chesskit.checking.judge import Status
from chesskit.checking.programs.check import JOBS, check_program
from chesskit.checking.report import Report
from chesskit.checking.result import Result
from chesskit.cli.terminal import complain
from chesskit.course.answers import Broken, Missing, find_answers
from chesskit.course.mine import load
from chesskit.drawing.diagram import MARKS, Diagram, marks_on
from chesskit.exercises.catalogue import CATALOGUE
from chesskit.rules.errors import InputError, nearest, quote
from chesskit.rules.fen import EMPTY
from chesskit.rules.squares import GRID

SIGNS = {
    "reachable": "+",
    "allowed": "+",
    "refused": "x",
    "extra": "!",
    "missed": "?",
    "blame": "*",
}


def own_words(words: list[str]) -> list[str]:
    return words[: words.index("--")] if "--" in words else words


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help=f"{', '.join(JOBS)}, or an exercise")
    parser.add_argument(
        "path", metavar="PATH", nargs="?", type=Path, help="a file or a folder; or -- and a command"
    )
    parser.add_argument("--settings", metavar="FILE", type=Path, help="how the program talks")
    parser.add_argument("--json", action="store_true", help="print the record")
    parser.epilog = "The program runs with your rights: this is no security sandbox."


def run(arguments: Namespace) -> int:
    name, command = arguments.name.lower(), arguments.rest[1:]
    if name not in JOBS and name not in CATALOGUE:
        match = nearest(name, [*JOBS, *CATALOGUE])
        cure = f"did you mean {match}?" if match else f"give {', '.join(JOBS)} or an exercise."
        raise InputError(f"{quote(arguments.name)} can't be checked; {cure}")
    if bool(command) == bool(arguments.path) or (command and name not in JOBS):
        other = ", a folder, or -- and a command" if name in JOBS else ", a script or a notebook"
        raise InputError(f"Say what to check: chesskit check {name} FILE, with one file{other}.")
    if name in JOBS:
        if sys.stderr.isatty():
            complain("Running the program many times. This can take a minute.")
        result = check_program(name, arguments.path or command, arguments.settings)
    else:
        result = _check_function(name, arguments.path)
    if arguments.json:
        print(json.dumps(result.to_dict(), indent=2))
    else:
        print(result)
        for diagram, caption in result._report.pictures:
            print(f"\n{caption}".rstrip(), board_text(diagram), sep="\n")
    return int(result.status is not Status.PASSED)


def _check_function(name: str, path: Path) -> Result:
    """As in `progress`, it is enough that one of the file's versions passes."""
    exercise = CATALOGUE[name]
    if not path.is_file():
        raise InputError(f"{quote(str(path))} is not a file; give a script or a notebook.")
    try:
        results = [
            examine(exercise, load(answer)) for answer in find_answers(exercise.name, [path])
        ]
    except (Missing, Broken) as error:
        status = Status.ERROR if isinstance(error, Broken) else Status.NOT_ATTEMPTED
        report = Report(f"{exercise.name}: could not be checked.")
        return Result(
            exercise.name, status, len(exercise.key), len(exercise.key), report, None, str(error)
        )
    return next((result for result in results if result.status is Status.PASSED), results[0])


def board_text(diagram: Diagram) -> str:
    """Each square as its piece, and a sign for its mark."""
    rows, legend = [], dict[str, str]()
    for squares in GRID:
        cells = []
        for square in squares:
            marks = [mark for mark in marks_on(diagram, square) if mark in SIGNS][-1:]
            legend |= {SIGNS[mark]: MARKS[mark] for mark in marks}
            sign, piece = "".join(SIGNS[mark] for mark in marks), diagram.pieces.get(square)
            cells.append(f"{piece.letter}{sign}" if piece else sign or EMPTY)
        rows.append(f"  {squares[0].rank}  " + " ".join(cell.ljust(2) for cell in cells).rstrip())
    key = "   ".join(f"{sign} {meaning}" for sign, meaning in sorted(legend.items()))
    return "\n".join([*rows, "     a  b  c  d  e  f  g  h", f"  {key}"]).rstrip()
