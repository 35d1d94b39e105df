"""Lesson 2c: for loops."""

import chesskit as ck

from shared.words import listed, worked_out

EXERCISES = [
    ck.exercise(
        "print_game",
        cases=[(["e4", "e5"],), (["d4"],), ([],), (["e4", "c5", "Nf3", "d6"],)],
        hints=[
            "for move in game: gives you one move at a time. Print it inside the loop.",
            "The line that prints End lines up with for, so that it runs only once.",
        ],
        compare="printed",
        mistakes={
            "End is printed in each iteration. Line it up with for, so that it comes after.": (
                lambda game: print(*(f"{move}\nEnd" for move in game), sep="\n")
            ),
            "Each iteration prints the whole list. Print the loop's own variable.": (
                lambda game: print(*[game] * len(game), "End", sep="\n")
            ),
        },
    ),
    ck.exercise(
        "count_slow_moves",
        cases=[([5, 90, 60, 200],), ([61],), ([3, 59],), ([70, 80, 1, 300],), ([],)],
        explain=worked_out(
            lambda times: (
                "Each of these counts 1, and no other changes the count: "
                f"{listed(t for t in times if t > 60)}."
            )
        ),
        hints=[
            "Start a count at 0, before the loop. Return it after the loop.",
            "In the loop, ask if this move's seconds are more than 60. If so, add 1.",
        ],
        compare="value",
        mistakes={
            "Your code adds up the seconds of the slow moves. Add 1 for each instead.": (
                lambda times: sum(each for each in times if each > 60)
            ),
            "Your code counts a move of exactly 60 seconds, too.": (
                lambda times: sum(each >= 60 for each in times)
            ),
        },
    ),
    ck.exercise(
        "rows_to_queen",
        cases=[([2, 7, 4],), ([5],), ([3, 3, 6, 2],), ([],)],
        explain=worked_out(
            lambda rows: f"Each row gives one item: {listed(f'8 - {y}' for y in rows)}."
        ),
        hints=[
            "A pawn on row y needs 8 - y steps.",
            "Start with [], append that number for each row, and return the list after the loop.",
        ],
        compare="value",
    ),
    ck.exercise(
        "column_above",
        cases=[(5, 6), (5, 8), (2, 7), (1, 1), (8, 3)],
        explain=worked_out(
            lambda x, y: f"x stays {x}, and the rows above {y} are: {listed(range(y + 1, 9))}."
        ),
        hints=[
            "The first row above is y + 1. To end with 8, range has to stop before 9.",
            "Give the loop's variable a new name, such as row, and append the pair (x, row).",
        ],
        mistakes={
            "Row 8 is missing. range stops before its second number.": (
                lambda x, y: [(x, row) for row in range(y + 1, 8)]
            ),
            "Your list starts with the square itself. Start one row higher.": (
                lambda x, y: [(x, row) for row in range(y, 9)]
            ),
            "Your rows start and stop one too early. range stops before its second number.": (
                lambda x, y: [(x, row) for row in range(y, 8)]
            ),
        },
    ),
]
