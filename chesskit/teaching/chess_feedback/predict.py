"""Predict, commit, and only then see the answer and why."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from copy import deepcopy
from typing import Any

import ipywidgets as widgets

from chesskit.drawing.diagram import Diagram
from chesskit.html import asset
from chesskit.rules.game import Game
from chesskit.rules.invented import with_invented
from chesskit.rules.pieces import Kind, PlacedPiece
from chesskit.rules.squares import Square
from chesskit.teaching.checker.run.runner import Function, accepts
from chesskit.teaching.chess_feedback import predict_questions as questions
from chesskit.teaching.chess_feedback.learners_rule import code_view
from chesskit.teaching.chess_feedback.predict_questions import (
    AskedCall,
    CallResult,
    SquareQuestion,
    SquareTruth,
    as_code,
)
from chesskit.teaching.chess_feedback.sketch import trace
from chesskit.widgets.panel import Panel
from chesskit.widgets.scene import Scene, list_marked, list_squares
from chesskit.wording import InputError, plural, quote

# Always on offer, so that the choices stay complete when a learner changes the code.
SOMETHING_ELSE, AN_ERROR = "something else", "an error"
AGAIN = "To predict again, click the cell's code and press Shift+Enter."
STYLE = f"<style>{asset(__package__, 'predict.css')}</style>"


class Prediction(Panel):
    """A subclass works out the answer in `_reveal`, and knows nothing of it before."""

    def __init__(self, kinds: Sequence[Kind], controls: Sequence[Any] = ()) -> None:
        super().__init__(kinds)
        self._lock = self._button("Lock in my answer", self._commit).add_class("chesskit-main")
        self._code = widgets.Output()
        self._lay_out([*controls, self._lock])
        self.children = [*self.children, self._code, widgets.HTML(STYLE)]
        self.add_class("chesskit-prediction")

    def _reveal(self) -> None:
        raise NotImplementedError

    def _commit(self) -> None:
        self._reveal()
        self._lock.disabled = True

    def _show_code(self, page: str) -> None:
        """Show it in an Output widget, since an HTML widget would not run the stepper's script."""
        output = {"output_type": "display_data", "data": {"text/html": page}, "metadata": {}}
        self._code.outputs = (output,)


class SquarePrediction(Prediction):
    def __init__(self, question: SquareQuestion) -> None:
        self._question = question
        self._picked: set[Square] = set()
        self._answers: dict[Square, SquareTruth] = {}
        super().__init__(with_invented([placed.piece.kind for placed in question.pieces]))

    def _click(self, square: Square) -> None:
        if square not in self._question.squares:
            what = "one of the black pieces" if square != self._question.start else "another square"
            raise InputError(f"{square} is not part of the question; pick {what}.")
        if self._answers:
            self._explain(square)
        else:
            self._picked ^= {square}

    def _reveal(self) -> None:
        self._answers = {square: self._question.answer(square) for square in self._question.squares}
        self._right = {square for square, answer in self._answers.items() if answer.counts}
        self._explain(min(self._right ^ self._picked or self._right or self._answers))

    def _explain(self, square: Square) -> None:
        self._explained = square
        if call := self._answers[square].call:
            self._show_code(code_view(call.function, deepcopy(call.arguments), str(square)))

    def _diagram(self, **marks: Iterable[Square]) -> Diagram:
        start = self._question.start
        return Diagram(self._question.pieces, marks={"selected": [start] if start else [], **marks})

    def _asking(self, picked: set[Square]) -> Scene:
        return Scene(
            self._diagram(reachable=picked),
            self._question.words,
            [list_squares("Your answer", picked)],
            "Click a square to pick it, and again to take it back.",
            after_click=lambda square: (
                self._asking(picked ^ {square}) if square in self._question.squares else None
            ),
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
        diagram = self._diagram(
            reachable=found, missed=missed, extra=extra, last=[self._explained], blame=answer.blame
        )
        total = plural(len(self._right), "square")
        headline = f"Not quite. The answer has {total}." if missed or extra else "Exactly right!"
        hint = f"Click any square to see why. {AGAIN}"
        return Scene(diagram, headline, notes, hint, "no" if missed or extra else "yes")


class ChoicePrediction(Prediction):
    def __init__(self, call: AskedCall, choices: Sequence[object]) -> None:
        self._call, self._choices = call, choices
        self._outcome: CallResult | None = None
        labels = dict.fromkeys([*map(as_code, choices), SOMETHING_ELSE, AN_ERROR])
        self._choice = widgets.RadioButtons(options=list(labels), value=None)
        super().__init__((), [self._choice])
        self.add_class("chesskit-choice")

    def _reveal(self) -> None:
        if self._choice.value is None:
            raise InputError("Pick one of the answers first. A guess is fine.")
        self._outcome = self._call.run()
        self._choice.disabled = True
        with suppress(InputError):  # a built-in function has no code to step through
            self._show_code(trace(self._call.function, *self._call.arguments)._repr_html_())

    def _scene(self) -> Scene:
        outcome = self._outcome
        if outcome is None:
            return Scene(Diagram(), f"What does {self._call} give?")
        fitting = [as_code(choice) for choice in self._choices if outcome.is_value(choice)]
        right = fitting or [AN_ERROR if outcome.error else SOMETHING_ELSE]
        is_right = self._choice.value in right
        headline = f"{'Right!' if is_right else 'Not quite.'} {outcome}"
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
        return SquarePrediction(questions.about_a_piece(subject, arguments))
    if isinstance(subject, Game):
        return SquarePrediction(questions.about_a_game(subject, arguments))
    if callable(subject):
        return SquarePrediction(questions.about_a_function(subject, arguments))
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
            f"{questions.name_of(function)} can't be called with "
            f"{plural(len(arguments), 'value')}; give one for each of its parameters."
        )
    return ChoicePrediction(AskedCall(function, deepcopy(arguments)), list(choices))
