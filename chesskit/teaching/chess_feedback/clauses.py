"""A small board for each clause of a move rule: the squares that it lets through."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from chesskit.drawing.diagram import Diagram, comparison_marks
from chesskit.rules.squares import Square
from chesskit.teaching.checker.explain.decision import Decision, Suspect, decide
from chesskit.teaching.checker.explain.recording import Recorder, Step
from chesskit.teaching.checker.explain.replay import Run, replay
from chesskit.teaching.checker.explain.syntax import Loop
from chesskit.teaching.checker.judge.exercise import Exercise
from chesskit.teaching.checker.judge.records import Clause, Trial
from chesskit.teaching.checker.run.source import Definition
from chesskit.teaching.chess_feedback.rule_faults import Question, pieces_of
from chesskit.wording import listing, plural, shorten

MOST_CLAUSES = 6
MOST_STEPS = 400  # for each target


class Part(NamedTuple):
    definition: Definition
    node: Any
    is_negated: bool = False  # it decides by being false, as for an `else`


def clause_boards(
    rule: Exercise,
    definitions: Sequence[Definition],
    asked: Question,
    here: Sequence[tuple[Square, Trial]],
    suspect: Suspect,
) -> list[Clause]:
    """Make a board for each clause, over all the piece's targets. Empty if there is one clause."""
    if any(isinstance(node, Loop) for node in ast.walk(definitions[0].node)):
        return []  # a loop's conditions are about single iterations, and not about the move
    recorder = Recorder(definitions, MOST_STEPS)
    runs = replay(rule, recorder, [trial for _, trial in here])
    further: list[Run] = []
    allowed: dict[Part, set[Square]] = defaultdict(set)
    refused: dict[Part | None, set[Square]] = defaultdict(set)
    right = {target for target, trial in here if trial.expected}
    for (target, trial), run in zip(here, runs, strict=True):
        if not run.is_whole or trial.actual not in (True, False, None):
            return []
        decision = decide(run.last_call, suspect).clause
        if trial.actual:
            part = _part(decision, says_yes=True)
            allowed[part].add(target)
            # Python stops at the first clause that says yes, but a later one may say so too.
            recorder.silenced.clear()
            while decision.is_choice and not part.is_negated and part.node not in recorder.silenced:
                recorder.silenced.add(part.node)
                [again] = replay(rule, recorder, [trial])
                if again.is_whole:
                    further.append(again)
                    decision = decide(again.last_call, suspect).clause
                    part = _part(decision, says_yes=True)
                    if isinstance(part.node, ast.expr) and not part.is_negated:
                        allowed[part].add(target)
        elif trial.expected:
            is_guard = decision.is_choice and isinstance(decision.step.node, ast.If)
            refused[_part(decision, says_yes=False) if is_guard else None].add(target)
    for part in _never_true(runs + further):
        if not any(used.node in ast.walk(part.node) for used in allowed):
            allowed[part] = set()
    in_order = sorted(allowed, key=lambda part: part.node.col_offset)
    clauses = [_lets_through(part, allowed[part], right, asked) for part in in_order]
    clauses += [_leaves_out(part, squares, asked) for part, squares in refused.items()]
    if sum(clause.line is not None for clause in clauses) < 2:
        return []
    kept = sorted(clauses, key=lambda clause: not clause.is_wrong)[:MOST_CLAUSES]
    return sorted(kept, key=lambda c: (c.line is None, c.line or 0, clauses.index(c)))


def _part(decision: Decision, says_yes: bool) -> Part:
    step, node = decision.step, decision.part or decision.step.node
    if isinstance(node, ast.Constant) and getattr(step.node, "value", None) is node:
        node = step.node  # `return True` says more than `True`
    is_negated = says_yes and step.truth_of(node) is False
    return Part(step.call.definition, node, is_negated)


def _never_true(runs: Sequence[Run]) -> Iterator[Part]:
    """Find the clauses that could let a move through, but were false for every target."""
    was_true: dict[Part, bool] = defaultdict(bool)
    for run in runs:
        for step in run.last_call.steps:
            for node in _ways_to_say_yes(step):
                if node in step.values:
                    was_true[Part(step.call.definition, node)] |= bool(step.truth_of(node))
    return (part for part in was_true if not was_true[part])


def _ways_to_say_yes(step: Step) -> list[ast.expr]:
    match step.node:
        case ast.If(ast.BoolOp(ast.Or(), ways), [ast.Return(ast.Constant(True))]):
            return ways
        case ast.If(test, [ast.Return(ast.Constant(True))]):
            return [test]
        case ast.Return(ast.BoolOp(ast.Or(), ways)) | ast.BoolOp(ast.Or(), ways):
            return ways
    return []


def _lets_through(part: Part, squares: set[Square], right: set[Square], asked: Question) -> Clause:
    good, bad = squares & right, squares - right
    counts = [plural(len(good), "right move")] * bool(good)
    counts += [f"{plural(len(bad), 'wrong one' if good else 'wrong move')}{_some(bad)}"] * bool(bad)
    summary = f"lets through {listing(counts)}" if counts else "lets nothing through"
    marks = comparison_marks(asked.start, good, squares)
    return _clause(part, summary, Diagram(pieces_of(asked), marks=marks), bool(bad))


def _leaves_out(part: Part | None, squares: set[Square], asked: Question) -> Clause:
    diagram = Diagram(pieces_of(asked), marks=comparison_marks(asked.start, squares, set()))
    moves = f"{plural(len(squares), 'right move')}{_some(squares)}"
    if part is None:
        return Clause("missed by every part", None, moves, diagram, True)
    return _clause(part, f"refuses {moves}", diagram, True)


def _some(squares: set[Square]) -> str:
    return f" ({', '.join(map(str, sorted(squares)))})" if len(squares) <= 4 else ""


def _clause(part: Part, summary: str, diagram: Diagram, is_wrong: bool) -> Clause:
    code = shorten(" ".join(part.definition.text_of(part.node).split()), 70)
    line = part.definition.place(part.node.lineno).line
    return Clause(f"not ({code})" if part.is_negated else code, line, summary, diagram, is_wrong)
