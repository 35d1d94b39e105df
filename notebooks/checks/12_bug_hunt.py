"""Lesson 12: the learner chooses the cases, and we supply the wrong solutions."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import chesskit as ck

from shared.aliases import Exercise, Function, Mistake, Trial
from shared.insides import open_exercise, show
from shared.moves import COLORS, can_go, square_pairs

_RULES: list[Function] = [partial(can_go, name) for name in ("king", "rook", "bishop", "pawn")]
king, rook, bishop, pawn = _RULES


class Bug(NamedTuple):
    clue: str
    rule: Function


class BugHunt(NamedTuple):
    """The function returns test cases, which the right rule must pass and each bug must fail."""

    piece: str
    most_cases: int
    bugs: Sequence[Bug]

    def exercise(self, name: str, hints: list[str]) -> Exercise:
        praise = f"Your cases catch all {len(self.bugs)} wrong {self.piece}s."
        return open_exercise(name, hints, self._flaw_in, praise, unfinished="bug_got_away")

    def _flaw_in(self, cases: Any) -> Mistake | None:
        example = (4, 2, 4, 3, "white", True) if self.piece == "pawn" else (4, 4, 4, 5, True)
        if not isinstance(cases, tuple):
            return "wrong_type", f"Return a list of cases, such as [{example}]."
        case: Any
        for case in cases:
            if problem := _misformed(case, example):
                return "not_a_case", problem
            if can_go(self.piece, *case[:-1]) != case[-1]:
                return (
                    "wrong_case",
                    f"For your case {case}, a correct {self.piece} gives {not case[-1]}. "
                    "Check its squares, and the answer that it expects.",
                )
        if len(cases) > self.most_cases:
            return (
                "too_many_cases",
                f"You have {len(cases)} cases, and the limit is {self.most_cases}.",
            )
        free = [bug for bug in self.bugs if all(bug.rule(*c[:-1]) == c[-1] for c in cases)]
        caught = f"{len(self.bugs) - len(free)} of the {len(self.bugs)} wrong {self.piece}s"
        if free:
            return "bug_got_away", f"Your cases catch {caught}. One that got away {free[0].clue}."
        return None


def _misformed(case: Any, example: tuple[object, ...]) -> str | None:
    if not isinstance(case, tuple) or [*map(type, case)] != [*map(type, example)]:
        return f"{show(case)} is not a case. A case looks like {example}."
    if {*case[4:-1]} - {*COLORS}:
        return f'The color in {show(case)} must be "white" or "black".'
    if not all(1 <= number <= 8 for number in case[:4]):
        return f"{case} is not a move on the board. Use numbers from 1 to 8, as in {example}."
    return None


class Named(NamedTuple):
    """A rule that has a readable name in a report."""

    name: str
    rule: Function

    def __call__(self, *move: int) -> Any:
        return self.rule(*move)

    def __repr__(self) -> str:
        return self.name

    def __deepcopy__(self, memo: object) -> "Named":
        return self


def _wrong_only_at(move: tuple[int, ...]) -> Named:
    return Named("nearly_a_rook", lambda *tried: rook(*tried) != (tried == move))


def _exposes(trial: Trial) -> bool:
    suspect, trusted = trial.arguments
    return trial.actual in square_pairs() and suspect(*trial.actual) != trusted(*trial.actual)


def _bug_symptom(trial: Trial) -> Mistake:
    if trial.actual is None:
        sentence = f"The two rules differ on {trial.expected}. Try all four numbers from 1 to 8"
        return "bug_missed", f"{sentence}, and notice it whichever rule says yes."
    if trial.expected is None:
        return "no_bug", "These two rules always agree, and then the answer is None."
    if trial.actual in square_pairs():
        sentence = f"Both rules give the same answer for {trial.actual}, read as (x1, y1, x2, y2)."
        return "rules_agree", sentence
    return "not_a_move", "Return one move: (x1, y1, x2, y2), with each from 1 to 8."


def _bug_cases() -> list[tuple[Named, Named]]:
    rare = [(2, 3, 2, 7), (3, 5, 6, 2), (5, 5, 5, 5), (1, 1, 1, 2)]
    rare += [(8, 2, 3, 2), (2, 8, 2, 3), (3, 2, 8, 2), (2, 3, 2, 8)]
    suspects = [Named("bishop", bishop), Named("rook", rook), *map(_wrong_only_at, rare)]
    return [(suspect, Named("rook", rook)) for suspect in suspects]


STAYS = "lets the piece stay where it is"
KING_HUNT = BugHunt(
    "king",
    most_cases=6,
    bugs=[
        Bug("can't go diagonally", lambda *m: king(*m) and rook(*m)),
        Bug("can only go diagonally", lambda *m: king(*m) and bishop(*m)),
        Bug(STAYS, lambda *m: king(*m) or m[:2] == m[2:]),
        Bug(
            "was written without abs, and goes too far to the left or down",
            lambda x1, y1, x2, y2: x2 - x1 <= 1 and y2 - y1 <= 1 and (x1, y1) != (x2, y2),
        ),
        Bug(
            "is content if just one of its two gaps is 1",
            lambda x1, y1, x2, y2: abs(x2 - x1) == 1 or abs(y2 - y1) == 1,
        ),
    ],
)
BISHOP_HUNT = BugHunt(
    "bishop",
    most_cases=5,
    bugs=[
        Bug("knows only one diagonal", lambda *m: bishop(*m) and m[2] - m[0] == m[3] - m[1]),
        Bug("knows only one diagonal", lambda *m: bishop(*m) and m[2] - m[0] == m[1] - m[3]),
        Bug("never goes down the board", lambda *m: bishop(*m) and m[3] > m[1]),
        Bug("can't make the very longest moves", lambda *m: bishop(*m) and abs(m[2] - m[0]) < 7),
        Bug(STAYS, lambda *m: bishop(*m) or m[:2] == m[2:]),
        Bug("allows all that is not straight", lambda *m: m[0] != m[2] and m[1] != m[3]),
        Bug("allows any square of its color", lambda *m: sum(m) % 2 == 0 and m[:2] != m[2:]),
    ],
)
PAWN_HUNT = BugHunt(
    "pawn",
    most_cases=7,
    bugs=[
        Bug("treats every pawn as white", lambda *m: pawn(*m[:4], "white")),
        Bug("gives White no double step", lambda *m: pawn(*m) and m[3] - m[1] != 2),
        Bug("gives Black no double step", lambda *m: pawn(*m) and m[1] - m[3] != 2),
        Bug(
            "has to go two squares from its home rank",
            lambda *m: pawn(*m) and (m[1], m[3]) not in [(2, 3), (7, 6)],
        ),
        Bug(
            "takes the double step from anywhere",
            lambda x1, y1, x2, y2, c: (
                x1 == x2 and (y2 - y1) * (1 if c == "white" else -1) in (1, 2)
            ),
        ),
        Bug(
            "can also step backward",
            lambda *m: pawn(*m) or (m[0] == m[2] and abs(m[3] - m[1]) == 1),
        ),
        Bug("never looks at the column", lambda x1, y1, x2, y2, c: pawn(1, y1, 1, y2, c)),
    ],
)

EXERCISES = [
    KING_HUNT.exercise(
        "king_cases",
        hints=[
            "Some cases should expect True and some False. What is just beyond the king's reach?",
            "Try a straight step, a diagonal step, no step, and steps that are too long.",
        ],
    ),
    BISHOP_HUNT.exercise(
        "bishop_cases",
        hints=[
            "A move along only one diagonal says nothing about the other.",
            "For a False case, pick a square of the same color that is on neither diagonal.",
        ],
    ),
    PAWN_HUNT.exercise(
        "pawn_cases",
        hints=[
            "Imagine a wrong pawn for each edge case of lesson 4. Which case would show it?",
            "Test both colors, both lengths of step, and moves that are nearly right.",
        ],
    ),
    ck.exercise(
        "find_bug",
        cases=_bug_cases,
        hints=[
            "Four loops, one inside the other, go through every x1, y1, x2 and y2.",
            "Return the four numbers as soon as the two rules differ. Return None after the loops.",
        ],
        compare="value",
        judge=_exposes,
        explain=_bug_symptom,
    ),
]

WARM_UPS = [
    ck.exercise(
        "demand_left_move",
        cases=[(Named("rook", rook),), (Named("bishop", bishop),), (_wrong_only_at((4, 4, 1, 4)),)],
        hints=["Write assert, and then a call of rule with the four numbers."],
    ),
]
