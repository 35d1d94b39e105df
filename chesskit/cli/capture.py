"""chesskit capture: which black pieces can one white piece take?"""

from argparse import ArgumentParser, Namespace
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
    """Without quotes, "knight d4" arrives as two words. An entry ends at its rank."""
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
    try:
        setup = ask("White piece and its square (such as knight d4): ", Setup.start)
    except EOFError:
        raise InputError("The input ended before a white piece, such as knight d4.") from None
    complain(f"Added the white {setup.white.name} on {setup.white.square}.")
    return setup


def _ask_black(setup: Setup) -> Setup:
    while not setup.is_full:
        prompt = f"Black piece {len(setup.black) + 1} (such as pawn c6), or done: "
        try:
            larger = ask(prompt, partial(_add, setup))
        except EOFError:
            if not setup.black:
                raise InputError(f"The input ended too early. {NO_BLACK_PIECES}") from None
            larger = None
        if larger is None:
            return setup
        setup = larger
        complain(f"Added the black {setup.black[-1].name} on {setup.black[-1].square}.")
    complain(f"That makes {MOST_BLACK_PIECES} black pieces, the most there can be.")
    return setup


def _add(setup: Setup, entry: str) -> Setup | None:
    if not _is_done(entry):
        if entry.lower() in ("", "quit", "exit", "stop") or nearest(entry, ["done"]):
            raise InputError("Type a piece and a square, such as pawn c6, or done to finish.")
        return setup.with_black(entry)
    if not setup.black:
        raise InputError(NO_BLACK_PIECES)
    return None
