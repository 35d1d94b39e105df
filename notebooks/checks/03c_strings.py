"""Lesson 3c: indexes, slices, methods and f-strings."""

import chesskit as ck

from shared.words import worked_out

EXERCISES = [
    ck.exercise(
        "rank_number",
        cases=["e2", "a10", "h8", "c25"],
        explain=worked_out(
            lambda square: (
                f"The number is all that follows index 0: {square[1:]!r}, turned into an int."
            )
        ),
        hints=["square[1:] is everything after the letter.", "int turns that into a number."],
        mistakes={
            "Your code takes only one digit. The slice [1:] takes all of them.": lambda square: int(
                square[1]
            )
        },
    ),
    ck.exercise(
        "piece_initial",
        cases=["queen", "rook", "King"],
        explain=worked_out(
            lambda name: (
                f"The first letter, {name[0]!r}, is at index 0. "
                "Only that one is wanted, as a capital."
            )
        ),
        hints=["name[0] is the first letter.", "Put .upper() after it, and return that."],
    ),
    ck.exercise(
        "move_sentence",
        cases=[("rook", "a1", "a8"), ("king", "e1", "f2")],
        hints=[
            "Write the sentence with an f before its quotes, and the three parameters in braces."
        ],
    ),
]
