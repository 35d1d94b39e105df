"""Lesson 7a: small parts of a game, and catching an error."""

import chesskit as ck

from shared import grids
from shared.aliases import Arguments, Mistake, Trial
from shared.moves import COLORS
from shared.words import worked_out

MOVE_TEXTS = [
    *["6 4 5 4", "0 1 2 2", "  7  1 5   2 ", "9 0 10 0", "0 0 -1 0", "6 4 five 4", "hello"],
    *["6 4 5", "6 4 5 4 3", "", "6454", "6 4 5 4.5", "e2 e3", "6 4 5 4 go"],
]


def _boards() -> list[Arguments]:
    games = [ck.Game(), ck.Game("r3k3/1p6/8/8/2B5/5N2/P7/4K2R")]
    return [(grids.Grid(map("".join, game.grid())), color) for game in games for color in COLORS]


def _color_symptom(trial: Trial) -> Mistake | None:
    if trial.expected is None:
        sentence = '"." is neither a capital nor a small letter, so it needs a case of its own.'
        return "empty_square", f"{sentence} Its answer is None, without quotes."
    if trial.actual in (None, *COLORS):
        [letter] = trial.arguments
        fact = f"{letter!r}.isupper() is {letter.isupper()}, so this piece is {trial.expected}."
        return "wrong_color", fact
    return None


def _move_symptom(trial: Trial) -> Mistake | None:
    [text] = trial.arguments
    words = text.split()
    if len(words) != 4:
        return "word_count", f"A move has exactly 4 words, and this has {len(words)}."
    if trial.expected is None:
        return "not_a_number", "One word is no whole number, so the answer is None."
    if trial.actual is not None:
        return None
    if text != " ".join(words):
        return "spaces", "This text has extra spaces, and that is fine."
    for number in (number for number in trial.expected if number not in range(8)):
        return "refuses_number", f"{number} is a whole number too, and is fine here."
    return None


EXERCISES = [
    ck.exercise(
        "color_of",
        cases=lambda: [(letter,) for letter in [*grids.PIECES, grids.EMPTY]],
        hints=[
            'A "." is neither a capital nor a small letter.',
            "Ask isupper, then islower. What is left is the empty square.",
        ],
        explain=_color_symptom,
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
        explain=_move_symptom,
    ),
]

WARM_UPS = [
    ck.exercise(
        "game_as_line",
        cases=[(["e4", "e5"],), (["d4"],), (["c4", "e5", "Nc3"],), ([],)],
        explain=worked_out(
            lambda moves: (
                "A comma and a space go only between two moves, and not "
                "before the first or after the last."
            )
        ),
        hints=['The string that goes between the items is ", ". Call its method join.'],
        compare="value",
    ),
    ck.exercise(
        "minutes_or_five",
        cases=["10", "ten", " 3 ", "", "2.5"],
        explain=worked_out(
            lambda text: (
                "The answer is what int gives for the text. "
                "It is 5 only if int raises a ValueError."
            )
        ),
        hints=["Look at parse_number. Only the value under except has to change."],
    ),
]
