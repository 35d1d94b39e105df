"""What wrong answers show by themselves, whatever the exercise. Nothing here guesses at a cause."""

from collections import defaultdict
from collections.abc import Sequence
from copy import deepcopy
from itertools import takewhile, zip_longest
from numbers import Real
from operator import attrgetter
from typing import Any

from chesskit.teaching.checker.judge.compare import (
    DictItems,
    SetItems,
    comparable,
    difference,
    in_any_order,
    is_cut,
    kind_of,
    same,
    show,
)
from chesskit.teaching.checker.judge.exercise import Exercise
from chesskit.teaching.checker.judge.judgement import try_every_case
from chesskit.teaching.checker.judge.records import (
    WORKED_OUT,
    Arguments,
    Effects,
    Finding,
    Mistake,
    Trial,
)
from chesskit.teaching.checker.run.runner import Function, Runner
from chesskit.wording import plural

# These symptoms say that something is wrong, but not what would be right.
VAGUE = "same_answer", "off_by_constant", "one_item", "stray_item", "missing_item"
TYPE_NAMES: dict[type, str] = {
    str: "text",
    tuple: "a tuple: several values with commas between them",
}


def find_fault(exercise: Exercise, trials: list[Trial]) -> Finding:
    """Find the most important fault in the answers, and the simplest case that shows it."""
    if all(trial.passed or trial.case.raises for trial in trials):
        trial = next(trial for trial in trials if not trial.passed)
        sentence = (
            f"For this call there is no value to give. The function must reach raise "
            f"{trial.case.raises}(...), and must not return or catch that error itself."
        )
        return Finding(trial, example_of(exercise, trial), Mistake("does_not_raise", sentence))
    every, trials = trials, [trial for trial in trials if not trial.case.raises]
    wrong = [trial for trial in trials if not trial.passed]
    if misformed := _wrong_form(exercise, trials, wrong):
        trial, mistake = misformed
        if exercise.judge:  # such an exercise can explain an answer of any type
            mistake = _with_own_words(exercise, trial, mistake)
        finding = Finding(trial, example_of(exercise, trial), mistake)
    elif own := exercise.find_fault(every):
        finding = own
    else:
        trial, mistake = commonest_symptom(exercise, trials, wrong)
        pictures = exercise.pictures_of(trial, trials)
        finding = Finding(trial, example_of(exercise, trial), mistake, pictures)
    known = _known_mistake(exercise, every)
    return finding._replace(mistake=known, behavior="", aside="") if known else finding


def finding_on(
    exercise: Exercise, trials: Sequence[Trial], trial: Trial, first: Finding
) -> Finding:
    """Make a Finding for another failing case. The first one's mistake may not fit, so omit it."""
    own = exercise.find_fault([trial]) if trial.expected is ... and not trial.case.raises else None
    pictures = exercise.pictures_of(trial, trials)
    return own or Finding(
        trial, example_of(exercise, trial), None, pictures, first.behavior, first.aside
    )


def _known_mistake(exercise: Exercise, trials: list[Trial]) -> Mistake | None:
    """Name one of the exercise's known mistakes, if it gives all the same answers."""
    for number, (sentence, wrong) in enumerate(exercise.mistakes.items(), start=1):
        if _answers_alike(exercise, wrong, trials):
            return Mistake(f"own_{number}", sentence)
    return None


def _answers_alike(exercise: Exercise, wrong: Function | Arguments, trials: list[Trial]) -> bool:
    if not callable(wrong):
        return same(wrong, tuple(trial.actual for trial in trials))
    with Runner(exercise.key.limits) as runner:
        # Try the failing cases first, since they rule out a different mistake soonest.
        for trial in sorted(trials, key=attrgetter("passed")):
            theirs = exercise.attempt(runner, wrong, trial.case)
            if theirs.error or not same(theirs.actual, trial.actual):
                return False
    return True


def answers_of(exercise: Exercise, function: Function) -> tuple[Any, ...]:
    """Give the function's answer to each case. An error becomes `...`, which no answer equals."""
    return tuple(... if t.error else t.actual for t in try_every_case(exercise, function))


def _with_own_words(exercise: Exercise, trial: Trial, general: Mistake | None) -> Mistake | None:
    said = exercise.explain(trial) if exercise.explain else None
    if not said:
        return general
    own = Mistake("own_0", said) if isinstance(said, str) else Mistake(*said)
    if general and own.id == WORKED_OUT:
        more = f" {own.sentence}" if general.id in VAGUE else ""
        return general._replace(sentence=general.sentence + more)
    return own


def commonest_symptom(
    exercise: Exercise, trials: list[Trial], wrong: list[Trial]
) -> tuple[Trial, Mistake | None]:
    if pattern := _pattern(trials, wrong):
        own = _with_own_words(exercise, wrong[0], None) if pattern.id in VAGUE else None
        sentence = f"{pattern.sentence} {own.sentence}" if own else pattern.sentence
        return wrong[0], pattern._replace(sentence=sentence)
    groups: dict[str | None, list[tuple[Trial, Mistake | None]]] = defaultdict(list)
    for trial in wrong:
        is_a_collection = exercise.any_order or type(trial.expected) is SetItems
        odd_item = _odd_item(*trial.values) if is_a_collection else None
        mistake = _with_own_words(exercise, trial, _symptom(*trial.values) or odd_item)
        groups[mistake.id if mistake else None].append((trial, mistake))
    return max(groups.values(), key=len)[0]


def example_of(exercise: Exercise, trial: Trial) -> list[str]:
    return [_contrast(exercise, trial), *exercise.setting_of(trial.case)]


def _contrast(exercise: Exercise, trial: Trial) -> str:
    call = exercise.call_of(trial.case)
    if raises := trial.case.raises:
        return f"{call} should raise {raises}, but yours gave {trial.shown}."
    right, given = trial.values
    if isinstance(trial.expected, Effects) and same(right, given):
        if same(trial.expected.arguments, trial.actual.arguments):
            return _contrast_printed(call, trial.expected.printed or (), trial.actual.printed)
        return _contrast_arguments(exercise, call, trial)
    should = exercise.right_answer(trial.case)
    too_long = is_cut(should) or is_cut(trial.shown)
    if too_long and not exercise.judge and isinstance(right, tuple) and isinstance(given, tuple):
        return f"{call} should give {difference(right, given)}"
    if exercise.judge and exercise.key.compares == ("value",) and right not in (None, True, False):
        should = f"an answer such as {should}"
    return f"{call} should give {should}, but yours gave {trial.shown}."


def _contrast_printed(call: str, right: tuple[str, ...], given: tuple[str, ...]) -> str:
    pairs = enumerate(zip_longest(right, given), start=1)
    number, (ours, theirs) = next(pair for pair in pairs if pair[1][0] != pair[1][1])
    if ours is None:
        lines = plural(len(right), "line")
        return f"{call} should print {lines}, but yours went on with {show(theirs)}."
    where = f" as line {number}" if max(len(right), len(given)) > 1 else ""
    printed = "nothing" if theirs is None else show(theirs)
    count = f" Yours prints {len(given):,} lines, not {len(right)}." * (len(given) > len(right) > 0)
    return f"{call} should print {show(ours)}{where}, but yours printed {printed}.{count}"


def _contrast_arguments(exercise: Exercise, call: str, trial: Trial) -> str:
    names = exercise.parameters
    given_to_it = deepcopy(trial.arguments)
    states = zip(given_to_it, trial.expected.arguments, trial.actual.arguments, strict=True)
    for index, (before, right, given) in enumerate(states):
        name = names[index] if index < len(names) else f"argument {index + 1}"
        if same(right, given):
            continue
        should, left = show(_like(before, right)), show(_like(before, given))
        if same(comparable(before), right):
            return f"{call} should leave {name} as it is, but yours changed it."
        if same(comparable(before), given):
            into = "" if is_cut(should) else f" to {should}"
            return f"{call} should change {name}{into}, but yours left it as it was."
        if is_cut(should) or is_cut(left):
            return f"After {call}, {name} is not as it should be."
        return f"After {call}, {name} should be {should}, but yours left it as {left}."
    return call


def _like(original: Any, frozen: Any) -> Any:
    """Turn a comparable value back into the kinds of collection that `original` has."""
    if not isinstance(frozen, tuple):
        return frozen
    if isinstance(original, dict) and type(frozen) is DictItems:
        model = next(iter(original.values()), None)
        return {key: _like(model, value) for key, value in frozen}
    if isinstance(original, list):
        return [_like(next(iter(original), None), item) for item in frozen]
    return set(frozen) if type(frozen) is SetItems else frozen


def _wrong_form(
    exercise: Exercise, trials: list[Trial], wrong: list[Trial]
) -> tuple[Trial, Mistake | None] | None:
    """Find the first answer that is None or of the wrong type, as that hides other mistakes."""
    if "value" not in exercise.key.compares or wrong[0].expected is ...:
        return None
    none_is_an_answer = any(trial.values[0] is None for trial in trials)
    always_none = all(trial.values[1] is None for trial in trials)
    for trial in wrong:
        right, given = trial.values
        if given is None and right is not None and (always_none or not none_is_an_answer):
            when = "every time" if always_none else "for this call"
            return trial, Mistake("no_return", f"Your function gives None {when}.")
        if given is not None and (mistake := _wrong_type(right, given, trial.value_type)):
            return trial, mistake
    return None


def _wrong_type(right: Any, given: Any, value_type: type) -> Mistake | None:
    wanted, found = kind_of(right), kind_of(given)
    if wanted in (None, found) or (isinstance(right, Real) and isinstance(given, Real)):
        return None
    if "__call__" in dir(value_type):
        sentence = "You return a function without calling it. Add parentheses and its arguments."
        return Mistake("not_called", sentence)
    yours = TYPE_NAMES.get(value_type, f"of type {value_type.__name__}")
    sentence = f"For this call the answer must be {wanted}, and yours is {yours}."
    quotes = " Leave the quotes off." if given in ("True", "False") else ""
    return Mistake("wrong_type", sentence + quotes)


def _pattern(trials: list[Trial], wrong: list[Trial]) -> Mistake | None:
    """Find a pattern across all the answers, such as always the same or always the opposite."""
    if len(trials) < 2 or isinstance(trials[0].expected, Effects):
        return None
    if all(trial.actual == trials[0].actual for trial in trials):
        if any(trial.expected != trials[0].expected for trial in trials):
            return Mistake("same_answer", "Your function gives that same answer for every case.")
    elif all(type(t.expected) is type(t.actual) is bool for t in trials):
        if len(wrong) == len(trials):
            return Mistake("opposite", "Every answer is the opposite of the right one.")
    elif all(type(t.expected) is type(t.actual) is int for t in trials):
        return _number_pattern([(trial.expected, trial.actual) for trial in trials])
    elif all(isinstance(t.actual, tuple) and len(t.actual) <= 1 for t in trials):
        lengths = [len(trial.expected) for trial in trials if isinstance(trial.expected, tuple)]
        if max(lengths, default=0) > 1:
            return Mistake("one_item", "None of your answers holds more than one item.")
    return None


def _number_pattern(pairs: list[tuple[int, int]]) -> Mistake | None:
    if all(given == -right for right, given in pairs):
        return Mistake("sign_reversed", "Every answer has the right size, but the opposite sign.")
    if all(given == abs(right) for right, given in pairs):
        return Mistake("sign_lost", "The sizes are right, but your answer is never negative.")
    if all(abs(given) == right for right, given in pairs):
        return Mistake("negative", "The sizes are right, but the answer should never be negative.")
    if len(errors := {given - right for right, given in pairs}) == 1:
        [error] = errors
        size = "large" if error > 0 else "small"
        return Mistake("off_by_constant", f"Every answer is {abs(error):,} too {size}.")
    return None


def _odd_item(right: Any, given: Any) -> Mistake | None:
    if isinstance(right, tuple) and isinstance(given, tuple):
        for item in (item for item in given if item not in right):
            if right and _depth(item) > _depth(right[0]) > 0:
                return Mistake("nested_list", "One item of your answer is itself a whole list.")
            return Mistake("stray_item", f"{show(item)} does not belong in the answer.")
        for item in (item for item in right if item not in given):
            return Mistake("missing_item", f"{show(item)} is missing from your answer.")
    return None


def _depth(value: Any) -> int:
    return 1 + max(map(_depth, value), default=0) if isinstance(value, tuple) else 0


def _symptom(right: Any, given: Any) -> Mistake | None:
    """Name a difference that is easy to overlook, such as capitals, spaces or order."""
    if isinstance(right, str) and isinstance(given, str) and right != given:
        if right.lower() == given.lower():
            return Mistake("letter_case", f"{show(given)} and {show(right)} differ in capitals.")
        if "".join(right.split()) == "".join(given.split()):
            return Mistake("spaces", f"{show(given)} and {show(right)} differ in their spaces.")
        pairs = takewhile(lambda pair: pair[0] == pair[1], zip(right, given, strict=False))
        if len(alike := "".join(letter for letter, _ in pairs)) > 8:
            return Mistake("text_differs", f"The two texts are the same up to {show(alike)}.")
    if type(right) is int and isinstance(given, str) and given.strip() == str(right):
        return Mistake("number_as_text", f"{show(given)} is text, and not the number {right}.")
    if not isinstance(right, tuple) or not isinstance(given, tuple) or right == given:
        return None
    if in_any_order(right) == in_any_order(given):
        return Mistake("order", "The right items are there, but in the wrong order.")
    if set(right) == set(given) and len(set(right)) == len(right):
        twice = next(item for item in given if given.count(item) > 1)
        return Mistake("repeats", f"The right items are there, but {show(twice)} is repeated.")
    if len(right) == len(given):
        found = (_symptom(ours, theirs) for ours, theirs in zip(right, given, strict=True))
        return next((m for m in found if m and m.id not in ("order", "repeats")), None)
    return None
