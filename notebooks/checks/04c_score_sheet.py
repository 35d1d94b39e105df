"""Lesson 4c: enumerate and zip."""

import chesskit as ck

from shared.words import worked_out

GAMES = [
    (["e4", "Nf3"], ["e5", "Nc6"]),
    (["d4"], ["d5"]),
    (["Nf3", "Ng1", "Nf3"], ["Nf6", "Ng8", "Nf6"]),
    ([], []),
]

EXERCISES = [
    ck.exercise(
        "print_numbered",
        cases=[(white,) for white, _ in GAMES],
        hints=[
            "enumerate(moves, 1) gives a number and a move in each iteration.",
            "Print an f-string, so that no space comes before the period.",
        ],
        compare="printed",
        mistakes={
            "Your numbers start at 0. Give enumerate a 1 as its second argument.": (
                lambda moves: print(*(f"{n}. {move}" for n, move in enumerate(moves)), sep="\n")
            )
        },
    ),
    ck.exercise(
        "slowest_move",
        cases=[([5, 90, 12],), ([40],), ([3, 8, 20, 75],), ([50, 9, 50],), ([1, 7, 7, 2],)],
        explain=worked_out(
            lambda times: (
                f"The longest time is {max(times)}. It first comes at index "
                f"{times.index(max(times))}, and moves are numbered from 1."
            )
        ),
        hints=[
            "Loop with enumerate(times, 1), so that you have each move's number and its seconds.",
            "As soon as the seconds equal max(times), return the number.",
        ],
        compare="value",
        mistakes={
            "Your code gives the longest time. Return the number of that move.": max,
            "If several moves took that long, your code gives the last. Return the first.": (
                lambda times: len(times) - times[::-1].index(max(times))
            ),
        },
    ),
    ck.exercise(
        "move_pairs",
        cases=GAMES,
        explain=worked_out(
            lambda white, black: (
                "Each item is one string: a white move, a space, and "
                "the black move at the same index."
            )
        ),
        hints=[
            "zip(white, black) gives a move and its reply in each iteration.",
            "Append one f-string for each pair, and return the list after the loop.",
        ],
        compare="value",
        mistakes={
            "Nested loops pair every move with every reply. Use one loop, with zip.": (
                lambda white, black: [f"{move} {reply}" for move in white for reply in black]
            ),
            "Your items are pairs. Make one string of each, with an f-string.": (
                lambda white, black: list(zip(white, black, strict=True))
            ),
        },
    ),
    ck.exercise(
        "print_score_sheet",
        cases=GAMES,
        hints=[
            "move_pairs gives a list of strings. Which function prints a list with numbers?",
            "Hand what move_pairs returns to print_numbered.",
        ],
        compare="printed",
    ),
]
