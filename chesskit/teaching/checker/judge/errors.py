"""Putting into words why a call gave no answer."""

import builtins
import linecache
import os
import re
import traceback
from collections.abc import Sequence, Set
from difflib import get_close_matches
from typing import NamedTuple

from chesskit.teaching.checker.judge.records import Mistake
from chesskit.teaching.checker.run.budget import Overrun, Stopped
from chesskit.teaching.checker.run.console import NoMoreInput
from chesskit.teaching.checker.run.source import is_library, place_of
from chesskit.teaching.checker.run.values import ADDRESS
from chesskit.teaching.isolation.guard import Refused
from chesskit.wording import shorten

OVERRUNS = {
    Overrun.ENDLESS: Mistake(
        "endless_loop",
        "Your code did not finish and was stopped: it looks like an endless loop. "
        "Does every iteration bring the loop closer to its end?",
    ),
    Overrun.MEMORY: Mistake(
        "endless_growth",
        "Your code kept taking more memory and was stopped. "
        "Does something grow in a loop that never ends?",
    ),
    Overrun.TOO_SLOW: Mistake(
        "too_slow",
        "Your code takes too many steps to get through all the cases, and was stopped. "
        "Is it repeating work?",
    ),
}
# A sentence here must be true whenever its type of error is raised.
MEANINGS: dict[type[BaseException], str] = {
    UnboundLocalError: "On this path the variable is used before anything is assigned to it.",
    KeyError: "That is a key which the code looked up, and which is not there.",
    ZeroDivisionError: "For this call the divisor is 0.",
    RecursionError: "The function keeps calling itself and never gets to an answer.",
}
# A sentence here must be true whenever the error's message contains its key.
PHRASES = {
    "index out of range": "There is no item at that index. The first item is at index 0.",
    "pop from empty": "No item is left to take out. Does the code add all that it should?",
    "NoneType": "NoneType means that a value is None, which can't be used like that.",
    "literal for int()": "int can only read text that is a whole number.",
    "object is not callable": "Parentheses call a function, and here they follow a plain value.",
    "'method'": "A method does its work only with parentheses after its name.",
    "'int' object is not iterable": "A number has no items. To count up to it, use range.",
    "required positional": "Each parameter needs an argument of its own, and a pair is only one.",
    "unhashable type": "A list can't be one item of a set, or a dict's key. A pair can.",
    "values to unpack": "There must be exactly as many items as there are names to take them.",
}


class Surroundings(NamedTuple):
    """What an exercise knows that helps to explain a NameError in an answer."""

    texts: Set[str] = frozenset()  # the strings among the arguments of its cases
    solution: str = ""
    other_exercises: Set[str] = frozenset()


def explain_error(
    error: BaseException, typed: Sequence[str] = (), around: Surroundings | None = None
) -> Mistake:
    if isinstance(error, Stopped):
        return OVERRUNS[error.cause]
    if isinstance(error, NoMoreInput):
        if typed:
            return Mistake("asks_too_often", "Your code asked for more input than there is.")
        sentence = "Your function calls input(), but all it needs is in its parameters."
        return Mistake("calls_input", sentence)
    if isinstance(error, Refused):
        return Mistake("refused", explain_refusal(error))
    if isinstance(error, NotImplementedError):
        sentence = (
            "Your code reaches the line raise NotImplementedError(), which ends it. "
            "That line only holds the place: delete it, and keep your own code."
        )
        return Mistake("placeholder_left", sentence)
    if isinstance(error, SystemExit):
        sentence = "Your code calls exit(), which shuts all of Python down. Use return instead."
        return Mistake("calls_exit", sentence)
    name, raised = type(error).__name__, explain_raise(error)
    if type(error) is NameError and (found := _meant_name(error, around or Surroundings())):
        return Mistake(found.id, f"{raised} {found.sentence}")
    meanings = [_meant_attribute(error), _lacks_self(error), MEANINGS.get(type(error))]
    meanings += [PHRASES[words] for words in PHRASES if words in _message(error)]
    # An exercise's own hook may have added a note.
    meaning = next(filter(None, [*getattr(error, "__notes__", ()), *meanings]), "")
    return Mistake(re.sub("(?<=[a-z])(?=[A-Z])", "_", name).lower(), f"{raised} {meaning}".strip())


def explain_refusal(error: Refused) -> str:
    place = place_of(error)
    who = f"Line {place.line} of your code" if place else "Your code"
    cure = (
        "While it is being checked, code works in a copy of your folder. Keep the file in that "
        f'folder, and name it without the folders above it: "{os.path.basename(error.path)}".'
        if error.path
        else "Code may not do that while it is being checked. Take that step out of your answer."
    )
    return f"{who} tried to {shorten(error.attempt, 200)}, and was stopped. {cure}"


def explain_place(error: BaseException) -> str:
    """A sentence that names the learner's line, with a space before it. Empty if there is none."""
    place = place_of(error)
    return f" It was in {place.function}, at line {place.line}: {place.text}" if place else ""


def explain_raise(error: BaseException) -> str:
    if isinstance(error, Refused):
        return explain_refusal(error)
    # If no line of the learner's is in the traceback, the error came from our using their result.
    start = "Your code raised" if place_of(error) else "Using what your code gave raised"
    return f"{start} {type(error).__name__}: {_message(error)}".rstrip(".:? ") + "."


def _message(error: BaseException) -> str:
    try:
        return shorten(ADDRESS.sub("", str(error)), 200)
    except Exception:  # a learner's own exception may be unfinished
        return ""


def _meant_name(error: NameError, around: Surroundings) -> Mistake | None:
    *_, (frame, line) = traceback.walk_tb(error.__traceback__)
    if not error.name or is_library(frame.f_code.co_filename):
        return None
    name, variables = error.name, frame.f_locals
    known = [*frame.f_code.co_varnames, *frame.f_globals, *vars(builtins)]
    texts = {value for value in variables.values() if isinstance(value, str)} | {*around.texts}
    is_called = f"{name}(" in linecache.getline(frame.f_code.co_filename, line)
    if is_called and name in around.other_exercises:
        sentence = (
            "Each notebook knows only the functions whose cells have run in it. "
            f'If you wrote it in an earlier lesson, fetch it with {name} = ck.mine("{name}").'
        )
        return Mistake("not_fetched", sentence)
    if not is_called and (f'"{name}"' in around.solution or name in texts):
        sentence = f'Without quotes, {name} is the name of a variable. Text needs them: "{name}".'
        return Mistake("missing_quotes", sentence)
    if meant := next((word for word in known if word != name and word.lower() == name.lower()), ""):
        return Mistake("capitals", f"Capitals matter in a name: Python knows {meant}, not {name}.")
    if hasattr(variables.get("self"), name):
        return Mistake("missing_self", f"What is stored on the object is written self.{name}.")
    return Mistake("name_error", "No variable of that name exists where this line runs.")


def _meant_attribute(error: BaseException) -> str:
    if isinstance(error, AttributeError) and error.name and error.obj is not None:
        others = [word for word in dir(error.obj) if word != error.name and word[:1] != "_"]
        if similar := get_close_matches(error.name, others, n=1, cutoff=0.8):
            return f"The nearest name is {similar[0]}."
    return ""


def _lacks_self(error: BaseException) -> str:
    counts = re.match(r"\w+\.\w+\(\) takes (\d+) positional arguments? but (\d+)", _message(error))
    if counts and int(counts[2]) == int(counts[1]) + 1:
        return "A method is also given its object, as a first parameter named self."
    return ""
