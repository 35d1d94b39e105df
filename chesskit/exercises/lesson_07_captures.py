"""Lesson 7: the project that finds captures."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations
from random import Random

from chesskit.assignments.captures import MOST_BLACK_PIECES
from chesskit.checking.answers import in_any_order
from chesskit.checking.exercise import Arguments, Exercise, Mistake, Trial
from chesskit.drawing.diagram import Diagram
from chesskit.exercises.shared import dialogues
from chesskit.exercises.shared.moves import Pair, comparison, only_squares
from chesskit.rules.colors import BLACK, WHITE
from chesskit.rules.moves import path_moves
from chesskit.rules.names import KIND_WORDS
from chesskit.rules.pieces import KINDS, KNIGHT, PAWN, Kind, piece_of
from chesskit.rules.squares import SQUARES, Square, parse_square

Black = dict[Pair, str]
NAMES = [kind.name for kind in KINDS]
PAIRS = [(x, y) for x, y in SQUARES]
ENTRIES = [
    *(f"{name} c6" for name in NAMES),
    *["Knight D4", "  pawn   c6 ", "dragon d4", "nite f3", "pawn i4", "pawn a9", "pawn a0"],
    *["pawn a10", "pawn 44", "pawn cc", "pawn c", "pawn", "", "pawn c6 c7", "kin d4", "pawn ab1"],
    *(f"rook {square}" for square in SQUARES),
]


def _parse_entry(text: str) -> tuple[str, Pair] | None:
    found = re.fullmatch(rf"\s*({'|'.join(NAMES)})\s+([a-h][1-8])\s*", text.lower())
    return (found[1], (*parse_square(found[2]),)) if found else None


def _add_black(black: Black, white_square: Pair, text: str) -> bool:
    entry = _parse_entry(text)
    if entry is None or entry[1] in (white_square, *black) or len(black) == MOST_BLACK_PIECES:
        return False
    black[entry[1]] = entry[0]
    return True


def _add_cases() -> list[Arguments]:
    crowds = [dict.fromkeys(PAIRS[-count:], "pawn") for count in (15, 16)]
    texts = [
        "pawn c6",
        "rook a1",
        "queen d4",
        "dragon e5",
        "pawn a10",
        "king e3",
        "pawn d5",
        "rook b4",
    ]
    boards = [{}, {(3, 6): "rook"}, *crowds]
    return [
        (black, white, text) for white in [(4, 4), (5, 3)] for black in boards for text in texts
    ]


def _says_why(trial: Trial) -> bool:
    """Any words will do for a refusal, and an entry that is accepted needs none."""
    right, given = trial.expected, trial.actual
    return given._replace(printed=right.printed) == right and bool(right.value or given.printed)


def _add_and_say(black: Black, white_square: Pair, text: str) -> bool:
    if not (is_added := _add_black(black, white_square, text)):
        print("<why it is refused>")
    return is_added


def _add_symptom(trial: Trial) -> Mistake | None:
    black, white_square, text = trial.arguments
    entry = _parse_entry(text)
    if trial.actual._replace(printed=trial.expected.printed) == trial.expected:
        return Mistake("silent_refusal", "You refuse an entry without printing why.")
    if entry is None or trial.expected.value or not trial.actual.value:
        return None
    if entry[1] == white_square or entry[1] in black:
        return Mistake("occupied", f"{entry[1]} is taken, and still the entry is accepted.")
    return Mistake("too_many_pieces", "A 17th black piece is accepted.")


def _true_captures(name: str, square: Pair, black: Black) -> list[Pair]:
    white = {Square(*square): piece_of(KIND_WORDS[name], WHITE)}
    board = white | {Square(*at): piece_of(KIND_WORDS[kind], BLACK) for at, kind in black.items()}
    return sorted((x, y) for _, (x, y), _ in path_moves(board, white) if (x, y) in black)


def _capture_cases(kinds: Sequence[Kind]) -> Iterator[Arguments]:
    """One black piece anywhere, then two on one line, then crowded boards."""
    starts = [(4, 4), (1, 4), (8, 5), (4, 8), (5, 1), (1, 1), (8, 8)]
    for kind in kinds:
        yield from ((kind.name, s, {at: "pawn"}) for s in starts for at in PAIRS if at != s)
    for kind in kinds:
        for start in starts:
            for steps, *_ in piece_of(kind, WHITE).routes[Square(*start)].walks:
                for near, far in combinations([tuple(target) for target, _ in steps], 2):
                    yield kind.name, start, {far: "rook", near: "pawn"}
    random = Random(7)
    for start in PAIRS:
        for kind in kinds:
            squares = random.sample([at for at in PAIRS if at != start], MOST_BLACK_PIECES)
            yield kind.name, start, {at: random.choice(NAMES) for at in squares}


def _captures_symptom(trial: Trial) -> Mistake | None:
    name, square, black = trial.arguments
    for at in only_squares(trial.actual):
        if at not in trial.expected and at in black and _true_captures(name, square, {at: "pawn"}):
            return Mistake("blocked", f"Your {name} captures on {at} through another piece.")
    return None


def _captures_picture(failure: Trial) -> Diagram:
    name, square, black = failure.arguments
    pieces = [KIND_WORDS[kind].at(at, BLACK) for at, kind in black.items()]
    white = KIND_WORDS[name].at(square)
    return comparison([white, *pieces], square, failure.expected, failure.actual)


def _captures_exercise(name: str, kinds: Sequence[Kind], hints: list[str]) -> Exercise:
    return Exercise(
        name,
        "name, square, black",
        hints,
        cases=partial(_capture_cases, kinds),
        truth=_true_captures,
        form=in_any_order,
        symptom=_captures_symptom,
        picture=_captures_picture,
    )


EXERCISES = [
    Exercise(
        "parse_entry",
        "text",
        [
            "text.lower().split() gives the words. Return None unless there are exactly two.",
            "Check the name against a list of the six, and that the square has two characters.",
            'Only then look at them: the first must be in "abcdefgh", the second in "12345678".',
        ],
        cases=lambda: [(text,) for text in ENTRIES],
        truth=_parse_entry,
    ),
    Exercise(
        "add_black",
        "black, white_square, text",
        [
            "Write one if for each reason to refuse. Each prints why and returns False.",
            "There are four: a bad entry, the white square, a square in black, and 16 pieces.",
            "If none applies, store the name under its square and return True.",
        ],
        cases=_add_cases,
        truth=_add_and_say,
        compares=("value", "printed", "arguments"),
        also_right=_says_why,
        symptom=_add_symptom,
    ),
    _captures_exercise(
        "short_captures",
        [KNIGHT, PAWN],
        [
            "Keep the steps in a dict: for each of the two names, a list of (dx, dy) pairs.",
            "For each step, work out the square. If it is in black, append it.",
        ],
    ),
    _captures_exercise(
        "captures",
        KINDS,
        [
            "Give all six pieces a list of steps. Three of them repeat a step, and three don't.",
            "For each step, walk on while you are on the board.",
            "Use break when you meet a black piece, and after one step if the piece can't slide.",
        ],
    ),
    dialogues.capture_program(
        [
            "Use three parts: a loop for the white piece, one for the black pieces, the results.",
            "The second loop runs while len(black) < 16. Leave it on done, if black is not empty.",
            '"abcdefgh"[x - 1] turns a column number back into its letter.',
        ]
    ),
]
