"""Calling a learner's code: under the guard, within a budget, with its console captured."""

import inspect
import sys
import traceback
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from typing import Any, Self

from chesskit.teaching.checker.run.budget import Budget, Limits
from chesskit.teaching.checker.run.console import Console, attached, cover
from chesskit.teaching.isolation.scratch import guarded

Function = Callable[..., Any]
# Python 3.11 slows all code while it traces; later ones are slow to switch tracing on and off.
TRACE_ONLY_IN_CALLS = sys.version_info < (3, 12)


class Runner:
    """Calls a learner's functions. Use it in a `with` block, for any number of calls."""

    def __init__(self, limits: Limits | None = None) -> None:
        self.budget = Budget(limits or Limits(), lambda frame: cover(frame.f_globals))
        self.console = Console(self.budget.halt)  # holds the latest call's input and output
        self._on_call = self.budget.on_call

    def __enter__(self) -> Self:
        self._exits = ExitStack()
        self.guard = self._exits.enter_context(guarded())
        self._exits.enter_context(attached(self.console))
        self._outer_tracer = sys.gettrace()
        return self

    def __exit__(self, *_: object) -> None:
        sys.settrace(self._outer_tracer)
        self.guard.end_cases()
        self._exits.close()

    def call(
        self, function: Function, arguments: Iterable[Any] = (), typed: Iterable[str] = ()
    ) -> tuple[Any, BaseException | None]:
        """Give (value, None), or (None, error). Only a KeyboardInterrupt is raised."""
        console, budget = self.console, self.budget
        if typed or console.has_printed or console.prompts:
            console.clear(typed)
        budget.begin_call()
        if sys.gettrace() is not self._on_call:
            sys.settrace(self._on_call)
        try:
            value, error = function(*arguments), None
        except KeyboardInterrupt:
            budget.end_call()
            raise
        except BaseException as raised:
            value, error = None, raised
        finally:
            if TRACE_ONLY_IN_CALLS:
                sys.settrace(None)
        if halt := budget.end_call():
            if isinstance(halt, KeyboardInterrupt):
                raise halt
            traceback.clear_frames(halt.__traceback__)  # free any huge list in the frames
            return None, halt
        return value, error

    def rest(self) -> None:
        """Stop tracing until the next call, so that long work of our own runs at full speed."""
        sys.settrace(None)


def accepts(function: Function, count: int) -> bool:
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        return False
    except ValueError:  # some built-in functions don't say what they take
        return True
    return True
