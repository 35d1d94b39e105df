"""Lesson 9: using the library, and trying every move."""

from collections.abc import Callable
from functools import partial
from typing import Any

from chesskit.checking.answers import in_any_order, yes_or_no
from chesskit.checking.exercise import Exercise
from chesskit.drawing.diagram import diagram_of
from chesskit.rules.fen import START
from chesskit.rules.game import Game
from chesskit.rules.outcome import Outcome
from chesskit.rules.paths import Move
from chesskit.running.runner import Function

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


def _as_text(function: Function, fen: str) -> Any:
    moves = function(fen)
    if isinstance(moves, list | tuple | set):
        return [str(move) if isinstance(move, Move) else move for move in moves]
    return moves


_about_a_position = partial(
    Exercise,
    cases=lambda: [(fen,) for fen in POSITIONS],
    picture=lambda failure: diagram_of(Game(*failure.arguments)),
)

EXERCISES = [
    _about_a_position(
        "count_moves",
        "fen",
        [
            "ck.Game(fen=fen) sets the position up.",
            "legal_moves() returns a list, and len counts a list.",
        ],
        truth=lambda fen: len(Game(fen).legal_moves()),
    ),
    _about_a_position(
        "can_castle",
        "fen",
        [
            'game.judge("O-O") and game.judge("O-O-O") ask about the two sides.',
            "bool(verdict) is True or False. One side is enough.",
        ],
        truth=lambda fen: any(Game(fen).judge(side) for side in ("O-O", "O-O-O")),
        form=yes_or_no,
    ),
    _about_a_position(
        "checking_moves",
        "fen",
        [
            "Every move that is played must be undone, whether or not it gives check.",
            "After the move it is the other side's turn, and game.in_check is about that side.",
        ],
        truth=partial(_moves_where, lambda game: game.in_check),
        form=in_any_order,
        invoke=_as_text,
    ),
    _about_a_position(
        "mates_in_one",
        "fen",
        [
            "It is the loop from checking_moves, with another question in the middle.",
            "Compare game.outcome with ck.Outcome.CHECKMATE.",
        ],
        truth=partial(_moves_where, lambda game: game.outcome is Outcome.CHECKMATE),
        form=in_any_order,
        invoke=_as_text,
    ),
]
