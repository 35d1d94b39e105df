"""chesskit validate: can each piece in a file reach one square?"""

from argparse import ArgumentParser, Namespace

from chesskit.assignments.lone_piece import judge_alone
from chesskit.assignments.piece_file import COUNTS_FROM_ZERO, load
from chesskit.cli.terminal import ask, complain
from chesskit.rules.squares import parse_square

QUESTION = "Target square (such as d4): "
NO_ANSWER = "The input ended before a target; type one, or give --to d4."


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="rows such as: King, black, a, 1")
    parser.add_argument("--to", metavar="SQUARE", help="the target; asked for if left out")
    parser.add_argument("--why", action="store_true", help="give the reason for each verdict")


def run(arguments: Namespace) -> int:
    found = load(arguments.file)
    if found.pieces:
        given = arguments.to
        target = ask(QUESTION, parse_square, NO_ANSWER) if given is None else parse_square(given)
        for placed in found.pieces:
            verdict = judge_alone(placed, target)
            print(f"{verdict}\n  {verdict.why}" if arguments.why else verdict)
        if 0 in target:
            complain(f"The target {COUNTS_FROM_ZERO}")
    # Complaints come last, where a long list of verdicts can't push them out of sight.
    for complaint in [*found.warnings.lines(), *found.errors.lines()]:
        complain(complaint)
    return 1 if found.errors.count else 0
