"""Lesson 6b: list comprehensions."""

import chesskit as ck

from shared.aliases import Mistake, Trial
from shared.armies import ARMIES, NAMES
from shared.moves import only_squares
from shared.words import listed, worked_out


def _picking_symptom(trial: Trial) -> Mistake | None:
    (pieces, name), given = trial.arguments, trial.actual
    if not isinstance(given, tuple):
        return None
    if list(given) != only_squares(given):
        return "not_squares", "Your list must hold only squares: the keys of pieces."
    for square in given:
        if pieces.get(square, name) != name:
            return "stray_item", f"On {square} stands a {pieces[square]}, not a {name}."
    for square in (square for square in trial.expected if square not in given):
        return "missing_item", f"{square} is missing, though pieces[{square}] is {name!r}."
    return None


def _printing_symptom(trial: Trial) -> Mistake | None:
    found, printed = trial.arguments[0], trial.actual.printed
    if not found and not printed:
        return "no_result", 'found is empty, which is when "No captures" is due.'
    if found and "No captures" in printed:
        return "none_and_some", '"No captures" is only for when found is empty.'
    if len(printed) > len(found) > 0:
        return "extra_line", "Print one line for each square in found, and no other."
    if found and printed and printed[0].endswith("{}{}".format(*found[0])):
        return "no_letter", "The column is printed as a number, and needs its letter."
    return None


EXERCISES = [
    ck.exercise(
        "squares_of",
        cases=lambda: [(army, name) for army in ARMIES for name in reversed(NAMES)],
        hints=[
            "Keep the square; look in pieces; the condition is that its value equals name.",
            "[square for square in pieces if ...] needs only the condition. Use pieces[square].",
        ],
        any_order=True,
        compare="value",
        explain=_picking_symptom,
        mistakes={
            "You keep every square, or none. The condition must ask about the one square that "
            "the loop is at, not about the whole dict.": (
                lambda pieces, name: list(pieces) if name in pieces.values() else []
            ),
        },
    ),
    ck.exercise(
        "print_captures",
        cases=lambda: [
            (list(army)[:count], army) for army in ARMIES for count in (1, 0, 2, len(army))
        ],
        hints=[
            "A square is printed with its letter, and column_letter gives that.",
            "For an empty list, the lines inside the loop never run. Move the if out of it.",
        ],
        compare="printed",
        explain=_printing_symptom,
    ),
]

WARM_UPS = [
    ck.exercise(
        "seen_from_black",
        cases=[([1, 7],), ([4, 4, 2],), ([],)],
        explain=worked_out(
            lambda rows: f"Each row gives one item: {listed(f'9 - {y}' for y in rows)}."
        ),
        hints=["Look at one_higher. Only the part before for has to change."],
        compare="value",
    ),
]
