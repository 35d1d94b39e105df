"""Lesson 7: the project that finds captures."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations
from random import Random

import chesskit as ck

from shared import dialogues
from shared.aliases import Arguments, Exercise, Mistake, Trial
from shared.armies import MOST_BLACK_PIECES, NAMES, Army, placing_exercise
from shared.moves import (
    SQUARES,
    Pair,
    between,
    comparison,
    only_squares,
    placed,
    square_name,
    targets,
)
from shared.texts import why_no_square

ENTRIES = [
    *(f"{name} c6" for name in NAMES),
    *["Knight D4", "  pawn   c6 ", "dragon d4", "nite f3", "pawn i4", "pawn a9", "pawn a0"],
    *["pawn a10", "pawn 44", "pawn cc", "pawn c", "pawn", "", "pawn c6 c7", "kin d4", "pawn ab1"],
    *(f"rook {square_name(x, y)}" for x, y in SQUARES),
]
# The straight directions, and then the diagonal ones.
DIRECTIONS = [(-1, 0), (0, -1), (0, 1), (1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)]
ADDED = [
    *["pawn c6", "rook a1", "queen d4", "dragon e5"],
    *["pawn a10", "king e3", "pawn d5", "rook b4"],
]


def _parse_entry(text: str) -> tuple[str, Pair] | None:
    found = re.fullmatch(rf"\s*({'|'.join(NAMES)})\s+([a-h])([1-8])\s*", text.lower())
    return (found[1], ("abcdefgh".index(found[2]) + 1, int(found[3]))) if found else None


def _true_captures(name: str, square: Pair, black: Army) -> list[Pair]:
    if name == "pawn":
        x, y = square
        return [at for at in [(x - 1, y + 1), (x + 1, y + 1)] if at in black]
    in_reach = targets(name, *square) & black.keys()
    return sorted(at for at in in_reach if black.keys().isdisjoint(between(square, at)))


def _lines_from(name: str, x: int, y: int) -> Iterator[list[Pair]]:
    """For each direction, the squares that the piece can go to, the nearest first."""
    for right, up in DIRECTIONS:
        line = [(x + n * right, y + n * up) for n in range(1, 8)]
        yield [at for at in line if at in targets(name, x, y)]


def _capture_cases(names: Sequence[str]) -> Iterator[Arguments]:
    """One black piece anywhere, then two on one line, then crowded boards."""
    starts = [(4, 4), (1, 4), (8, 5), (4, 8), (5, 1), (1, 1), (8, 8)]
    for name in names:
        yield from ((name, s, {at: "pawn"}) for s in starts for at in SQUARES if at != s)
    for name in names:
        for start in starts:
            for line in _lines_from(name, *start):
                for near, far in combinations(line, 2):
                    yield name, start, {far: "rook", near: "pawn"}
    random = Random(7)
    for start in SQUARES:
        for name in names:
            squares = random.sample([at for at in SQUARES if at != start], MOST_BLACK_PIECES)
            yield name, start, {at: random.choice(NAMES) for at in squares}


def _entry_symptom(trial: Trial) -> Mistake | None:
    [text] = trial.arguments
    words = text.lower().split()
    if len(words) != 2:
        return "word_count", f"An entry has exactly 2 words, and this has {len(words)}."
    if words[0] not in NAMES:
        return "no_piece", f"{words[0]!r} is not one of the six names."
    if trial.expected is None:
        return why_no_square(words[1])
    if trial.actual is None and text != text.lower():
        return "letter_case", "This entry has capitals, and that is fine."
    if trial.actual is None and text != " ".join(words):
        return "spaces", "This entry has extra spaces, and that is fine."
    if trial.actual is None:
        return "refuses_entry", f"{words[0]} is a piece, and {words[1]} is on the board."
    if isinstance(trial.actual, tuple) and trial.actual[1:] != trial.expected[1:]:
        sentence = "The answer's second item must be the square as a pair of numbers, (x, y)."
        return "wrong_square", f"{sentence} parse_square gives that."
    return None


def _captures_symptom(trial: Trial) -> Mistake | None:
    (name, square, black), given = trial.arguments, trial.actual
    if not isinstance(given, tuple):
        return None
    if list(given) != only_squares(given):
        return "not_squares", "Your list must hold only squares: the keys of black."
    pawns = " A white pawn captures 1 up and 1 to either side, and in no other way."
    rule = pawns if name == "pawn" else ""
    for at in (at for at in given if at not in trial.expected):
        if at not in black:
            return "empty_square", f"No black piece stands on {at}."
        if _true_captures(name, square, {at: "pawn"}):
            return "blocked", f"Your {name} captures on {at} through another piece."
        why = rule or f" That is no move of a {name}."
        return "stray_item", f"Your {name} captures {_way(square, at)}.{why}"
    for at in (at for at in trial.expected if at not in given):
        if given:
            return "some_missing", f"You find some captures, but not the one on {at}."
        return "missing_item", f"Your {name} misses a capture {_way(square, at)}.{rule}"
    return None


def _way(start: Pair, target: Pair) -> str:
    right, up = target[0] - start[0], target[1] - start[1]
    steps = [(right, "to the right"), (-right, "to the left"), (up, "up"), (-up, "down")]
    way = " and ".join(f"{count} {words}" for count, words in steps if count > 0)
    return f"on {target}, which is {way}"


def _captures_picture(failure: Trial) -> ck.Diagram:
    name, square, black = failure.arguments
    pieces = [placed(kind, at, "black") for at, kind in black.items()]
    white = placed(name, square)
    return comparison([white, *pieces], square, failure.expected, failure.actual)


def _captures_exercise(name: str, pieces: Sequence[str], hints: list[str]) -> Exercise:
    return ck.exercise(
        name,
        _true_captures,
        cases=partial(_capture_cases, pieces),
        hints=hints,
        any_order=True,
        compare="value",
        explain=_captures_symptom,
        picture=_captures_picture,
    )


EXERCISES = [
    ck.exercise(
        "parse_entry",
        cases=lambda: [(text,) for text in ENTRIES],
        hints=[
            "text.lower().split() gives the words. Return None unless there are exactly two.",
            "The first word must be in NAMES, and is_square must say yes to the second.",
            "Only then call parse_square. Return the name and the square as a pair.",
        ],
        explain=_entry_symptom,
    ),
    placing_exercise(
        "add_black",
        [
            "Call parse_entry. If it gives None, print what an entry looks like and return False.",
            "Otherwise unpack the name and the square, and return what place_black returns.",
        ],
        entries=[(text,) for text in ADDED],
        read=_parse_entry,
    ),
    _captures_exercise(
        "short_captures",
        ["knight", "pawn"],
        [
            "Unpack square into x1 and y1. Then give each of the two names a branch.",
            'Keep each (x, y) of black that knight, or pawn_capture with "white", says yes to.',
        ],
    ),
    _captures_exercise(
        "captures",
        NAMES,
        [
            "For a knight or a pawn, return what short_captures returns.",
            "For the others, first keep the squares of black that can_reach says yes to.",
            "Of those, keep each target for which nothing_between(square, target, black) is true.",
        ],
    ),
    dialogues.capture_program(
        [
            "ask_until(question, parse_entry) gives the white piece's name and square.",
            "Loop while len(black) < 16. Use break on done, but only if black is not empty.",
            "Hand any other text to add_black, and print a word when it returns True.",
        ]
    ),
]
