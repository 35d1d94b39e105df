"""Armies as learners hold them: a dict from squares (x, y) to the names of pieces."""

from collections.abc import Callable, Sequence
from itertools import product

import chesskit as ck

from shared.aliases import Arguments, Exercise, Mistake, Trial
from shared.moves import SQUARES, Pair

Army = dict[Pair, str]
Entry = tuple[str, Pair]
NAMES = ["king", "queen", "rook", "bishop", "knight", "pawn"]
MOST_BLACK_PIECES = 16
ARMIES: list[Army] = [
    {(3, 6): "pawn", (1, 1): "rook"},
    {(3, 6): "pawn", (1, 1): "rook", (8, 8): "king", (6, 2): "pawn"},
    dict(zip(SQUARES[::7], NAMES * 2, strict=False)),
    {},
]


def placing_exercise(
    name: str,
    hints: Sequence[str],
    entries: Sequence[Arguments],
    read: Callable[..., Entry | None],
) -> Exercise:
    """Adding a black piece. `read` makes a name and a square of the arguments that give it."""
    crowds = [dict.fromkeys(SQUARES[-count:], "pawn") for count in (15, 16)]
    setups = list(product([(4, 4), (5, 3)], [{}, {(3, 6): "rook"}, *crowds]))

    def place(black: Army, white_square: Pair, *given: object) -> bool:
        entry = read(*given)
        if entry is None or entry[1] in (white_square, *black) or len(black) == MOST_BLACK_PIECES:
            print("<why it is refused>")
            return False
        black[entry[1]] = entry[0]
        return True

    def symptom(trial: Trial) -> Mistake | None:
        black, white_square, *given = trial.arguments
        entry = read(*given)
        if _differs_only_in_words(trial):
            return "silent_refusal", "You refuse an entry without printing why."
        is_changed = dict(trial.actual.arguments[0]) != black
        if not trial.actual.value:
            if is_changed:
                return "changed_anyway", "You return False, but black has been changed."
            if entry and trial.expected.value:
                count = "1 piece" if len(black) == 1 else f"{len(black)} pieces"
                fact = f"{entry[1]} is free, and Black has {count}"
                return "refuses_good_entry", f"{fact}, so nothing is wrong with this one."
            return None
        if entry is None:
            return "bad_entry", "That is no piece on a square, and still it is accepted."
        if trial.expected.value:
            stored = f"black must get the key {entry[1]}, with the value {entry[0]!r}."
            return ("not_stored", stored) if trial.actual.value is True else None
        if entry[1] == white_square or entry[1] in black:
            owner = "the white piece" if entry[1] == white_square else "a black piece"
            return "occupied", f"{entry[1]} is taken by {owner}, and still you say True."
        return "too_many_pieces", "Black has 16 pieces already, and still you say True."

    return ck.exercise(
        name,
        place,
        cases=lambda: [(black, white, *entry) for white, black in setups for entry in entries],
        hints=hints,
        compare=["value", "printed", "arguments"],
        judge=_says_why,
        explain=symptom,
    )


def _differs_only_in_words(trial: Trial) -> bool:
    right, given = trial.expected, trial.actual
    return bool(given.value == right.value and given.arguments == right.arguments)


def _says_why(trial: Trial) -> bool:
    """Any words will do for a refusal, and an entry that is accepted needs none."""
    return _differs_only_in_words(trial) and bool(trial.expected.value or trial.actual.printed)
