"""Lesson 5b: changing, repeating and copying lists, and lists of lists."""

import chesskit as ck

from shared.grids import Grid, describe_board
from shared.words import added, worked_out

ROWS = [["R", "P", ".", "k"], ["P", "p", "P"]]
PLACES = [(row, index) for row in ROWS for index in range(len(row))]
BOARDS = [
    Grid(map("".join, game.grid())) for game in (ck.Game(), ck.Game("r3k3/1p6/8/8/2B5/5N2/P7/4K2R"))
]

EXERCISES = [
    ck.exercise(
        "promote_at",
        cases=PLACES,
        explain=worked_out(
            lambda row, index: (
                f"row[{index}] is {row[index]!r}. Only a capital P at that one index changes."
            )
        ),
        hints=[
            'row[index] is the item. Ask whether it equals "P".',
            "Under the if, put row[index] to the left of a single =.",
        ],
        compare="arguments",
    ),
    ck.exercise(
        "row_with_rooks",
        cases=[2, 6, 1, 0],
        explain=worked_out(
            lambda empty: (
                f"It is one flat list: a rook, {empty} dots that are each an item, and a rook."
            )
        ),
        hints=[
            '["."] * empty is the middle of the row.',
            'Join three lists with +. The first and the last are ["R"].',
        ],
    ),
    ck.exercise(
        "without_piece",
        cases=PLACES,
        hints=[
            "After new_row = row, how many lists are there?",
            "Make a second list with the method copy. It needs its parentheses.",
        ],
    ),
    ck.exercise(
        "letter_below",
        cases=[(board, r, c) for board in BOARDS for r in range(7) for c in (3, 0, 1, 2, 4, 5, 7)],
        explain=worked_out(lambda board, r, c: f"The square below [{r}][{c}] is [{r + 1}][{c}]."),
        hints=[
            "Row 0 is at the top, so the row below has a larger index.",
            "The row's index comes first, and each index has its own square brackets.",
        ],
        compare="value",
        setting=describe_board,
        mistakes={
            "Your code looks one square up. Going down makes r larger.": (
                lambda board, r, c: board[r - 1][c]
            ),
            "Your code has the column first. The row comes first: board[r][c].": (
                lambda board, r, c: board[c][r + 1]
            ),
        },
    ),
    ck.exercise(
        "count_letter",
        cases=[(board, letter) for board in BOARDS for letter in "pK.RQ"],
        explain=worked_out(
            lambda board, letter: (
                f"Row by row, that is {added(row.count(letter) for row in board)}."
            )
        ),
        hints=[
            "for row in board: gives one list at a time. Loop over that list inside.",
            "Compare each string with letter, count it, and return after both loops.",
        ],
        compare="value",
        setting=describe_board,
        mistakes={
            "Your code counts the rows that have the letter. Count each square.": (
                lambda board, letter: sum(letter in row for row in board)
            )
        },
    ),
]
