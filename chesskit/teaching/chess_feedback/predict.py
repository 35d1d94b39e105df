"""Predict, commit, and only then see the answer and why."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from copy import copy, deepcopy
from typing import Any

import ipywidgets as widgets

from chesskit.assignments.captures import set_up
from chesskit.assignments.lone_piece import judge_alone
from chesskit.drawing.diagram import Diagram, with_marks
from chesskit.rules.game import Game
from chesskit.rules.invented import with_invented
from chesskit.rules.names import parse_placed
from chesskit.rules.paths import Move
from chesskit.rules.pieces import Kind, PlacedPiece
from chesskit.rules.squares import SQUARES, Square, parse_board_square
from chesskit.rules.verdict import Verdict
from chesskit.teaching.checker.explain.stepper import trace
from chesskit.teaching.checker.judge.errors import explain_error
from chesskit.teaching.checker.run.outer_variables import OuterVariables
from chesskit.teaching.checker.run.runner import Function, Runner, accepts
from chesskit.teaching.checker.run.values import short_repr
from chesskit.teaching.chess_feedback.learners_rule import code_view
from chesskit.widgets.panel import Panel
from chesskit.widgets.scene import Scene, list_marked, list_squares
from chesskit.wording import InputError, plural, quote

# These two are always on offer, so that the choices stay complete when a learner changes the code.
SOMETHING_ELSE, AN_ERROR = "something else", "an error"
AGAIN = "To predict again, click the cell's code and press Shift+Enter."
LONGEST_VALUE = 120


class Call:
    """One run of a learner's function. Like a Verdict, it is true or false, and says why."""

    squares = ()  # it blames none

    def __init__(self, function: Function, arguments: tuple[Any, ...]) -> None:
        self.function, self.arguments = function, arguments
        with OuterVariables(function), Runner() as runner:
            self.value, self.error = runner.call(function, deepcopy(arguments))
        call = _written(function, arguments)
        if self.error is None:
            self.why = f"{call} gives {_as_code(self.value)}."
        else:
            self.why = f"{call} gives no answer. {explain_error(self.error).sentence}"

    def __bool__(self) -> bool:
        return bool(self.value)

    def gave(self, value: object) -> bool:
        """Whether the call gave this value. The type must match too, so True is not 1."""
        return self.error is None and type(value) is type(self.value) and value == self.value


class Prediction(Panel):
    """A subclass works out the answer in its `_commit`, and knows nothing of it before."""

    def __init__(self, kinds: Sequence[Kind], controls: Sequence[Any] = ()) -> None:
        super().__init__(kinds)
        self._lock = self._button("Lock in my answer", self._commit).add_class("chesskit-main")
        self._code = widgets.Output()
        self._lay_out([*controls, self._lock])
        self.children = [*self.children, self._code]
        self.add_class("chesskit-prediction")

    def _commit(self) -> None:
        self._lock.disabled = True

    def _show_code(self, page: str) -> None:
        """Show it in an Output widget, since an HTML widget would not run the stepper's script."""
        output = {"output_type": "display_data", "data": {"text/html": page}, "metadata": {}}
        self._code.outputs = (output,)


class SquarePrediction(Prediction):
    """It asks for which of the `squares` the `judge` says yes. The `start` can't be picked."""

    def __init__(
        self,
        question: str,
        judge: Callable[[Square], Verdict | Call],
        pieces: Iterable[PlacedPiece] | Game = (),
        start: Square | None = None,
        squares: Sequence[Square] = SQUARES,
    ) -> None:
        self._question, self._judge, self._start = question, judge, start
        self._diagram = Diagram(pieces, marks={"selected": [start] if start else []})
        self._squares = [square for square in squares if square != start]
        self._picked: set[Square] = set()
        self._answers: dict[Square, Verdict | Call] = {}
        super().__init__(with_invented([piece.kind for piece in self._diagram.pieces.values()]))

    def _click(self, square: Square) -> None:
        if square not in self._squares:
            what = "one of the black pieces" if square != self._start else "another square"
            raise InputError(f"{square} is not part of the question; pick {what}.")
        if self._answers:
            self._explain(square)
        else:
            self._picked ^= {square}

    def _commit(self) -> None:
        answers = {square: self._judge(square) for square in self._squares}
        self._answers, self._right = answers, {square for square in answers if answers[square]}
        self._explain(min(self._right ^ self._picked or self._right or self._answers))
        super()._commit()

    def _explain(self, square: Square) -> None:
        self._explained = square
        if isinstance(call := self._answers[square], Call):
            self._show_code(code_view(call.function, deepcopy(call.arguments), str(square)))

    def _asking(self, picked: set[Square]) -> Scene:
        return Scene(
            with_marks(self._diagram, {"reachable": picked}),
            self._question,
            [list_squares("Your answer", picked)],
            "Click a square to pick it, and again to take it back.",
            after_click=lambda s: self._asking(picked ^ {s}) if s in self._squares else None,
        )

    def _scene(self) -> Scene:
        if not self._answers:
            return self._asking(self._picked)
        found = self._right & self._picked
        missed, extra = self._right - self._picked, self._picked - self._right
        answer = self._answers[self._explained]
        notes = [
            *list_marked("Right", "reachable", found),
            *list_marked("Missed", "missed", missed),
            *list_marked("Too many", "extra", extra),
            f"Look at {self._explained}. {answer.why}",
            "The code below the board shows how." if self._code.outputs else "",
        ]
        marks = {"reachable": found, "missed": missed, "extra": extra, "last": {self._explained}}
        diagram = with_marks(self._diagram, marks | {"blame": set(answer.squares)})
        total = plural(len(self._right), "square")
        headline = f"Not quite. The answer has {total}." if missed or extra else "Exactly right!"
        hint = f"Click any square to see why. {AGAIN}"
        return Scene(diagram, headline, notes, hint, "no" if missed or extra else "yes")


class ChoicePrediction(Prediction):
    def __init__(self, function: Function, arguments: tuple[Any, ...], choices: list[Any]) -> None:
        self._function, self._arguments, self._choices = function, arguments, choices
        self._call: Call | None = None
        labels = dict.fromkeys([*map(_as_code, choices), SOMETHING_ELSE, AN_ERROR])
        self._choice = widgets.RadioButtons(options=list(labels), value=None)
        super().__init__((), [self._choice])
        self.add_class("chesskit-choice")

    def _commit(self) -> None:
        if self._choice.value is None:
            raise InputError("Pick one of the answers first. A guess is fine.")
        self._call = Call(self._function, self._arguments)
        self._choice.disabled = True
        with suppress(InputError):  # a built-in function has no code to step through
            self._show_code(trace(self._function, *self._arguments)._repr_html_())
        super()._commit()

    def _scene(self) -> Scene:
        if self._call is None:
            return Scene(Diagram(), f"What does {_written(self._function, self._arguments)} give?")
        fitting = [_as_code(choice) for choice in self._choices if self._call.gave(choice)]
        right = fitting or [AN_ERROR if self._call.error else SOMETHING_ELSE]
        is_right = self._choice.value in right
        headline = f"{'Right!' if is_right else 'Not quite.'} {self._call.why}"
        notes = ["Step through the call below to see why." if self._code.outputs else "", AGAIN]
        return Scene(Diagram(), headline, notes, tone="yes" if is_right else "no")


def predict(
    subject: str | PlacedPiece | Game | Function,
    *arguments: Any,
    choices: Iterable[object] | None = None,
) -> Prediction:
    """Ask for a prediction. The answer, and why, shows only after it is locked in.

    predict("knight b2")                        where can this piece go?
    predict("rook a1", "pawn a4", "king a8")    which of these black pieces can it capture?
    predict(game, "g1")                         where can the piece on g1 go?
    predict(in_center)                          for which squares x, y is this function true?
    predict(gap, 7, 2, choices=[5, -5])         what does gap(7, 2) give?
    """
    if choices is not None:
        return _ask_for_a_value(subject, arguments, choices)
    if isinstance(subject, str | PlacedPiece):
        return _ask_about_a_piece(subject, arguments)
    if isinstance(subject, Game):
        return _ask_about_a_game(subject, arguments)
    if callable(subject):
        return _ask_about_a_function(subject, arguments)
    raise InputError(
        f'Can\'t ask about {quote(subject)}; give a piece such as "knight b2", a game, '
        "or a function without its parentheses."
    )


def _ask_for_a_value(function: Any, arguments: tuple[Any, ...], choices: Any) -> Prediction:
    if not callable(function):
        raise InputError(
            "With choices, give a function without its parentheses, and then its arguments: "
            "ck.predict(gap, 7, 2, choices=[5, -5])."
        )
    if isinstance(choices, str) or not isinstance(choices, Iterable):
        raise InputError(f"{quote(choices)} is not a list of choices, such as [5, -5].")
    if not accepts(function, len(arguments)):
        raise InputError(
            f"{_name_of(function)} can't be called with "
            f"{plural(len(arguments), 'value')}; give one for each of its parameters."
        )
    return ChoicePrediction(function, deepcopy(arguments), list(choices))


def _ask_about_a_piece(piece: str | PlacedPiece, enemies: Sequence[Any]) -> Prediction:
    placed = parse_placed(piece)
    start = parse_board_square(placed.square)
    if not enemies:
        question = f"Where can the {placed.piece} on {start} go in one move?"
        return SquarePrediction(question, lambda s: judge_alone(placed, s), [placed], start)
    setup = set_up(placed, enemies, ())
    question = f"Which black pieces can the {placed.name} on {start} capture?"
    squares = [black.square for black in setup.black]
    return SquarePrediction(question, setup.judge, [placed, *setup.black], start, squares)


def _ask_about_a_game(game: Game, squares: Sequence[Any]) -> Prediction:
    if len(squares) != 1:
        raise InputError('Give the square of one piece after the game: ck.predict(game, "g1").')
    start, pieces = parse_board_square(squares[0]), Diagram(game).pieces
    if start not in pieces:
        raise InputError(f"There is no piece on {start}; give the square of the piece to move.")
    question = f"Where can the {pieces[start]} on {start} go? It is {game.turn}'s turn."
    frozen = copy(game)  # a later cell may play on

    def judge(target: Square) -> Verdict:
        legal = (move for move in frozen.legal_moves() if move.squares == (start, target))
        return frozen.judge(next(legal, Move(start, target)))  # a promotion needs its piece

    return SquarePrediction(question, judge, game, start)


def _ask_about_a_function(function: Function, arguments: tuple[Any, ...]) -> Prediction:
    if not accepts(function, len(arguments) + 2):
        raise InputError(
            f"{_name_of(function)} must take a square's x and y after the "
            f"{plural(len(arguments), 'value')} given. To ask what one call gives, "
            "add choices=[...]."
        )
    question = f"For which squares x, y is {_written(function, arguments, 'x', 'y')} true?"
    return SquarePrediction(question, lambda square: Call(function, (*arguments, *square)))


def _written(function: Function, arguments: tuple[Any, ...], *names: str) -> str:
    """A call as it is written in code, with any `names` after the arguments."""
    return f"{_name_of(function)}({', '.join([*map(_as_code, arguments), *names])})"


def _name_of(function: Function) -> str:
    return getattr(function, "__name__", "the function")


def _as_code(value: object) -> str:
    """A value as the lessons write it, with double quotes."""
    text = short_repr(value, LONGEST_VALUE)
    return text if '"' in text else text.replace("'", '"')
