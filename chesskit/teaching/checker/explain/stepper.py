"""ck.trace: a call, step by step. All of it is recorded first, so stepping needs no kernel."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from chesskit.teaching.checker.explain.listing import notes_of
from chesskit.teaching.checker.explain.recording import CutShort, Recorder, Step
from chesskit.teaching.checker.explain.replay import LIMITS
from chesskit.teaching.checker.explain.twin import NOT_PYTHON, Twins
from chesskit.teaching.checker.judge.errors import explain_error
from chesskit.teaching.checker.judge.exercise import Exercise
from chesskit.teaching.checker.judge.records import Trial
from chesskit.teaching.checker.run.budget import Stopped
from chesskit.teaching.checker.run.console import NoMoreInput
from chesskit.teaching.checker.run.runner import Function, Runner, accepts
from chesskit.teaching.checker.run.source import Definition, definitions_of
from chesskit.teaching.checker.run.values import short_repr
from chesskit.teaching.checker.subject import Sketch, subject
from chesskit.wording import InputError, plural, quote

MOST_STEPS = 500
STEPS_OF_AN_ENDLESS_RUN = 150  # more steps would only repeat these


class State(NamedTuple):
    variables: dict[str, str]
    board: Sketch
    printed: str


@dataclass(frozen=True, repr=False)
class Stepper:
    _call: str
    _steps: Sequence[Step]
    _ending: str

    def __repr__(self) -> str:
        return f"{self._call}: {plural(len(self._steps), 'step')}. {self._ending}"

    def __str__(self) -> str:
        """For a terminal: each line as it ran."""
        rows = []
        for step in self._steps:
            place = step.call.definition.place(step.node.lineno)
            indent = "  " * (len(step.stack()) - 1)
            text = _event(step) if step.node is step.call.function else place.text
            values = "; ".join(n.value or n.filled for _, n in notes_of(step))
            rows.append(f"{place.line:>4} {indent}{text}" + (f"   # {values}" if values else ""))
        return "\n".join([self._call, *rows, self._ending])

    def _repr_html_(self) -> str:
        from chesskit.teaching.checker.report.html import style  # slow to load

        return f'{style()}<div class="ck-report ck-bare">{self._html()}</div>'

    def _html(self) -> str:
        from chesskit.teaching.checker.report.html import stepper_html

        definitions = list(dict.fromkeys(step.call.definition for step in self._steps))
        # Most steps repeat what an earlier one held, so each text and each board is sent once.
        pool: dict[str, int] = {}
        frames = [
            [pool.setdefault(json.dumps(part), len(pool)) for part in _frame(step, definitions)]
            for step in self._steps
        ]
        used = {tile for step in self._steps for _, tile, _ in step.state.board if tile}
        has_board = any(step.state.board for step in self._steps)
        data = {"pool": list(map(json.loads, pool)), "frames": frames, "ending": self._ending}
        return stepper_html(
            call=self._call,
            definitions=definitions,
            count=len(frames),
            data=json.dumps(data, separators=(",", ":")),
            board=subject().board(used) if has_board else "",
        )


def _frame(step: Step, definitions: list[Definition]) -> list[Any]:
    code = definitions.index(step.call.definition)
    is_end = step.node is step.call.function
    shown = step.call.steps[-2] if is_end and len(step.call.steps) > 1 else step
    lines = step.call.definition.lines
    notes = [
        " → ".join(
            filter(None, [lines[number - 1][note.start : note.end], note.filled, note.value])
        )
        for number, note in notes_of(step)
    ]
    stack = step.stack()
    names = [outer.call.name for outer in stack[-6:]]
    # If a helper's variables put nothing on the board, keep showing its caller's board.
    board: Sketch = next((outer.state.board for outer in reversed(stack) if outer.state.board), [])
    return [
        [code, shown.node.lineno],
        _event(step),
        notes,
        names,
        *step.state._replace(board=board),
    ]


def _event(step: Step) -> str:
    call = step.call
    if step.node is call.function and call.result:
        return f"{call.name} returns {call.result.text}"
    line = call.definition.place(step.node.lineno).line
    start = f"{call.name} is called. " if step is call.steps[0] else ""
    return f"{start}Line {line} is next."


def _record(
    definitions: Sequence[Definition], call: str, run: Function, most_steps: int = MOST_STEPS
) -> Stepper:
    """Record a call. `run(runner, twin, twins)` makes it, and returns a last sentence or error."""

    def look(variables: dict[str, Any]) -> State:
        shown = {name: short_repr(value, 90) for name, value in _with_attributes(variables).items()}
        return State(shown, sketch(variables), "".join(runner.console.pages)[-400:])

    sketch = subject().sketch
    with Runner(LIMITS) as runner:
        recorder = Recorder(definitions, most_steps, look)
        twin, steps = recorder.start(runner)
        ending = run(runner, twin, recorder.twins)
    if isinstance(ending, CutShort):
        ending = f"The run goes on, but only its first {most_steps} steps are shown."
    elif isinstance(ending, NoMoreInput):
        ending = "Here the code waits for input(), and nothing more is typed."
    elif isinstance(ending, BaseException):
        ending = explain_error(ending).sentence
    return Stepper(call, steps, ending)


def _with_attributes(variables: dict[str, Any]) -> dict[str, Any]:
    own = getattr(variables.get("self"), "__dict__", {})
    others = {name: value for name, value in variables.items() if name not in ("self", "__class__")}
    return {f"self.{name}": value for name, value in own.items()} | others


def stepper_for_case(exercise: Exercise, definitions: Sequence[Definition], trial: Trial) -> str:
    def run(runner: Runner, twin: Function, twins: Twins) -> BaseException | str:
        return exercise.attempt(runner, twin, trial.case).error or "That is the end."

    most_steps = STEPS_OF_AN_ENDLESS_RUN if isinstance(trial.error, Stopped) else MOST_STEPS
    try:
        return _record(definitions, exercise.call_of(trial.case), run, most_steps)._html()
    except Exception:  # the rest of the report must still be shown
        return "<p>chesskit itself could not record this call.</p>"


def trace(function: Function, *arguments: Any) -> Stepper:
    """Step through one call of your function: `trace(rook, 4, 4, 4, 7)`."""
    example = "ck.trace(rook, 4, 4, 4, 7)"
    if not callable(function):
        raise InputError(
            f"You passed {quote(function)}, not a function. "
            f"Write the function's name alone, and then its arguments: {example}"
        )
    name = getattr(function, "__name__", "that")
    if not accepts(function, len(arguments)):
        raise InputError(
            f"{name} can't be called with {plural(len(arguments), 'argument')}. "
            f"Give one for each of its parameters, as in {example}"
        )
    call = f"{name}({', '.join(short_repr(argument, 40) for argument in arguments)})"
    if hasattr(function, "__func__"):  # a method, as in trace(piece.can_move, ...)
        function, arguments = function.__func__, (function.__self__, *arguments)  # type: ignore[attr-defined]

    def run(runner: Runner, twin: Function, twins: Twins) -> BaseException | str:
        # Pass copies, since tracing a function must not change the learner's own lists.
        value, error = runner.call(lambda: twin(*map(twins.copy_of, arguments)))
        return error or f"The call gives {runner.call(short_repr, [value])[0]}."

    with suppress(*NOT_PYTHON):
        definitions = definitions_of(function, *arguments)
        if definitions and (stepper := _record(definitions, call, run))._steps:
            return stepper
    raise InputError(
        f"There is no code of yours to step through in {name}. "
        "Give a function that is written with def in a cell or a file."
    )
