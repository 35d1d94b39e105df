"""A record of one run: each statement as it ran, and the value of each expression in it."""

import ast
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import takewhile
from types import FrameType
from typing import Any, NamedTuple

from chesskit.teaching.checker.explain.probes import HOOKS, with_probes
from chesskit.teaching.checker.explain.syntax import Loop, is_inside
from chesskit.teaching.checker.explain.twin import Twins, compile_copy
from chesskit.teaching.checker.run.runner import Runner
from chesskit.teaching.checker.run.source import Definition
from chesskit.teaching.checker.run.values import short_repr

FunctionNode = ast.FunctionDef | ast.Lambda
SIZED = frozenset([list, tuple, dict, set, str, range])


class CutShort(BaseException):
    """The run has more steps than are worth keeping."""


class Seen(NamedTuple):
    """A snapshot of a value at one step."""

    text: str
    truth: bool | None
    kind: type
    size: int | None = None  # its length, if it is a collection or a string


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
    lines_printed: int = 0  # how many lines had been printed before this step
    state: Any = None  # the result of the recorder's `look` hook, just before this step

    def type_of(self, node: ast.AST) -> type | None:
        """The type that an expression had in this step, or None if Python never worked it out."""
        if isinstance(node, ast.Constant):
            return type(node.value)
        return self.values[node].kind if node in self.values else None

    def truth_of(self, node: ast.AST) -> bool | None:
        if isinstance(node, ast.Constant):
            return bool(node.value)
        return self.values[node].truth if node in self.values else None

    def code_of(self, node: ast.AST) -> str:
        return " ".join(self.call.definition.text_of(node).split())

    def value_of(self, node: ast.AST) -> str:
        return self.values[node].text if node in self.values else self.code_of(node)

    def parts(self) -> list[Any]:
        """The expressions that this step worked out, and then its statement."""
        return [*self.values, self.node]

    def earlier(self) -> Iterator["Step"]:
        """The earlier steps of the same call, the latest first."""
        return (step for step in reversed(self.call.steps) if step.number < self.number)

    def later(self) -> Iterator["Step"]:
        return (step for step in self.call.steps if step.number > self.number)

    def is_last(self) -> bool:
        """Whether its function ended right after this step, without an error."""
        return self.call.steps[-2:-1] == [self] and self.call.result is not None

    def stack(self) -> list["Step"]:
        """The steps whose calls led here, the outermost first, and then this one."""
        return [*self.call.caller.stack(), self] if self.call.caller else [self]

    def loops_around(self) -> list[Loop]:
        loops = [node for node in ast.walk(self.call.function) if isinstance(node, Loop)]
        ran = {step.node for step in self.call.steps}
        return [loop for loop in loops if loop in ran and is_inside(self.node, loop)]

    def iterations_so_far(self, loop: Loop) -> list["Step"]:
        """The steps on a loop's first line, from when the loop last began up to this step."""
        inside = takewhile(lambda step: is_inside(step.node, loop), [self, *self.earlier()])
        return [step for step in inside if step.node is loop][::-1]


class Recorder:
    """Records runs on a twin of the code. `look` is given the variables before each step."""

    def __init__(
        self,
        definitions: Sequence[Definition],
        most_steps: int,
        look: Callable[[dict[str, Any]], Any] | None = None,
    ) -> None:
        self._most_steps, self._look = most_steps, look
        # These conditions are forced to be false, to see what would decide next.
        self.silenced: set[ast.AST] = set()
        self._nodes: list[tuple[Definition, Any, FunctionNode]] = []
        self._codes = [compile_copy(d, with_probes(d, self._nodes)) for d in definitions]
        hooks = dict(zip(HOOKS, [self._step, self._see, self._gives], strict=True))
        self.twins = Twins(definitions, extras=hooks)

    def start(self, runner: Runner) -> tuple[Any, list[Step]]:
        """Return a fresh twin (None on failure), and the list that will receive its steps."""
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
        caller = self._calls[outer].steps[-1] if outer else None
        call = Call(definition, function, caller, arguments)
        if caller:
            caller.calls.append(call)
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
            truth, size = None, len(value) if type(value) in SIZED else None
            with suppress(Exception):  # a numpy array is neither true nor false
                truth = bool(value)
            return Seen(short_repr(value), truth, type(value), size)
        finally:
            self._is_looking = False
