"""Asking a learner's rule about some moves, for a panel to show."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from chesskit.rules.pieces import PlacedPiece
from chesskit.rules.squares import SQUARES, Square
from chesskit.teaching.checker.explain.decision import Decision, decide
from chesskit.teaching.checker.explain.listing import list_call
from chesskit.teaching.checker.explain.recording import Recorder
from chesskit.teaching.checker.explain.replay import LIMITS, MOST_STEPS
from chesskit.teaching.checker.explain.twin import NOT_PYTHON
from chesskit.teaching.checker.judge.compare import show, yes_or_no
from chesskit.teaching.checker.judge.errors import explain_error, explain_place
from chesskit.teaching.checker.judge.exercise import CourseFacts
from chesskit.teaching.checker.judge.judgement import passes_as_helper, why_not_ready
from chesskit.teaching.checker.judge.records import Arguments
from chesskit.teaching.checker.run.budget import Stopped
from chesskit.teaching.checker.run.outer_variables import OuterVariables
from chesskit.teaching.checker.run.runner import Function, Runner, accepts
from chesskit.teaching.checker.run.source import definitions_of, places_of


class Rule:
    """A learner's function. One that had to be stopped is not run again, as that takes long."""

    def __init__(self, function: Function, course: CourseFacts) -> None:
        self.function, self._course = function, course
        self._name = getattr(function, "__name__", "rule")
        self.why_stopped = ""

    def ask(self, parameters: Sequence[str], calls: Sequence[Arguments]) -> list[bool] | str:
        """Its yes or no to each call, or a sentence on why it gave none.

        It may change what it is given, so each call needs lists of its own.
        """
        rule = self.function
        if problem := self.why_stopped or why_not_ready(rule, self._name, parameters):
            return problem
        answers = []
        with OuterVariables(rule), Runner() as runner:
            for arguments in calls:
                value, error = runner.call(rule, arguments)
                if error:
                    break
                answers.append(runner.call(yes_or_no, [value])[0])
                if not isinstance(answers[-1], bool):
                    cure = " Every path through it needs a return." if value is None else ""
                    return f"Your function gives {show(value)}, not True or False.{cure}"
        return self._explain(parameters, arguments, error) if len(answers) < len(calls) else answers

    def call_of(self, parameters: Sequence[str], arguments: Arguments) -> str:
        pairs = zip(parameters, arguments, strict=True)
        shown = [name if isinstance(value, list) else show(value) for name, value in pairs]
        return f"{self._name}({', '.join(shown)})"

    def _where(self, error: BaseException) -> str:
        """Say where an error happened. Inside a helper that is right, blame the calling line."""
        places = list(places_of(error))[::-1]
        helpers = {helper.name: helper for helper in definitions_of(self.function)[1:]}
        for caller, name in dict.fromkeys((a, b.function) for a, b in pairwise(places)):
            if name in helpers and passes_as_helper(helpers[name], self._course):
                return (
                    f" {name} is right, but is not made for what {caller.function} gives "
                    f"it at line {caller.line}: {caller.text}"
                )
        return explain_place(error)

    def _explain(self, parameters: Sequence[str], arguments: Arguments, error: Any) -> str:
        call = f"{self.call_of(parameters, arguments)} gave no answer."
        sentence = f"{call} {explain_error(error).sentence}{self._where(error)}".strip()
        if isinstance(error, Stopped):
            sentence = self.why_stopped = f"{sentence}\nFix it, and run this panel's cell again."
        return sentence

    def squares_for(self, placed: PlacedPiece) -> set[Square] | str:
        """Where it lets a lone piece go, or a sentence on why it gave no answers."""
        color = (placed.color,) if callable(self.function) and accepts(self.function, 5) else ()
        parameters = ["x1", "y1", "x2", "y2", *["color"] * len(color)]
        answers = self.ask(parameters, [(*placed.square, *at, *color) for at in SQUARES])
        if isinstance(answers, str):
            return answers
        return {target for target, answer in zip(SQUARES, answers, strict=True) if answer}


def code_view(rule: Function, arguments: Arguments, move: str) -> str:
    """HTML of a rule's code on one call, with the part that decided. Empty without source."""
    from chesskit.teaching.checker.report.html import listings_html, style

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
        decision = Decision(steps[-1], remark="it stopped here")
    else:
        remark = f"this let {move} through" if answer is True else f"this refused {move}"
        decision = decide(steps[0].call, suspect=lambda call: True)._replace(remark=remark)
    listings = [list_call(step, decision, {}) for step in decision.step.stack()[-3:]]
    return style() + listings_html(listings)
