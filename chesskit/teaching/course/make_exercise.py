"""ck.exercise(): the one way in which an exercise is made."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from chesskit.teaching.checker.judge.exercise import Exercise
from chesskit.teaching.checker.judge.key import ASPECTS
from chesskit.teaching.checker.judge.records import Case
from chesskit.teaching.checker.run.runner import Function, accepts
from chesskit.teaching.checker.run.values import as_arguments
from chesskit.teaching.checker.subject import subject
from chesskit.wording import InputError, plural, quote, unknown

Cases = Iterable[Any] | Callable[[], Iterable[Any]]


def exercise(
    name: str,
    solution: Function | None = None,
    cases: Cases = (),
    *,
    hints: Sequence[str] = (),
    mistakes: Mapping[str, Function] | None = None,
    typed: Iterable[Sequence[str] | str] | None = None,
    any_order: bool = False,
    hidden: Iterable[Any] = (),
    compare: Sequence[str] = (),
    call: Function | None = None,
    show_call: Callable[..., str] | None = None,
    setting: Callable[..., str] | None = None,
    judge: Function | None = None,
    explain: Function | None = None,
    picture: Function | None = None,
    move: Function | None = None,
) -> Exercise:
    """Make an exercise, for a course's checks or to pass to check(), hint() and solution().

    `cases` are tuples of arguments, the simplest first, and `typed` holds for each case the lines
    that input() gives. An answer must return, print and do to its arguments what `solution` does.
    `any_order` accepts a returned list in any order. `mistakes` maps a sentence to a wrong
    solution: a learner whose answers all equal that solution's is shown the sentence.
    `hidden` cases count too, but are not handed out or shown.
    The other arguments are the hooks that the manual describes.
    """
    aspects = _several(compare or ["value"] * bool(move))
    for aspect in set(aspects) - set(ASPECTS):
        raise unknown(aspect, "thing to compare", ASPECTS)
    hidden, scripts = list(hidden), None if typed is None else list(map(_lines, typed))
    read = partial(_cases, name, None if call else solution)
    make_cases = partial(read, cases, scripts, len(hidden))
    last_scripts = scripts and ([[]] * len(hidden) + scripts)[-len(hidden) :]
    kind: Callable[..., Exercise] = (
        partial(subject().move_exercise, move=move) if move else Exercise
    )
    if isinstance(judge, type):  # an Exercise subclass, which does its own judging
        kind, judge = judge, None
    return kind(
        name=name,
        make_cases=make_cases if callable(cases) else make_cases().copy,
        hidden_cases=read(hidden, last_scripts, 0) if hidden else (),
        given_solution=solution,
        hints=_several(hints),
        mistakes=mistakes or {},
        any_order=any_order,
        compare=tuple(aspect for aspect in ASPECTS if aspect in aspects),
        call=call,
        show_call=show_call,
        setting=setting,
        judge=judge,
        explain=explain,
        picture=picture,
    )


def _several(texts: Sequence[str]) -> Sequence[str]:
    return [texts] if isinstance(texts, str) else texts


def _cases(
    name: str, solution: object, cases: Cases, scripts: list[list[str]] | None, further: int
) -> list[Case]:
    given = cases() if callable(cases) else cases
    calls = list(map(as_arguments, given))
    if not calls:
        raise InputError(f"{name} has no cases, so anything would pass; give at least one.")
    for call in () if solution is None else {len(call): call for call in calls}.values():
        if not callable(solution) or not accepts(solution, len(call)):
            raise InputError(
                f"The solution of {name} can't be called with {quote(call)}; "
                "give a function, and cases that are tuples of its arguments."
            )
    if scripts is None:
        return list(map(Case, calls))
    if len(scripts) != (count := len(calls) + further):
        raise InputError(
            f"{name} has {plural(count, 'case')}, but typed= has {len(scripts)}; "
            "give one list of lines for each case, and then for each hidden one."
        )
    return list(map(Case, calls, scripts))


def _lines(typed: object) -> list[str]:
    if isinstance(typed, list | tuple):
        return [str(line) for line in typed]
    return str(typed).splitlines() or [""]
