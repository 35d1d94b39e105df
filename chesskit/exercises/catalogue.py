"""Every exercise of the course, by name. Learners' notebooks depend on these names."""

import pkgutil
from dataclasses import replace
from functools import partial
from importlib import import_module

from chesskit import exercises
from chesskit.checking.exercise import Exercise
from chesskit.checking.own import OwnExercise
from chesskit.exercises.notebooks import solution_source
from chesskit.rules.errors import InputError, nearest, quote

# In the order of the course, under each name in small letters.
CATALOGUE: dict[str, Exercise] = {}

for module in pkgutil.iter_modules(exercises.__path__):
    if module.name.startswith("lesson_"):
        for entry in import_module(f"{exercises.__name__}.{module.name}").EXERCISES:
            reference = partial(solution_source, entry.name)
            CATALOGUE[entry.name.lower()] = replace(entry, reference=reference, relatives=CATALOGUE)


def find(exercise: object, example: str = 'ck.check("rook", rook)') -> Exercise:
    """The exercise with this name, or the one that an instructor made with ck.exercise."""
    if isinstance(exercise, OwnExercise):
        return exercise._exercise
    if not isinstance(exercise, str):
        name = getattr(exercise, "__name__", "")
        example = example.replace("rook", name) if name.lower() in CATALOGUE else example
        raise InputError(f"Give the exercise's name first, in quotes: {example}")
    if found := CATALOGUE.get(exercise.strip().lower()):
        return found
    match = nearest(exercise, CATALOGUE)
    cure = f"did you mean {match}?" if match else "use the name that the lesson gives."
    raise InputError(f"{quote(exercise)} is not an exercise; {cure}")
