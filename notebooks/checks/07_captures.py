"""Lesson 7: the project that finds captures."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations
from random import Random

import chesskit as ck
from chesskit.assignments.captures import MOST_BLACK_PIECES
from chesskit.drawing.diagram import Diagram
from chesskit.rules.colors import BLACK, WHITE
from chesskit.rules.moves import path_moves
from chesskit.rules.names import KIND_WORDS
from chesskit.rules.pieces import KINDS, KNIGHT, PAWN, Kind, piece_of
from chesskit.rules.position import Position
from chesskit.rules.squares import SQUARES, Square, parse_square
from chesskit.teaching.chess_feedback.move_words import name_step

from shared import dialogues
from shared.aliases import Arguments, Exercise, Mistake, Trial
from shared.armies import NAMES, PAIRS, Army, placing_exercise
from shared.moves import Pair, comparison, only_squares
from shared.texts import why_no_square

ENTRIES = [
    *(f"{name} c6" for name in NAMES),
    *["Knight D4", "  pawn   c6 ", "dragon d4", "nite f3", "pawn i4", "pawn a9", "pawn a0"],
    *["pawn a10", "pawn 44", "pawn cc", "pawn c", "pawn", "", "pawn c6 c7", "kin d4", "pawn ab1"],
    *(f"rook {square}" for square in SQUARES),
]
ADDED = [
    *["pawn c6", "rook a1", "queen d4", "dragon e5"],
    *["pawn a10", "king e3", "pawn d5", "rook b4"],
]


def _parse_entry(text: str) -> tuple[str, Pair] | None:
    found = re.fullmatch(rf"\s*({'|'.join(NAMES)})\s+([a-h][1-8])\s*", text.lower())
    return (found[1], (*parse_square(found[2]),)) if found else None


def _true_captures(name: str, square: Pair, black: Army) -> list[Pair]:
    white = {Square(*square): piece_of(KIND_WORDS[name], WHITE)}
    board = white | {Square(*at): piece_of(KIND_WORDS[kind], BLACK) for at, kind in black.items()}
    position = Position(board)
    targets = {move.target for move in path_moves(position, position.friends)}
    return sorted(at for at in black if at in targets)


def _capture_cases(kinds: Sequence[Kind]) -> Iterator[Arguments]:
    """One black piece anywhere, then two on one line, then crowded boards."""
    starts = [(4, 4), (1, 4), (8, 5), (4, 8), (5, 1), (1, 1), (8, 8)]
    for kind in kinds:
        yield from ((kind.name, s, {at: "pawn"}) for s in starts for at in PAIRS if at != s)
    for kind in kinds:
        for start in starts:
            for path in piece_of(kind, WHITE).routes[Square(*start)].paths:
                for near, far in combinations(map(tuple, path.squares), 2):
                    yield kind.name, start, {far: "rook", near: "pawn"}
    random = Random(7)
    for start in PAIRS:
        for kind in kinds:
            squares = random.sample([at for at in PAIRS if at != start], MOST_BLACK_PIECES)
            yield kind.name, start, {at: random.choice(NAMES) for at in squares}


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
    rule = pawns if name == PAWN.name else ""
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
    return f"on {target}, which is {name_step(target[0] - start[0], target[1] - start[1])}"


def _captures_picture(failure: Trial) -> Diagram:
    name, square, black = failure.arguments
    pieces = [KIND_WORDS[kind].at(at, BLACK) for at, kind in black.items()]
    white = KIND_WORDS[name].at(square)
    return comparison([white, *pieces], square, failure.expected, failure.actual)


def _captures_exercise(name: str, kinds: Sequence[Kind], hints: list[str]) -> Exercise:
    return ck.exercise(
        name,
        _true_captures,
        cases=partial(_capture_cases, kinds),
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
        [KNIGHT, PAWN],
        [
            "Unpack square into x1 and y1. Then give each of the two names a branch.",
            'Keep each (x, y) of black that knight, or pawn_capture with "white", says yes to.',
        ],
    ),
    _captures_exercise(
        "captures",
        KINDS,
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
