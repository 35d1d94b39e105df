"""A record of one run: each statement as it ran, and the value of each expression in it."""

import ast
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from types import FrameType
from typing import Any, NamedTuple

from chesskit.teaching.checker.explain.probes import HOOKS, with_probes
from chesskit.teaching.checker.explain.twin import Twins, compile_copy
from chesskit.teaching.checker.run.runner import Runner
from chesskit.teaching.checker.run.source import Definition
from chesskit.teaching.checker.run.values import short_repr

FunctionNode = ast.FunctionDef | ast.Lambda
SIZED = frozenset([list, tuple, dict, set, str, range])


class CutShort(BaseException):
    """The run has more steps than are worth keeping."""


class Seen(NamedTuple):
    """A value as it was at the time."""

    text: str
    truth: bool | None
    kind: type
    size: int | None = None  # of a list, or the like


@dataclass(eq=False)
class Call:
    definition: Definition
    function: FunctionNode
    caller: "Step | None"
    arguments: dict[str, str]
    steps: list["Step"] = field(default_factory=list)
    result: Seen | None = None

    @property
    def name(self) -> str:
        return getattr(self.function, "name", self.definition.name)


@dataclass(eq=False)
class Step:
    """One run of a statement. A loop's first line has a step for each iteration.

    A call that ends has one more step, whose node is its function.
    """

    number: int
    call: Call
    node: Any
    values: dict[ast.AST, Seen] = field(default_factory=dict)
    calls: list[Call] = field(default_factory=list)
    lines_printed: int = 0  # before it
    state: Any = None  # what the recorder's `look` made of the variables, before the step


class Recorder:
    """Makes a twin that reports to it. `look` is shown the variables before each step."""

    def __init__(
        self,
        definitions: Sequence[Definition],
        most_steps: int,
        look: Callable[[dict[str, Any]], Any] | None = None,
    ) -> None:
        self._most_steps, self._look = most_steps, look
        self.silenced: set[ast.AST] = set()  # conditions that are made false, to see what is next
        self._nodes: list[tuple[Definition, Any, FunctionNode]] = []
        self._codes = [compile_copy(d, with_probes(d, self._nodes)) for d in definitions]
        hooks = dict(zip(HOOKS, [self._step, self._see, self._gives], strict=True))
        self.twins = Twins(definitions, extras=hooks)

    def start(self, runner: Runner) -> tuple[Any, list[Step]]:
        """A fresh twin, or None if none can be made, and the list that its steps will go to."""
        self._halt, self._console = runner.budget.halt, runner.console
        self._calls: dict[FrameType, Call] = {}
        self._steps: list[Step] = []
        self._is_looking = False
        twin, _ = runner.call(self.twins.make, [self._codes])
        self._steps.clear()
        return twin, self._steps

    def _step(self, index: int, depth: int = 1) -> None:
        if self._is_looking:
            return
        if len(self._steps) >= self._most_steps:
            self._halt(CutShort())
            return
        definition, node, function = self._nodes[index]
        frame = sys._getframe(depth)
        self._is_looking = True  # showing a value can run the learner's __repr__
        try:
            call = self._calls.get(frame) or self._enter(frame, definition, function)
            state = self._look(dict(frame.f_locals)) if self._look else None
        finally:
            self._is_looking = False
        step = Step(len(self._steps), call, node, lines_printed=self._console.lines, state=state)
        call.steps.append(step)
        self._steps.append(step)

    def _enter(self, frame: FrameType, definition: Definition, function: FunctionNode) -> Call:
        outer = frame.f_back
        while outer and outer not in self._calls:
            outer = outer.f_back
        names = [node.arg for node in ast.walk(function.args) if isinstance(node, ast.arg)]
        arguments = {name: short_repr(frame.f_locals.get(name)) for name in names}
        call = Call(
            definition, function, self._calls[outer].steps[-1] if outer else None, arguments
        )
        if call.caller:
            call.caller.calls.append(call)
        self._calls[frame] = call
        return call

    def _see(self, index: int, value: Any) -> Any:
        call, node = self._calls.get(sys._getframe(1)), self._nodes[index][1]
        value = False if node in self.silenced else value
        if call and not self._is_looking:
            call.steps[-1].values[node] = self._describe(value)
        return value

    def _gives(self, index: int, value: Any) -> Any:
        self._step(index, depth=2)
        call = self._calls.get(sys._getframe(1))
        if call and not self._is_looking:
            call.result = self._describe(value)
        return value

    def _describe(self, value: Any) -> Seen:
        if type(value) is bool or (type(value) is int and abs(value) < 10**9):
            return Seen(repr(value), bool(value), type(value))
        self._is_looking = True
        try:
            size = len(value) if type(value) in SIZED else None
            return Seen(short_repr(value), _truth(value), type(value), size)
        finally:
            self._is_looking = False


def _truth(value: Any) -> bool | None:
    try:
        return bool(value)
    except Exception:  # such as a numpy array
        return None
