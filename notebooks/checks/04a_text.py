"""Lesson 4a: taking strings apart and building them."""

from string import ascii_letters

import chesskit as ck

from shared.aliases import Arguments, Mistake, Trial
from shared.armies import NAMES
from shared.words import worked_out

MOVES = [(4, 1, 4, 4), (8, 8, 4, 4), (6, 3, 5, 5), (2, 2, 3, 3), (1, 2, 7, 6), (26, 4, 4, 10)]


def _verdict_cases() -> list[Arguments]:
    return [
        (name, *move, bool(ck.can_move(name, move[:2], move[2:])))
        for move in MOVES
        for name in sorted(NAMES, key=lambda name: name != "queen")
    ]


def _column_symptom(trial: Trial) -> Mistake | None:
    if trial.arguments[0].isupper() and trial.actual in (trial.expected - 32, trial.expected - 33):
        return "capital", "A capital has another code than its small letter."
    return None


def _verdict_symptom(trial: Trial) -> Mistake | None:
    allowed = trial.arguments[-1]
    if isinstance(trial.actual, str) and ("not" in trial.actual.lower()) == allowed:
        verb = "can" if allowed else "can NOT"
        return "wrong_verb", f'allowed is {allowed}, so the words must be "{verb}".'
    return None


EXERCISES = [
    ck.exercise(
        "column_number",
        cases=lambda: [(letter,) for letter in ascii_letters],
        hints=[
            'ord("a") - ord("a") is 0, but column a is number 1.',
            "letter.lower() leaves letter as it is. Keep what it gives, and use that.",
        ],
        explain=_column_symptom,
    ),
    ck.exercise(
        "column_letter",
        cases=lambda: [(x,) for x in range(1, 27)],
        explain=worked_out(
            lambda x: (
                "The codes do not start at 1: ord('a') is 97. "
                f"This column is {x - 1} letters after a, so its code is {96 + x}."
            )
        ),
        hints=[
            "Column 4 is three letters after a. Work out that letter's code, and give it to chr.",
            'Start from ord("a"). For column 1, nothing may be added to it.',
        ],
    ),
    ck.exercise(
        "verdict_line",
        lambda name, x1, y1, x2, y2, allowed: str(ck.can_move(name, (x1, y1), (x2, y2))),
        cases=_verdict_cases,
        hints=[
            'First choose between "can" and "can NOT" with an if, and keep that in a variable.',
            "column_letter(x1).upper() is the start's capital letter, and name.title() the name.",
            "Return one f-string, with each of these values in braces.",
        ],
        explain=_verdict_symptom,
    ),
]
