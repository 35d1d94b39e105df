"""Stopping runaway code by counting its steps, so that no verdict depends on the machine's load.

A step is one line of the learner's code. Library lines aren't counted, so each call costs a few.
"""

import linecache
import os
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from functools import cache
from time import perf_counter
from types import FrameType
from typing import Any, NamedTuple

from chesskit.teaching.checker.run.source import is_library

UNLIMITED = sys.maxsize
STEPS_IN_A_CALL = 4
MANY_CALLS = 100
# Calls in this module cost no steps, so comparing two squares is as cheap as comparing tuples.
FREE_MODULE = "chesskit.rules.equality"
# Library code may go this many steps over the budget, so that it is seldom cut off midway.
LIBRARY_GRACE = 30_000
SECONDS_BETWEEN_POLLS = 0.004
# Python sends no line events for a one-line loop such as `while True: pass`. This pattern finds
# such loops by their empty body, so that we can trace them by instruction.
ONE_LINE_LOOP = re.compile(r"""while\b.*:[ \t]*(pass|continue|None|True|False|[.\d"'(\[-])""")
processor_time = getattr(time, "thread_time", time.process_time)


class Limits(NamedTuple):
    steps: int = 1_000_000  # for one call
    steps_in_all: int = 60_000_000
    # Memory is only polled, so a list that keeps doubling can reach three times this much.
    memory: int = 64 * 2**20
    # The processor time of one call. It catches steps that are each long, such as
    # searching a list that keeps growing.
    seconds: float = 2


class Overrun(StrEnum):
    ENDLESS = "endless"
    TOO_SLOW = "too_slow"
    MEMORY = "memory"


class Stopped(BaseException):
    """Raised in the learner's code when it exceeds a limit, and again on each line if caught."""

    def __init__(self, cause: Overrun) -> None:
        self.cause = cause


class Budget:
    """Counts steps by tracing. It calls `on_new_file` when it first enters a learner's file."""

    def __init__(self, limits: Limits, on_new_file: Callable[[FrameType], None]) -> None:
        self.limits = limits
        self.spent = 0
        self.growth = 0  # the most memory that the code has been seen to add
        self._on_new_file = on_new_file
        self._tracers: dict[str, Any] = {}
        self._line_tracer = self._on_line
        self._tracers_by_module: dict[object, Any] = {}
        self._lines_suffice = cache(_no_loop_is_on_one_line)
        self._left = self._granted = UNLIMITED
        self._calls = 0
        self._halt: BaseException | None = None
        self._next_poll = perf_counter() + SECONDS_BETWEEN_POLLS
        self._first_memory: int | None = None
        self._first_time: float | None = None
        self._last_instruction = -1

    def begin_call(self) -> None:
        self._halt = self._first_time = None
        steps, left = self.limits.steps, self.limits.steps_in_all - self.spent
        self._left = self._granted = steps if steps < left else left

    def end_call(self) -> BaseException | None:
        """Stop counting, and give the error that halted the call, if one did."""
        self.spent += self._granted - self._left
        self._left = self._granted = UNLIMITED
        return self._halt

    def restart_meters(self) -> None:
        self._first_memory = self._first_time = None

    def halt(self, error: BaseException) -> None:
        """End the call with this error, whatever the code does to catch it."""
        self._halt = self._halt or error
        self._granted -= self._left + 1
        self._left = -1

    def on_call(self, frame: FrameType, event: str, _: object) -> Any:
        module = frame.f_globals.get("__name__")
        if module == FREE_MODULE:
            return None
        self._left -= STEPS_IN_A_CALL
        self._calls += 1
        if self._calls % 31:
            # Under the guard, reading frame.f_code is slow, so look up by module name first.
            try:
                return self._tracers_by_module[module]
            except KeyError:
                pass
        else:
            self._mind_the_depth(frame)
        file = frame.f_code.co_filename
        if file not in self._tracers:
            self._tracers[file] = self._tracer_for(frame)
        tracer = self._tracers[file]
        if tracer is None:
            if frame.f_globals.get("__file__") == file and module != "__main__":
                self._tracers_by_module[module] = None
        elif tracer is not self._line_tracer:
            return tracer(frame)
        elif self._calls > MANY_CALLS and self._lines_suffice():
            self._tracers_by_module[module] = tracer
        return tracer

    def _tracer_for(self, frame: FrameType) -> Any:
        """Choose how to trace a file: not at all, by lines, or by a function for each frame."""
        file = frame.f_code.co_filename
        if file.startswith("<frozen importlib"):
            return self._skip_import
        if is_library(file):
            return None
        self._on_new_file(frame)
        source = "".join(linecache.getlines(file))
        if not source or ONE_LINE_LOOP.search(source):
            return self._watch_instructions
        return self._line_tracer

    def _watch_instructions(self, frame: FrameType) -> Any:
        frame.f_trace = self._on_instruction
        frame.f_trace_opcodes = not frame.f_code.co_name.startswith("<")  # a lambda has no while
        return self._on_instruction

    def _skip_import(self, frame: FrameType) -> Any:
        """Don't count an import, or a verdict would depend on what was imported before."""
        if self._granted == UNLIMITED or frame.f_code.co_name != "_find_and_load":
            return None
        paused = self._left, self._granted
        self._left = self._granted = UNLIMITED

        def resume(frame: FrameType, event: str, _: object) -> Any:
            if event == "return":
                self._left, self._granted = paused
                self.restart_meters()
            return resume

        return resume

    def _on_line(self, frame: FrameType, event: str, _: object) -> None:
        self._left -= 1
        if perf_counter() > self._next_poll:
            self._poll()
        if self._left < 0 and event != "return" and event != "exception":
            self._raise_in(frame)

    def _on_instruction(self, frame: FrameType, event: str, _: object) -> None:
        if event != "opcode" or frame.f_lasti == self._last_instruction:
            self._on_line(frame, event, None)
        else:
            self._last_instruction = frame.f_lasti

    def _mind_the_depth(self, frame: FrameType) -> None:
        """Stop runaway library code, and stop recursion while the tracer still has stack room."""
        if self._left < -LIBRARY_GRACE:
            self._granted -= self._left + 1
            self._left = -1
            self._raise_in(frame)
        try:
            sys._getframe(sys.getrecursionlimit() - 80)
        except ValueError:
            return
        self.halt(RecursionError("maximum recursion depth exceeded"))

    def _poll(self) -> None:
        """Check memory and time. Memory takes a while to fill, so polling is enough."""
        if self._granted != UNLIMITED:
            memory, now = _memory_in_use(), processor_time()
            self._first_memory = min(self._first_memory or memory, memory)
            self._first_time = self._first_time or now
            self.growth = max(self.growth, memory - self._first_memory)
            if memory - self._first_memory > self.limits.memory:
                self.halt(Stopped(Overrun.MEMORY))
            elif now - self._first_time > self.limits.seconds:
                self.halt(Stopped(Overrun.ENDLESS))
        self._next_poll = perf_counter() + SECONDS_BETWEEN_POLLS

    def _raise_in(self, frame: FrameType) -> None:
        if self._halt is None:
            had_its_share = self._granted > self.limits.steps // 2
            self._halt = Stopped(Overrun.ENDLESS if had_its_share else Overrun.TOO_SLOW)
        frame.f_trace = _Revival(frame, self.on_call)
        raise self._halt


def _no_loop_is_on_one_line() -> bool:
    """Search all the learner's cells, since they share one module and therefore one tracer."""
    files = [file for file in list(linecache.cache) if not is_library(file)]
    return not any(ONE_LINE_LOOP.search("".join(linecache.getlines(file))) for file in files)


@contextmanager
def uncounted() -> Iterator[None]:
    """Stop counting during long work of our own that a learner's code has asked for."""
    tracer = sys.gettrace()
    sys.settrace(None)
    try:
        yield
    finally:
        if isinstance(budget := getattr(tracer, "__self__", None), Budget):
            budget.restart_meters()
        sys.settrace(tracer)


def interrupt(*_: object) -> None:
    """Handle Ctrl-C in such a way that a learner's bare `except:` can't swallow it."""
    budget = getattr(sys.gettrace(), "__self__", None)
    if not isinstance(budget, Budget) or budget._granted == UNLIMITED:
        raise KeyboardInterrupt
    budget._halt = None
    budget.halt(KeyboardInterrupt())


class _Revival:
    """Turns tracing back on after our trace function raises, so `except:` can't escape the budget.

    When a trace function raises, Python stops tracing and drops the frame's tracer. We make this
    object that tracer, so its `__del__` runs at just that moment.
    """

    def __init__(self, frame: FrameType, on_call: Any) -> None:
        self._frame, self._on_call, self._on_line = frame, on_call, frame.f_trace

    def __call__(self, *_: object) -> None:
        pass

    def __del__(self) -> None:
        sys.settrace(self._on_call)
        self._frame.f_trace = self._on_line


@cache
def _process(pid: int) -> Any:
    try:
        import psutil  # slow to load, and most checks are over before the first poll
    except ImportError:
        return None
    return psutil.Process(pid)


def _memory_in_use() -> int:
    if process := _process(os.getpid()):
        return int(process.memory_info().rss)
    return sys.getallocatedblocks() * 64  # a rough estimate for Pyodide, which has no psutil
