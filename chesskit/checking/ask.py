"""Asking a learner's rule about some moves, for a panel to show."""

from collections.abc import Sequence

from chesskit.checking.answers import show, yes_or_no
from chesskit.checking.decision import Decision, decide
from chesskit.checking.exercise import Arguments
from chesskit.checking.judge import NOT_ATTEMPTED, unusable
from chesskit.checking.listing import calls_down_to, list_call
from chesskit.checking.replay import LIMITS, MOST_STEPS
from chesskit.checking.trouble import explain_error
from chesskit.rules.pieces import PlacedPiece
from chesskit.rules.squares import SQUARES, Square
from chesskit.running.budget import Stopped
from chesskit.running.recording import Recorder
from chesskit.running.runner import Function, Runner, accepts
from chesskit.running.source import definitions_of, place_of
from chesskit.running.twin import NOT_PYTHON


class Rule:
    """A learner's function. One that had to be stopped is not run again, as that takes long."""

    def __init__(self, function: Function) -> None:
        self.function = function
        self.why_stopped = ""

    def ask(self, parameters: str, calls: Sequence[Arguments]) -> list[bool] | str:
        """Its yes or no to each call, or a sentence on why it gave none.

        It may change what it is given, so each call needs lists of its own.
        """
        rule = self.function
        if self.why_stopped:
            return self.why_stopped
        if problem := unusable(rule, getattr(rule, "__name__", "rule"), parameters):
            return problem.sentence
        if any(definition.is_blank() for definition in definitions_of(rule)[:1]):
            return NOT_ATTEMPTED.sentence
        answers = []
        with Runner() as runner:
            for arguments in calls:
                value, error = runner.call(rule, arguments)
                if error:
                    return self._explain(error)
                answers.append(runner.call(yes_or_no, [value])[0])
                if not isinstance(answers[-1], bool):
                    cure = " Every path through it needs a return." if value is None else ""
                    return f"Your function gives {show(value)}, not True or False.{cure}"
        return answers

    def _explain(self, error: BaseException) -> str:
        sentence = explain_error(error).sentence
        if place := place_of(error):
            sentence += f" It was in {place.function}, at line {place.line}: {place.text}"
        if isinstance(error, Stopped):
            sentence = self.why_stopped = f"{sentence}\nMend it, and run this panel's cell again."
        return sentence

    def squares_for(self, placed: PlacedPiece) -> set[Square] | str:
        """Where it lets a lone piece go, or a sentence on why it gave no answers."""
        color = (placed.color,) if callable(self.function) and accepts(self.function, 5) else ()
        parameters = "x1, y1, x2, y2, color" if color else "x1, y1, x2, y2"
        answers = self.ask(parameters, [(*placed.square, *at, *color) for at in SQUARES])
        if isinstance(answers, str):
            return answers
        return {target for target, answer in zip(SQUARES, answers, strict=True) if answer}


def code_view(rule: Function, arguments: Arguments, move: str) -> str:
    """HTML of a rule's code on one call, with the part that decided. Empty without source."""
    from chesskit.checking.page import listings_html, style

    try:
        recorder = Recorder(definitions_of(rule), MOST_STEPS)
    except NOT_PYTHON:
        return ""
    with Runner(LIMITS) as runner:
        twin, steps = recorder.start(runner)
        answer, error = runner.call(lambda: yes_or_no(twin(*arguments)))
    if not steps:
        return ""
    if error:
        decision, remark = Decision(steps[-1]), "it stopped here"
    else:
        decision = decide(steps[0].call, suspect=lambda call: True)
        remark = f"this let {move} through" if answer is True else f"this refused {move}"
    listings = [list_call(step, decision, remark) for step in calls_down_to(decision.step)[-3:]]
    return style() + listings_html(listings)
