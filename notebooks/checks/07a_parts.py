"""Lesson 7a: small parts of a game, and catching an error."""

import chesskit as ck
from chesskit.rules.colors import COLORS
from chesskit.rules.fen import EMPTY
from chesskit.rules.game import Game
from chesskit.rules.pieces import KINDS, pieces_by_letter
from chesskit.teaching.checker.judge.records import Arguments

from shared import grids

MOVE_TEXTS = [
    *["6 4 5 4", "0 1 2 2", "  7  1 5   2 ", "9 0 10 0", "0 0 -1 0", "6 4 five 4", "hello"],
    *["6 4 5", "6 4 5 4 3", "", "6454", "6 4 5 4.5", "e2 e3", "6 4 5 4 go"],
]


def _boards() -> list[Arguments]:
    games = [Game(), Game("r3k3/1p6/8/8/2B5/5N2/P7/4K2R")]
    return [(grids.Grid(map("".join, game.grid())), color) for game in games for color in COLORS]


EXERCISES = [
    ck.exercise(
        "color_of",
        cases=lambda: [(letter,) for letter in [*pieces_by_letter(KINDS), EMPTY]],
        hints=[
            'A "." is neither a capital nor a small letter.',
            "Ask isupper, then islower. What is left is the empty square.",
        ],
    ),
    ck.exercise(
        "show_board",
        cases=_boards,
        hints=[
            "The first line is always the same. It starts with two spaces.",
            "Loop over range(8), so that you have each row's number and can look the row up.",
            'print(number, " ".join(board[number])) prints one row. End with an f-string.',
        ],
        compare="printed",
        setting=grids.describe_board,
    ),
    ck.exercise(
        "parse_move",
        cases=lambda: [(text,) for text in MOVE_TEXTS],
        hints=[
            "Split the text, and turn every word into a number. Do that under try.",
            "Under except ValueError, return None.",
            "After that, count the numbers. Three are too few, and five too many.",
        ],
    ),
]

WARM_UPS = [
    ck.exercise(
        "game_as_line",
        cases=[(["e4", "e5"],), (["d4"],), (["c4", "e5", "Nc3"],), ([],)],
        hints=['The string that goes between the items is ", ". Call its method join.'],
        compare="value",
    ),
    ck.exercise(
        "minutes_or_five",
        cases=["10", "ten", " 3 ", "", "2.5"],
        hints=["Look at parse_number. Only the value under except has to change."],
    ),
]
