"""chesskit capture: which black pieces can one white piece take?"""

from argparse import ArgumentParser, Namespace
from contextlib import suppress
from functools import partial

from chesskit.assignments.captures import MOST_BLACK_PIECES, NO_BLACK_PIECES, Setup, set_up
from chesskit.cli.terminal import ask, complain
from chesskit.wording import InputError, nearest


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "pieces", metavar="PIECE", nargs="*", help='the white one, then the black: "knight d4" ...'
    )


def run(arguments: Namespace) -> int:
    entries = _entries(arguments.pieces)
    setup = set_up(entries[0], entries[1:], invented=()) if entries else _ask_white()
    if not setup.black:
        setup = _ask_black(setup)
    print(setup.headline())
    for black in setup.capturable():
        print(black)
    return 0


def _entries(words: list[str]) -> list[str]:
    """Join words into entries such as "knight d4". An entry ends with the word that has a digit."""
    entries: list[str] = []
    for word in words:
        if entries and not any(map(str.isdigit, entries[-1])):
            entries[-1] += f" {word}"
        else:
            entries.append(word)
    return entries[:-1] if entries[1:] and _is_done(entries[-1]) else entries


def _is_done(text: str) -> bool:
    return text.lower().strip(".!") == "done"


def _ask_white() -> Setup:
    if_ended = "The input ended before a white piece, such as knight d4."
    setup = ask("White piece and its square (such as knight d4): ", Setup.start, if_ended)
    complain(f"Added the white {setup.white.name} on {setup.white.square}.")
    return setup


def _ask_black(setup: Setup) -> Setup:
    with suppress(EOFError):
        while not setup.is_full:
            prompt = f"Black piece {len(setup.black) + 1} (such as pawn c6), or done: "
            setup = ask(prompt, partial(_add, setup))
            complain(f"Added the black {setup.black[-1].name} on {setup.black[-1].square}.")
        complain(f"That makes {MOST_BLACK_PIECES} black pieces, the most there can be.")
    if not setup.black:
        raise InputError(f"The input ended too early. {NO_BLACK_PIECES}")
    return setup


def _add(setup: Setup, entry: str) -> Setup:
    if _is_done(entry):
        raise EOFError if setup.black else InputError(NO_BLACK_PIECES)
    if entry.lower() in ("", "quit", "exit", "stop") or nearest(entry, ["done"]):
        raise InputError("Type a piece and a square, such as pawn c6, or done to finish.")
    return setup.with_black(entry)
