"""Lesson 9: using the library, and trying every move."""

from collections.abc import Callable
from typing import Any

from chesskit.drawing.diagram import Diagram, diagram_of
from chesskit.exercises.answers import in_any_order, yes_or_no
from chesskit.exercises.diagnosis import by_lookalikes
from chesskit.exercises.exercise import CaseExercise, Exercise, Trial
from chesskit.exercises.running import Function
from chesskit.rules.fen import START
from chesskit.rules.game import Game
from chesskit.rules.outcome import Outcome
from chesskit.rules.paths import Move
from chesskit.rules.verdict import IllegalMove

POSITIONS = [
    "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1",  # mate on the back rank
    "7k/8/5K2/6Q1/8/8/8/8 w - - 0 1",  # one mate, and stalemates to avoid
    "4k3/8/8/8/8/8/8/4K2R w K - 0 1",
    "r3k3/8/8/8/8/8/8/4K3 b q - 0 1",
    "4kr2/8/8/8/8/8/8/4K2R w K - 0 1",  # castling would cross check
    "4k3/8/8/8/8/8/8/R3K2R w - - 0 1",
    "4k3/8/8/8/1b6/2N5/8/4K1N1 w - - 0 1",  # a pin
    "k7/2P5/1K6/8/8/8/8/8 w - - 0 1",  # two promotions mate
    "r3k2r/8/8/8/8/8/4R3/4K3 b kq - 0 1",  # in check
    "4k3/8/8/8/8/8/6K1/4R3 b - - 0 1",
    "7k/8/8/8/8/8/1K6/4R3 w - - 0 1",  # a rook can play e1g1
    "8/8/8/1k6/3Pp3/8/8/4K3 b - d3 0 1",
    "rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - 0 2",
    START,
]


def _moves_where(test: Callable[[Game], object], fen: str) -> list[str]:
    game, found = Game(fen), []
    for move in game.legal_moves():
        game.play(move)
        if test(game):
            found.append(str(move))
        game.undo()
    return found


def _checks(fen: str) -> list[str]:
    return _moves_where(lambda game: game.in_check, fen)


def _mates(fen: str) -> list[str]:
    return _moves_where(lambda game: game.outcome is Outcome.CHECKMATE, fen)


def _as_text(function: Function, fen: str) -> Any:
    moves = function(fen)
    if isinstance(moves, list | tuple | set):
        return [str(move) if isinstance(move, Move) else move for move in moves]
    return moves


def _position(failure: Trial, trials: list[Trial]) -> Diagram:
    return diagram_of(Game(*failure.arguments))


def _cases() -> list[tuple[str]]:
    return [(fen,) for fen in POSITIONS]


def _moves_exercise(
    name: str, truth: Callable[[str], list[str]], hints: list[str], *mistakes: tuple[Function, str]
) -> CaseExercise:
    only_first = (
        "You stop at the first move that works. Collect them all, and return after the loop."
    )
    return CaseExercise(
        name,
        "fen",
        hints,
        cases=_cases,
        truth=truth,
        normal=in_any_order,
        invoke=_as_text,
        advice={
            IllegalMove: "Is every play followed by an undo, whether or not the move was good?"
        },
        diagnose=by_lookalikes(
            (lambda fen: truth(fen)[:1], only_first), *mistakes, normal=in_any_order
        ),
        picture=_position,
    )


EXERCISES: list[Exercise] = [
    CaseExercise(
        "count_moves",
        "fen",
        [
            "ck.Game(fen=fen) sets the position up.",
            "legal_moves() returns a list, and len counts a list.",
        ],
        cases=_cases,
        truth=lambda fen: len(Game(fen).legal_moves()),
        diagnose=by_lookalikes(
            (lambda fen: 20, "You always count the starting position. Pass fen on to ck.Game.")
        ),
        picture=_position,
    ),
    CaseExercise(
        "can_castle",
        "fen",
        [
            'game.judge("O-O") and game.judge("O-O-O") ask about the two sides.',
            "bool(verdict) is True or False. One side is enough.",
        ],
        cases=_cases,
        truth=lambda fen: any(Game(fen).judge(side) for side in ("O-O", "O-O-O")),
        normal=yes_or_no,
        diagnose=by_lookalikes(
            (
                lambda fen: all(Game(fen).judge(side) for side in ("O-O", "O-O-O")),
                "You always say no. One side is enough, and a verdict has to go through bool() "
                "or if: it is never == True.",
            ),
            (lambda fen: bool(Game(fen).judge("O-O")), "You ask about the king's side only."),
            (lambda fen: bool(Game(fen).judge("O-O-O")), "You ask about the queen's side only."),
            (
                lambda fen: fen.split()[2] != "-",
                "The FEN says only that king and rook are unmoved. Let judge test the rest.",
            ),
        ),
        picture=_position,
    ),
    _moves_exercise(
        "checking_moves",
        _checks,
        [
            "Loop over game.legal_moves(). Play each move, look, and undo it.",
            "After the move it is the other side's turn, and game.in_check is about that side.",
        ],
        (
            lambda fen: [str(move) for move in Game(fen).legal_moves() if Game(fen).in_check],
            "You ask about check in the old position. Ask between play and undo.",
        ),
    ),
    _moves_exercise(
        "mates_in_one",
        _mates,
        [
            "It is the loop from checking_moves, with another question in the middle.",
            "Compare game.outcome with ck.Outcome.CHECKMATE.",
        ],
        (
            lambda fen: [],
            "You never find a mate. After the move, compare outcome with ck.Outcome.CHECKMATE, "
            "and return only when the loop is over.",
        ),
        (_checks, "You list every check, but a check is mate only if there is no way out."),
        *[
            (
                lambda fen, test=test: _moves_where(test, fen),
                "You count every ending of the game, but a stalemate is a draw, not a mate.",
            )
            for test in (lambda game: game.outcome, lambda game: not game.legal_moves())
        ],
    ),
]
