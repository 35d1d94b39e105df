"""Lesson 5: the project that validates a file of pieces."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from chesskit.assignments.lone_piece import judge_alone
from chesskit.assignments.piece_file import parse
from chesskit.assignments.worksheet import make_worksheet
from chesskit.drawing.diagram import Diagram
from chesskit.exercises.answers import safe_repr, yes_or_no
from chesskit.exercises.catalogue.first_rules import NO_BOUNDS
from chesskit.exercises.catalogue.knight import RETURNS_EARLY
from chesskit.exercises.diagnosis import Suspect, by_suspects, combine
from chesskit.exercises.dialogue import DialogueExercise, Script, with_file
from chesskit.exercises.exercise import Arguments, CaseExercise, Exercise, Trial
from chesskit.exercises.move_mistakes import diagnose_rule
from chesskit.exercises.move_rules import can_go, name_the_move, rule_picture, square_pairs
from chesskit.exercises.sentences import NO_BRANCH, STAYS_PUT
from chesskit.rules.colors import COLORS, Color
from chesskit.rules.names import KIND_WORDS
from chesskit.rules.pieces import KINDS, PAWN, PlacedPiece
from chesskit.rules.squares import SQUARES, Square, parse_square

FROM_ZERO = "Your columns start at 0, but column a is number 1."
STILL_TEXT = "The row is still a piece of text. int turns text into a number."
ONE_DIGIT = (
    "Only one digit of the row is read, so a10 passes for a1. Take all the rest of the text."
)
CAPITALS = "Capital letters come through unchanged. Make the text lowercase first."
SPACES = "Spaces are left around a word. Each part needs its own strip."
FILES = [
    "King, black, a, 1\n",
    "Queen, white, d, 1\nKnight, white, f, 3\nPawn, black, d, 7\n",
    "Rook, black, h, 8\nBishop, white, c, 1",
    "\nPAWN,White,E,2\n\n  king , black , e , 8  \n  \n",
    "Queen, white, z, 4\nRook, black, d, 10\nKing, white, d, 3\n",
]


def _square(text: str, *, first: int, row: str, lower: bool) -> tuple[int, object]:
    column = ord(text[0].lower() if lower else text[0]) - ord("a") + first
    return column, {"all": int(text[1:]), "digit": int(text[1]), "text": text[1:]}[row]


SQUARE_CHOICES: dict[str, dict[object, str | None]] = {
    "first": {1: None, 0: FROM_ZERO},
    "row": {"all": None, "digit": ONE_DIGIT, "text": STILL_TEXT},
    "lower": {True: None, False: CAPITALS},
}


def _row(line: str, *, first: int, row: str, lower: bool, strip: bool | str) -> tuple[object, ...]:
    name, color, column, number = (line.lower() if lower else line).split(",")
    words = name.strip() if strip else name, color.strip() if strip is True else color
    return *words, *_square(column.strip() + number.strip(), first=first, row=row, lower=True)


def _row_suspects() -> list[Suspect]:
    strip = {True: None, False: SPACES, "the name only": SPACES}
    return combine(_row, strip=strip, **SQUARE_CHOICES)


def _pieces_in(text: str) -> list[PlacedPiece]:
    return parse(text.encode(), "the file").pieces


class Piece(NamedTuple):
    name: str
    color: str
    x: int
    y: int


def _fields_in(text: str) -> list[Piece]:
    return [Piece(placed.name, placed.color, *placed.square) for placed in _pieces_in(text)]


def _as_piece(piece: Any) -> Any:
    """Any object with the four attributes will do. A plain tuple would fail the learner later."""
    if all(hasattr(piece, name) for name in Piece._fields):
        return Piece(*(getattr(piece, name) for name in Piece._fields))
    if isinstance(piece, tuple | list):
        raise TypeError(f"{safe_repr(piece)} is a plain {type(piece).__name__}, and not a Piece")
    return piece


def _read_with(function: Any, text: str) -> Any:
    pieces = with_file(function, text)
    return [_as_piece(piece) for piece in pieces] if isinstance(pieces, list) else pieces


def _diagnose_file(trials: list[Trial]) -> list[str]:
    if trials[0].actual and all(trial.actual == trials[0].actual for trial in trials):
        return ["You get the same pieces from every file. Open the one that path names."]
    return [RETURNS_EARLY] if all(len(trial.actual) <= 1 for trial in trials) else []


def _reach_cases() -> Iterator[Arguments]:
    ring = [(x, y) for x in range(10) for y in range(10) if not Square(x, y).on_board]
    beyond = [
        (*s, *t) for s in SQUARES for t in ring if max(abs(s[0] - t[0]), abs(s[1] - t[1])) < 3
    ]
    for pairs in (square_pairs(), beyond, [(*pair[2:], *pair[:2]) for pair in beyond]):
        for kind in KINDS:
            yield from ((kind.name, color, *pair) for color in COLORS for pair in pairs)


def _can_reach(name: str, color: Color, x1: int, y1: int, x2: int, y2: int) -> bool:
    return can_go(KIND_WORDS[name], x1, y1, x2, y2, color)


def _is_on_board(trial: Trial) -> bool:
    return all(1 <= number <= 8 for number in trial.arguments[2:])


def _trials_of(name: str, trials: list[Trial]) -> list[Trial]:
    """One piece's trials, as if they came from that piece's own exercise."""
    return [
        Trial((*t.arguments[2:], *t.arguments[1 : 2 if name == PAWN.name else 1]), *t[1:])
        for t in trials
        if t.arguments[0] == name and _is_on_board(t)
    ]


def _diagnose_reach(trials: list[Trial]) -> list[str]:
    wrong = [trial for trial in trials if trial.actual != trial.expected]
    if not _is_on_board(wrong[0]):
        return [NO_BOUNDS + " That goes for the start and for the target."]
    name = wrong[0].arguments[0]
    own = _trials_of(name, trials)
    if not any(trial.actual for trial in own):
        return [f'The {name} can never move. Is there a branch for "{name}", spelled just so?']
    found = diagnose_rule(name, own)
    return found if found == [STAYS_PUT] else [f"For the {name}: {line}" for line in found]


def _reach_picture(failure: Trial, trials: list[Trial]) -> Diagram | None:
    if not _is_on_board(failure):
        return None
    name = failure.arguments[0]
    return rule_picture(KIND_WORDS[name], _trials_of(name, [failure])[0], _trials_of(name, trials))


def _scripts() -> list[Script]:
    worksheet = make_worksheet(5)
    plans = [
        ("one piece", FILES[0], "b2"),
        ("several pieces", FILES[1], "d4"),
        ("a target in capitals", FILES[2], "H6"),
        ("a black pawn's double step", FILES[1], "d5"),
        ("blank lines and stray spaces", FILES[3], "e4"),
        ("pieces off the board", FILES[4], "d4"),
        ("a target off the board", FILES[1], "d10"),
        ("a longer file", worksheet.piece_file(), str(worksheet.target)),
    ]
    return [
        Script(topic, [to], [str(judge_alone(p, parse_square(to))) for p in _pieces_in(text)], text)
        for topic, text, to in plans
    ]


def _verdict_lines(script: Script, pages: list[str]) -> list[str]:
    return [line.strip() for line in pages[-1].splitlines() if re.search("(?i) at .*move", line)]


def _diagnose_lines(script: Script, lines: list[str]) -> str | None:
    def letters(text: object) -> str:
        return re.sub("[^a-z0-9]", "", str(text).lower())

    if any("{" in line for line in lines):
        return "The braces are printed as they are. An f-string needs an f before its quotes."
    if letters(lines) == letters(script.results):
        return "The verdicts are right; only capitals, commas or spaces differ from the pattern."
    if len(lines) == 1 < len(script.results) and lines[0] in script.results:
        return "Only one piece gets a verdict. Check that print is inside the loop."
    return None


EXERCISES: list[Exercise] = [
    CaseExercise(
        "parse_square",
        "text",
        [
            "text[0] is the letter and text[1:] is all the rest.",
            'ord(letter) - ord("a") is 0 for a, but you need 1. Use lower() before, and int().',
        ],
        cases=lambda: [(t,) for t in [*map(str, SQUARES), "D1", "H8", "z4", "a10", "B12", "c0"]],
        truth=lambda text: tuple(parse_square(text)),
        diagnose=by_suspects(lambda: combine(_square, **SQUARE_CHOICES)),
    ),
    CaseExercise(
        "parse_row",
        "line",
        [
            'line.lower().split(",") gives four parts, which you can unpack into four names.',
            "Strip each part. The last two joined together are a square for parse_square.",
        ],
        cases=lambda: [(row,) for text in FILES for row in text.splitlines(True) if row.strip()],
        truth=lambda line: _fields_in(line)[0],
        invoke=lambda function, line: _as_piece(function(line)),
        diagnose=by_suspects(_row_suspects),
    ),
    CaseExercise(
        "read_file",
        "path",
        [
            "Start with an empty list, open the file using with, and loop over its lines.",
            'Append parse_row(line), but only if line.strip() != "".',
        ],
        cases=lambda: [(text,) for text in FILES],
        truth=_fields_in,
        invoke=_read_with,
        diagnose=_diagnose_file,
        advice={ValueError: "Does a blank line reach parse_row?"},
        call_text=lambda text: "read_file('pieces.txt')",
        context=lambda text: f"The file holds {text!r}.",
    ),
    CaseExercise(
        "can_reach",
        "name, color, x1, y1, x2, y2",
        [
            "Refuse first what no piece may do: a square off the board, or staying put.",
            "Then give each name one branch, which returns the rule from your earlier lesson.",
        ],
        cases=_reach_cases,
        truth=_can_reach,
        normal=yes_or_no,
        diagnose=_diagnose_reach,
        advice={None: NO_BRANCH},
        context=lambda name, color, *move: name_the_move(*move),
        picture=_reach_picture,
    ),
    DialogueExercise(
        "validate_program",
        "path",
        [
            "Read the file, ask for the target once, then loop over the pieces.",
            'Choose between "can" and "can NOT" with an if, then print one f-string.',
            'chr(ord("A") + x - 1) turns a column number back into a capital letter.',
        ],
        scripts=_scripts,
        results_in=_verdict_lines,
        result_name="verdict",
        diagnose=_diagnose_lines,
    ),
]
