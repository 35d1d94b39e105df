"""Running a learner's code, and putting into words whatever goes wrong on the way."""

import dis
import inspect
import linecache
import sys
import sysconfig
import traceback
from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from types import CodeType
from typing import Any, NamedTuple

from chesskit.exercises.console import Console, NoMoreInput
from chesskit.exercises.watchdog import Stopped, Watchdog, is_ours
from chesskit.rules.errors import plural, quote, shorten

Function = Callable[..., Any]
# What to suggest after each kind of error. The key None stands for a missing return.
Advice = Mapping[type[BaseException] | None, str]

NOT_ATTEMPTED = "Not attempted yet. Write your code in the function, run its cell, and check again."
EMPTY_BODY = {"NOP", "LOAD_CONST", "RETURN_VALUE", "RETURN_CONST"}
LIBRARIES = tuple(sysconfig.get_path(name) for name in ("stdlib", "purelib"))
ADVICE: Advice = {
    Stopped: "Does every pass bring the loop closer to its end?",
    NameError: "Check the spelling, and that you ran the cell that defines that name.",
    UnboundLocalError: "On this path the variable is used before anything is assigned to it.",
    IndexError: "Check that an index is in range before you use it.",
    KeyError: "Check that a key is in the dict before you look it up.",
    ZeroDivisionError: "Think about the moves for which the divisor is 0.",
    RecursionError: "The function keeps calling itself and never gets to an answer.",
}


class Run(NamedTuple):
    answers: list[Any]
    trouble: str | None  # what went wrong in the call after the last answer
    console: Console


def run(
    function: Function,
    calls: Iterable[tuple[Any, ...]],
    invoke: Function | None = None,
    console: Console | None = None,
    advice: Advice | None = None,
) -> Run:
    """Call `function(*arguments)`, or `invoke(function, *arguments)`, until one goes wrong."""
    console = console or Console()
    watchdog = Watchdog()
    answers = []

    def work() -> None:
        for arguments in calls:
            watchdog.next_call()
            answers.append(invoke(function, *arguments) if invoke else function(*arguments))

    main = vars(sys.modules["__main__"])
    try:
        with console.attached(getattr(function, "__globals__", main)):
            watchdog.run(work)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        return Run(
            answers, _explain(error, watchdog, console, {**ADVICE, **(advice or {})}), console
        )
    return Run(answers, None, console)


def on_copies(function: Function, *arguments: Any) -> Any:
    """A function that changes its arguments must not spoil the cases for the next one."""
    return function(*deepcopy(arguments))


def unusable(function: object, parameters: str) -> str | None:
    """Why this can't be called with these parameters at all, if it can't."""
    if function is None or function is ...:
        return NOT_ATTEMPTED
    if not callable(function):
        return (
            f"You passed {quote(function)}, not a function. "
            "Write the function's name alone, with no parentheses after it."
        )
    wanted = parameters.split(", ") if parameters else []
    if not accepts(function, len(wanted)):
        if inspect.isclass(function):
            return (
                f"Your class needs def __init__(self, {parameters}), "
                "with two underscores on each side of init."
            )
        taken = len(inspect.signature(function).parameters)
        return (
            f"Your function takes {plural(taken, 'argument')}, but it is called with "
            f"{len(wanted)}. Its parameters should be ({parameters})."
        )
    return NOT_ATTEMPTED if _is_empty(function) else None


def accepts(function: Function, count: int) -> bool:
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        return False
    except ValueError:  # some built-in functions don't say what they take
        return True
    return True


def missing_return(console: Console) -> str:
    """For a function that gave None for every call."""
    if any(console.pages):
        return (
            "Your function prints, but returns nothing. print only shows a value to a person; "
            "return hands it to the code that called."
        )
    return "Your function returns nothing (None) every time. Did you forget return?"


def _is_empty(function: Function) -> bool:
    if not inspect.isfunction(function):
        return False
    steps = [step for step in dis.get_instructions(function) if step.opname != "RESUME"]
    return all(step.opname in EMPTY_BODY and step.argval is None for step in steps)


def _only_raises(code: CodeType) -> bool:
    names = {step.opname for step in dis.get_instructions(code)}
    return names <= {
        "RESUME",
        "NOP",
        "LOAD_GLOBAL",
        "LOAD_CONST",
        "PRECALL",
        "CALL",
        "RAISE_VARARGS",
    }


def _explain(error: BaseException, watchdog: Watchdog, console: Console, advice: Advice) -> str:
    line = _learner_line(error)
    if isinstance(error, NoMoreInput) or console.asked > len(console.answers):
        if console.answers:
            return f"Your program asked for more input when the dialogue should have ended.{line}"
        return f"Your function calls input(), but all it needs is in its parameters.{line}"
    if watchdog.endless:
        stopped = "Your code did not finish and was stopped: it looks like an endless loop."
        return f"{stopped} {advice[Stopped]}{line}"
    if watchdog.slow:
        return "Your code is too slow for all the cases, and was stopped. Is it repeating work?"
    if isinstance(error, NotImplementedError):
        frames = [
            frame for frame, _ in traceback.walk_tb(error.__traceback__) if not is_ours(frame)
        ]
        if len(frames) <= 1 and all(_only_raises(frame.f_code) for frame in frames):
            return NOT_ATTEMPTED
        return f"Your code reaches a raise line that is still to be replaced or deleted.{line}"
    if isinstance(error, SystemExit):
        return f"Your code calls exit(), which shuts all of Python down. Use return instead.{line}"
    message = shorten(str(error), 200).rstrip(".")
    cure = advice.get(type(error), "")
    return f"Your code raised {type(error).__name__}: {message}. {cure}".rstrip() + line


def _learner_line(error: BaseException) -> str:
    """The innermost line that is the learner's own, and not a library's."""
    for frame, number in reversed(list(traceback.walk_tb(error.__traceback__))):
        file = frame.f_code.co_filename
        if not is_ours(frame) and not file.startswith((*LIBRARIES, "<frozen")):
            source = shorten(linecache.getline(file, number or 0).strip(), 120)
            return f"\nIt was in {frame.f_code.co_name}, at line {number}: {source}".rstrip(": ")
    return ""
