"""What ck.predict asks. A question holds no answer: it works one out when it is asked to."""

from collections.abc import Callable, Sequence
from copy import copy, deepcopy
from typing import Any, NamedTuple

from chesskit.assignments.captures import set_up
from chesskit.assignments.lone_piece import judge_alone
from chesskit.drawing.diagram import diagram_of
from chesskit.rules.game import Game
from chesskit.rules.names import parse_placed
from chesskit.rules.paths import Move
from chesskit.rules.pieces import PlacedPiece
from chesskit.rules.squares import SQUARES, Square, parse_board_square
from chesskit.rules.verdict import Verdict
from chesskit.teaching.checker.judge.errors import explain_error
from chesskit.teaching.checker.run.outer_variables import OuterVariables
from chesskit.teaching.checker.run.runner import Function, Runner, accepts
from chesskit.teaching.checker.run.values import short_repr
from chesskit.wording import InputError, plural

LONGEST_VALUE = 120


class AskedCall(NamedTuple):
    function: Function
    arguments: tuple[Any, ...]

    def __str__(self) -> str:
        return f"{name_of(self.function)}({', '.join(map(as_code, self.arguments))})"

    def run(self) -> "CallResult":
        with OuterVariables(self.function), Runner() as runner:
            return CallResult(self, *runner.call(self.function, deepcopy(self.arguments)))


class CallResult(NamedTuple):
    call: AskedCall
    value: object
    error: BaseException | None

    def __str__(self) -> str:
        if self.error is None:
            return f"{self.call} gives {as_code(self.value)}."
        return f"{self.call} gives no answer. {explain_error(self.error).sentence}"

    def is_value(self, value: object) -> bool:
        """Whether the call gave this value. The type must match too, so True is not 1."""
        return self.error is None and type(value) is type(self.value) and value == self.value


class SquareTruth(NamedTuple):
    """The truth about one square."""

    counts: bool
    why: str
    blame: Sequence[Square] = ()
    call: AskedCall | None = None


class SquareQuestion(NamedTuple):
    words: str
    pieces: Sequence[PlacedPiece]
    squares: Sequence[Square]  # those that can be picked
    answer: Callable[[Square], SquareTruth]
    start: Square | None = None


def about_a_piece(piece: str | PlacedPiece, enemies: Sequence[Any]) -> SquareQuestion:
    placed = parse_placed(piece)
    start = parse_board_square(placed.square)
    if not enemies:
        words = f"Where can the {placed.piece} on {start} go in one move?"
        return _about_moves(words, [placed], start, lambda square: judge_alone(placed, square))
    setup = set_up(placed, enemies, ())
    words = f"Which black pieces can the {placed.name} on {start} capture?"
    question = _about_moves(words, [placed, *setup.black], start, setup.judge)
    return question._replace(squares=[black.square for black in setup.black])


def about_a_game(game: Game, squares: Sequence[Any]) -> SquareQuestion:
    if len(squares) != 1:
        raise InputError('Give the square of one piece after the game: ck.predict(game, "g1").')
    start, diagram = parse_board_square(squares[0]), diagram_of(game)
    if start not in diagram.pieces:
        raise InputError(f"There is no piece on {start}; give the square of the piece to move.")
    words = f"Where can the {diagram.pieces[start]} on {start} go? It is {game.turn}'s turn."
    pieces = [PlacedPiece(piece, square) for square, piece in diagram.pieces.items()]
    frozen = copy(game)  # a later cell may play on

    def judge(target: Square) -> Verdict:
        legal = (move for move in frozen.legal_moves() if move.squares == (start, target))
        return frozen.judge(next(legal, Move(start, target)))  # a promotion needs its piece

    return _about_moves(words, pieces, start, judge)


def about_a_function(function: Function, arguments: tuple[Any, ...]) -> SquareQuestion:
    if not accepts(function, len(arguments) + 2):
        raise InputError(
            f"{name_of(function)} must take a square's x and y after the "
            f"{plural(len(arguments), 'value')} given. To ask what one call gives, "
            "add choices=[...]."
        )

    def answer(square: Square) -> SquareTruth:
        outcome = AskedCall(function, (*arguments, *square)).run()
        return SquareTruth(bool(outcome.value), str(outcome), call=outcome.call)

    call = f"{name_of(function)}({', '.join([*map(as_code, arguments), 'x', 'y'])})"
    return SquareQuestion(f"For which squares x, y is {call} true?", [], SQUARES, answer)


def _about_moves(
    words: str, pieces: Sequence[PlacedPiece], start: Square, judge: Callable[[Square], Verdict]
) -> SquareQuestion:
    def answer(square: Square) -> SquareTruth:
        verdict = judge(square)
        return SquareTruth(bool(verdict), verdict.why, verdict.squares)

    return SquareQuestion(words, pieces, [s for s in SQUARES if s != start], answer, start)


def name_of(function: Function) -> str:
    return getattr(function, "__name__", "the function")


def as_code(value: object) -> str:
    """A value as the lessons write it, with double quotes."""
    text = short_repr(value, LONGEST_VALUE)
    return text if '"' in text else text.replace("'", '"')
