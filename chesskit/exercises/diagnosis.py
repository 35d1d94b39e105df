"""Naming a mistake from the pattern of wrong answers. When unsure, these say nothing."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial
from itertools import groupby, product
from typing import Any, NamedTuple

from chesskit.exercises.answers import comparable
from chesskit.exercises.exercise import Diagnoser, Trial
from chesskit.exercises.running import Function

MOST_MISTAKES = 2  # with more, too many stories would fit


class Suspect(NamedTuple):
    """A wrong solution, and what to tell a learner whose answers are exactly its answers."""

    sentences: tuple[str, ...]
    function: Function


def combine(model: Function, **choices: Mapping[Any, str | None]) -> list[Suspect]:
    """Every way to set the model's keywords. Each setting maps to its sentence, None if right."""
    suspects = []
    for picks in product(*(options.items() for options in choices.values())):
        sentences = tuple(dict.fromkeys(sentence for _, sentence in picks if sentence))
        if len(sentences) <= MOST_MISTAKES:
            settings = {name: value for name, (value, _) in zip(choices, picks, strict=True)}
            suspects.append(Suspect(sentences, partial(model, **settings)))
    return suspects


def identify(
    suspects: Iterable[Suspect], trials: list[Trial], normal: Callable[[Any], Any] = comparable
) -> list[str]:
    """What the simplest suspects that give all of the learner's answers agree on."""
    ordered = sorted(trials, key=lambda trial: trial.actual == trial.expected)
    telling: list[Trial] = []  # a trial that cleared one suspect tends to clear the next

    def fits(suspect: Suspect) -> bool:
        for batch in (telling, ordered):
            for trial in batch:
                try:
                    same = normal(suspect.function(*trial.arguments)) == trial.actual
                except Exception:  # wrong solutions may well crash
                    same = False
                if not same:
                    if batch is ordered:
                        telling.append(trial)
                    return False
        return True

    by_size = sorted((s for s in suspects if s.sentences), key=lambda s: len(s.sentences))
    for _, group in groupby(by_size, key=lambda suspect: len(suspect.sentences)):
        stories: list[tuple[str, ...]] = []
        for suspect in group:
            if suspect.sentences not in stories and fits(suspect):
                stories.append(suspect.sentences)
        if stories:
            return [line for line in stories[0] if all(line in story for story in stories)]
    return []


def by_suspects(
    suspects: Callable[[], Iterable[Suspect]], normal: Callable[[Any], Any] = comparable
) -> Diagnoser:
    lineup = cache(lambda: list(suspects()))
    return lambda trials: identify(lineup(), trials, normal)


def by_lookalikes(
    *mistakes: tuple[Function, str], normal: Callable[[Any], Any] = comparable
) -> Diagnoser:
    """For a handful of wrong solutions, each with its sentence."""
    return by_suspects(lambda: [Suspect((text,), wrong) for wrong, text in mistakes], normal)


def by_symptoms(symptom: Callable[[Trial], str | None]) -> Diagnoser:
    """Speaks only if every failure shows one of at most two known symptoms."""

    def diagnose(trials: list[Trial]) -> list[str]:
        seen = dict.fromkeys(symptom(trial) for trial in trials if trial.actual != trial.expected)
        return [] if None in seen or len(seen) > MOST_MISTAKES else [s for s in seen if s]

    return diagnose
