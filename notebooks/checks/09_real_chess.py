"""Lesson 9: using the library, and trying every move."""

from functools import partial
from typing import Any

import chesskit as ck

from shared.aliases import Function, Mistake, Trial
from shared.grids import CELLS, square_of
from shared.words import worked_out

SIDES = ["O-O", "O-O-O"]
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
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",  # the start
]


def _as_text(function: Function, fen: str) -> Any:
    try:
        moves = function(fen)
    except ck.IllegalMove as error:
        error.add_note("A move fits only its own position. Undo each move before you try the next.")
        raise
    if isinstance(moves, list | tuple | set):
        return [str(move) if isinstance(move, str) else move for move in moves]
    return moves


def _castling_symptom(trial: Trial) -> Mistake:
    game = ck.Game(*trial.arguments)
    if not trial.expected:
        why = [f'game.judge("{side}") says no: {game.judge(side).why}' for side in SIDES]
        return "cannot_castle", " ".join(why)
    side = next(side for side in SIDES if game.judge(side))
    fact = f'It is {game.turn}\'s turn, and game.judge("{side}") says yes.'
    return "misses_side", f"{fact} One side is enough."


def _moves_symptom(sign: str, trial: Trial) -> Mistake | None:
    game, given = ck.Game(*trial.arguments), trial.actual
    if not isinstance(given, tuple):
        return None
    legal = {str(move): move for move in game.legal_moves()}
    for move in (move for move in given if move not in trial.expected):
        if move not in legal:
            return "not_a_move", "Your list must hold moves, as legal_moves gives them."
        game.play(legal[move])
        if game.outcome is ck.Outcome.STALEMATE:
            return "stalemate", f"{move} leaves no reply, but gives no check: stalemate."
        does = "gives check, but there is a reply" if game.in_check else "gives no check"
        return "stray_item", f"{move} {does}."
    for move in (move for move in trial.expected if move not in given):
        if given:
            return "some_missing", f"You find some of the moves, but not {move}."
        sentence = f"You miss {move}. After it is played, and until it is undone, {sign}."
        return "missing_item", sentence
    return None


def _position_picture(trial: Trial) -> ck.Diagram:
    game = ck.Game(*trial.arguments)
    grid, king = game.grid(), "K" if game.turn == "white" else "k"
    checked = [square_of(r, c) for r, c in CELLS if game.in_check and grid[r][c] == king]
    return ck.Diagram(game, marks={"check": checked})


_about_a_position = partial(
    ck.exercise,
    compare="value",
    cases=lambda: [(fen,) for fen in POSITIONS],
    picture=_position_picture,
)

EXERCISES = [
    _about_a_position(
        "count_moves",
        explain=worked_out(
            lambda fen: (
                "The right answer is the length of the list that legal_moves "
                "gives, for a game made from this fen."
            )
        ),
        hints=[
            "ck.Game(fen=fen) sets the position up.",
            "legal_moves() returns a list, and len counts a list.",
        ],
        mistakes={
            "You count the moves of the starting position. Give fen to ck.Game.": lambda fen: len(
                ck.Game().legal_moves()
            ),
            "You count the characters of the text fen, and not the moves.": len,
        },
    ),
    _about_a_position(
        "can_castle",
        hints=[
            'Make a game from fen. Its judge("O-O") and judge("O-O-O") ask about the two ways.',
            "bool(verdict) is True or False. One side is enough.",
        ],
        explain=_castling_symptom,
    ),
    _about_a_position(
        "checking_moves",
        hints=[
            "Every move that is played must be undone, whether or not it gives check.",
            "Move the line with undo to the left, so that it lines up with if.",
        ],
        any_order=True,
        call=_as_text,
        explain=partial(_moves_symptom, "game.in_check is True"),
    ),
    _about_a_position(
        "mates_in_one",
        hints=[
            "It is the loop from checking_moves, with another question in the middle.",
            "After each move, compare your game's outcome with ck.Outcome.CHECKMATE.",
        ],
        any_order=True,
        call=_as_text,
        explain=partial(_moves_symptom, "game.outcome equals ck.Outcome.CHECKMATE"),
    ),
]

WARM_UPS = [
    ck.exercise(
        "gives_check_at_once",
        cases=[
            (POSITIONS[0], "a1a8"),
            (POSITIONS[0], "a1a7"),
            (POSITIONS[2], "h1h8"),
            (POSITIONS[9], "e8d8"),
        ],
        explain=worked_out(
            lambda fen, move: (
                f"The right answer is what in_check says after play({move!r}) in this position."
            )
        ),
        hints=[
            "Keep ck.Game(fen=fen) in a variable, and call its play.",
            "Then return its in_check, with no parentheses.",
        ],
    ),
]
