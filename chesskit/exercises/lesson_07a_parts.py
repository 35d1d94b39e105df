"""Lesson 7a: small parts of a game, and catching an error."""

import re

from chesskit.checking.exercise import Arguments, Exercise
from chesskit.exercises.shared import grids
from chesskit.rules.colors import COLORS
from chesskit.rules.fen import EMPTY
from chesskit.rules.game import Game
from chesskit.rules.pieces import KINDS, pieces_by_letter

OWNERS = {letter: piece.color for letter, piece in pieces_by_letter(KINDS).items()}
MOVE_TEXTS = [
    *["6 4 5 4", "0 1 2 2", "  7  1 5   2 ", "9 0 10 0", "0 0 -1 0", "6 4 five 4", "hello"],
    *["6 4 5", "6 4 5 4 3", "", "6454", "6 4 5 4.5", "e2 e3", "6 4 5 4 go"],
]


def _boards() -> list[Arguments]:
    games = [Game(), Game("r3k3/1p6/8/8/2B5/5N2/P7/4K2R")]
    return [(grids.Grid(map("".join, game.grid())), color) for game in games for color in COLORS]


def _show_board(board: list[list[str]], color: str) -> None:
    print(" ", *range(8))
    for number, row in enumerate(board):
        print(number, *row)
    print(f"It is {color}'s turn.")


def _parse_move(text: str) -> list[int] | None:
    is_move = re.fullmatch(r"-?\d+( +-?\d+){3}", text.strip())
    return list(map(int, text.split())) if is_move else None


EXERCISES = [
    Exercise(
        "color_of",
        "letter",
        [
            'A "." is neither a capital nor a small letter.',
            "Ask isupper, then islower. What is left is the empty square.",
        ],
        cases=lambda: [(letter,) for letter in [*OWNERS, EMPTY]],
        truth=lambda letter: OWNERS.get(letter),
    ),
    Exercise(
        "show_board",
        "board, color",
        [
            "The first line is always the same. It starts with two spaces.",
            "Loop over range(8), so that you have each row's number and can look the row up.",
            'print(number, " ".join(board[number])) prints one row. End with an f-string.',
        ],
        cases=_boards,
        truth=_show_board,
        compares=("printed",),
        context=grids.describe_board,
    ),
    Exercise(
        "parse_move",
        "text",
        [
            "Split the text, and turn every word into a number. Do that under try.",
            "Under except ValueError, return None.",
            "After that, count the numbers. Three are too few, and five too many.",
        ],
        cases=lambda: [(text,) for text in MOVE_TEXTS],
        truth=_parse_move,
    ),
]
