"""An exercise that asks "may this piece go there?"."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from chesskit.rules.names import parse_placed
from chesskit.rules.pieces import Piece
from chesskit.rules.squares import parse_square
from chesskit.teaching.checker.judge.exercise import Exercise
from chesskit.teaching.checker.judge.records import Case, Clause, Finding, Picture, Trial
from chesskit.teaching.checker.judge.symptoms import commonest_symptom, example_of
from chesskit.teaching.checker.run.runner import Function
from chesskit.teaching.checker.run.source import Definition
from chesskit.teaching.chess_feedback.clauses import clause_boards
from chesskit.teaching.chess_feedback.rule_faults import (
    ALSO_STAYS_PUT,
    STAYS_PUT,
    Question,
    Ruling,
    describe_rule,
    rule_diagram,
)

_placed = cache(parse_placed)  # thousands of cases name the same few pieces


@dataclass(eq=False, repr=False, kw_only=True)
class MoveRule(Exercise):
    move: Callable[..., Any]  # from a case's arguments to a Question, or to a piece and a target

    def question(self, case: Case) -> Question:
        asked = self.move(*case.arguments)
        if isinstance(asked, Question):
            return asked
        piece, target = asked
        return Question(*_placed(piece), parse_square(target))

    @cached_property
    def questions(self) -> list[Question]:
        return [self.question(case) for case in self.key.cases]

    def setting_of(self, case: Case) -> list[str]:
        asked = self.question(case)
        on_board = asked.start.on_board and asked.target.on_board
        return [f"That is the move from {asked}." if on_board else "", *super().setting_of(case)]

    def find_fault(self, trials: list[Trial]) -> Finding:
        pairs = list(zip(self.questions, trials, strict=True))
        wrong = [(asked, trial) for asked, trial in pairs if not trial.passed]
        moving = [(asked, trial) for asked, trial in wrong if asked.start != asked.target]
        if wrong[0][0].board is None:
            first, _ = (moving or wrong)[0]
            lead, mistake, behavior, aside = describe_rule(self._rulings_on(first.piece, trials))
            trial = next(trial for asked, trial in wrong if asked is lead.question)
        else:
            trial, mistake = commonest_symptom(self, trials, [t for _, t in moving or wrong])
            stays = any(trial.actual and asked.start == asked.target for asked, trial in wrong)
            mistake = mistake if moving or not stays else STAYS_PUT
            behavior, aside = "", ALSO_STAYS_PUT if stays and moving else ""
        pictures = self.pictures_of(trial, trials)
        return Finding(trial, example_of(self, trial), mistake, pictures, behavior, aside)

    def _rulings_on(self, piece: Piece | None, trials: Sequence[Trial]) -> list[Ruling]:
        pairs = zip(self.questions, trials, strict=True)
        return [Ruling(q, trial.expected, trial.actual) for q, trial in pairs if q.piece is piece]

    def pictures_of(self, trial: Trial, trials: Sequence[Trial]) -> Sequence[Picture]:
        asked = self.question(trial.case)
        return [Picture(rule_diagram(asked, self._rulings_on(asked.piece, trials)))]

    def remark_on(self, trial: Trial) -> str:
        move = self.question(trial.case)
        return f"this let {move} through" if trial.actual else f"this refused {move}"

    def clauses(
        self, code: Sequence[Definition], trials: Sequence[Trial], lead: Trial, suspect: Function
    ) -> tuple[str, Sequence[Clause]]:
        asked = self.question(lead.case)
        if asked.board is not None or not asked.is_a_move:
            return "", ()  # a test may be missing, and then no clause is at fault
        pairs = zip(self.questions, trials, strict=True)
        beside = [(q.target, t) for q, t in pairs if q.is_beside(asked) and q.target.on_board]
        title = f"What each part of your rule does, from {asked.start}:"
        return title, clause_boards(self, code, asked, beside, suspect)

    def first_refusal(self, parameters: list[str]) -> str | None:
        """Give the test for staying put, which many move rules lack."""
        ends_with_color = isinstance(self.key.cases[0].arguments[-1], str)
        match parameters[: -1 if ends_with_color else None]:
            case [*_, a, b, c, d]:
                return f"{a} == {c} and {b} == {d}"
        return None
