"""Asking a learner's rule about every target, for the explorer to show."""

from chesskit.exercises.answers import safe_repr, yes_or_no
from chesskit.exercises.running import Function, accepts, missing_return, run, unusable
from chesskit.rules.pieces import PlacedPiece
from chesskit.rules.squares import SQUARES, Square


def squares_allowed_by(rule: Function, placed: PlacedPiece) -> set[Square] | str:
    """The squares the rule says yes to, or a sentence on why it gave no answers."""
    color = (placed.color,) if callable(rule) and accepts(rule, 5) else ()
    if problem := unusable(rule, "x1, y1, x2, y2, color" if color else "x1, y1, x2, y2"):
        return problem
    outcome = run(rule, [(*placed.square, *target, *color) for target in SQUARES])
    if outcome.trouble:
        return outcome.trouble
    if all(answer is None for answer in outcome.answers):
        return missing_return(outcome.console)
    answers = dict(zip(SQUARES, map(yes_or_no, outcome.answers), strict=True))
    for target, answer in answers.items():
        if not isinstance(answer, bool):
            return f"For {target} your function gives {safe_repr(answer)}, not True or False."
    return {target for target, answer in answers.items() if answer}
