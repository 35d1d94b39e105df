"""Lesson 6a: an army as a dict from squares to names."""

from collections.abc import Iterator

import chesskit as ck

from shared.aliases import Arguments, Mistake, Trial
from shared.armies import ARMIES, placing_exercise
from shared.moves import targets
from shared.words import added, worked_out

POINTS = {"pawn": 1, "knight": 3, "bishop": 3, "rook": 5, "queen": 9, "king": 0}


def _line_cases() -> Iterator[Arguments]:
    """An empty board, a piece on each end, and one piece on any line."""
    for start in [(4, 5), (1, 1)]:
        lines = sorted(targets("queen", *start))
        for x, y in lines:
            ends = {start: "queen", (x, y): "rook"}
            yield from ((start, (x, y), pieces) for pieces in [{}, ends])
            yield from ((start, (x, y), {at: "pawn"}) for at in lines)


def _between_symptom(trial: Trial) -> Mistake:
    start, target, pieces = trial.arguments
    if trial.actual:
        return "blocked", f"The piece on {next(iter(pieces))} is in the way, and is missed."
    if {start, target} & {*pieces}:
        return "with_ends", "A piece on the start or the target is not between the two."
    return "refuses_clear_path", "No piece stands on a square between the two."


EXERCISES = [
    ck.exercise(
        "material",
        cases=lambda: [(army,) for army in ARMIES],
        explain=worked_out(
            lambda pieces: (
                "The values of the dict are names, which are worth "
                f"{added(POINTS[name] for name in pieces.values())}."
            )
        ),
        hints=[
            "Start a total at 0, and loop over the names: they are the dict's values.",
            "POINTS[name] is what one piece is worth. Add it to the total.",
        ],
        compare="value",
        mistakes={
            "Each kind of piece counts only once, so a second pawn adds nothing.": (
                lambda pieces: sum(POINTS[name] for name in {*pieces.values()})
            ),
            "You count the pieces, where you should add up what each is worth.": len,
            "You add up the whole table of POINTS, and not the pieces in this army.": (
                lambda pieces: sum(POINTS.values())
            ),
        },
    ),
    placing_exercise(
        "place_black",
        [
            "Write one if for each reason to refuse. Each prints why and returns False.",
            "The square may be white_square, or in black. len(black) counts the pieces.",
            "If nothing refuses it, store the name under its square and return True.",
        ],
        entries=[
            ("pawn", (3, 6)),
            ("rook", (1, 1)),
            ("queen", (4, 4)),
            ("king", (5, 3)),
            ("pawn", (4, 5)),
        ],
        read=lambda name, square: (name, square),
    ),
    ck.exercise(
        "nothing_between",
        cases=_line_cases,
        hints=[
            "Unpack the two squares before the loop that needs their numbers.",
            "One piece is enough to return False. True has to wait until the loop is over.",
        ],
        compare="value",
        explain=_between_symptom,
    ),
]

WARM_UPS = [
    ck.exercise(
        "trade_value",
        cases=[("rook", "knight"), ("pawn", "queen"), ("bishop", "knight")],
        explain=worked_out(
            lambda won, lost: (
                f"You gain {POINTS[won]} for the {won}, and lose {POINTS[lost]} for the {lost}."
            )
        ),
        hints=["POINTS[won] is what the captured piece is worth. Subtract what you lose."],
    ),
    ck.exercise(
        "name_on_square",
        cases=[(army, square) for army in ARMIES for square in [(3, 6), (4, 4), (1, 1)]],
        explain=worked_out(
            lambda pieces, square: (
                f"{square} is {'' if square in pieces else 'not '}a key of pieces."
            )
        ),
        hints=["Ask first whether square is in pieces. Only then look it up."],
        compare="value",
    ),
]
