"""Every exercise of the course, by name. Learners' notebooks depend on these names."""

from chesskit.exercises.catalogue import (
    blockers,
    bug_hunt,
    captures,
    first_rules,
    invention,
    knight,
    pawn,
    piece_file,
    real_chess,
    search,
    simple_chess,
)
from chesskit.exercises.exercise import Exercise

_TOPICS: list[list[Exercise]] = [
    first_rules.EXERCISES,
    knight.EXERCISES,
    pawn.EXERCISES,
    piece_file.EXERCISES,
    blockers.EXERCISES,
    captures.EXERCISES,
    simple_chess.EXERCISES,
    real_chess.EXERCISES,
    invention.EXERCISES,
    search.EXERCISES,
    bug_hunt.EXERCISES,
]
CATALOGUE = {exercise.name.lower(): exercise for topic in _TOPICS for exercise in topic}
