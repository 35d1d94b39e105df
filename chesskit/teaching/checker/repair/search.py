"""Looking for one edit, or the same edit at each of its places, that makes every case pass."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import pairwise, product
from typing import Any, Literal, NamedTuple

from chesskit.teaching.checker.explain.syntax import Jump, blocks_of, is_literal, parameters_of
from chesskit.teaching.checker.explain.twin import NOT_PYTHON, Twins, compile_copy
from chesskit.teaching.checker.judge.exercise import Exercise
from chesskit.teaching.checker.judge.records import Case, Effects, Mistake, Trial
from chesskit.teaching.checker.repair import edits, line_edits
from chesskit.teaching.checker.repair.edits import Edit, Site
from chesskit.teaching.checker.repair.reasons import BARE_VALUE
from chesskit.teaching.checker.repair.vocabulary import Vocabulary
from chesskit.teaching.checker.run.budget import Limits, Stopped
from chesskit.teaching.checker.run.runner import Runner
from chesskit.teaching.checker.run.source import Definition, parse
from chesskit.teaching.isolation.guard import Refused

# The first edit that passes is the fix, so the plainest kinds come first.
KINDS = [edits.unknown_names, edits.bare_values, line_edits.rewordings, edits.operators]
KINDS += [edits.constants, edits.signs, edits.groupings, line_edits.removals, edits.names]
KINDS += [edits.targets, line_edits.endings, line_edits.moves, edits.additions, edits.swaps]
# The search is limited in steps, so that a report doesn't depend on the machine's speed.
LIMITS = Limits(steps=200_000, steps_in_all=1_000_000, memory=2**24, seconds=0.1)
# Edited code often loops forever, so its first case gets few steps. It gets fewer still if the
# learner's code was endless already.
FIRST_TRY, FIRST_TRY_AFTER_A_STOP = 40_000, 2000
# Compiling an edit and supplying input lines take time, so they are charged as steps too.
STEPS_FOR_A_CHARACTER, STEPS_FOR_A_TYPED_LINE = 2, 500
VETTING_CASES = 1000
# A check accepts the second type in place of the first, but a fix must return the right type.
LOOSE_TYPES = (bool, int), (bool, float), (int, float)
# These can run or wait forever, beyond the budget's reach. An edited os call could hit our files.
RISKY = re.compile(
    r"(?<!\.)\bcount\(|itertools\.count|\b(cycle|repeat|factorial|comb|perm|pow)\("
    r"|[Tt]hread|asyncio|concurrent|Queue|Lock|\.(wait|acquire|result)\(|\bos\.(?!path)"
)


class Repair(NamedTuple):
    before: Definition
    after: Definition
    reason: Mistake | None

    def changes(self) -> dict[int, Literal["change", "move", "add after"]]:
        """Map each line number that the fix touches to the kind of change."""
        old, new = self.before.lines, self.after.lines
        steps = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
        gone = [at for kind, a, b, _, _ in steps if kind != "equal" for at in range(a, b)]
        added = {a: new[c:d] for kind, a, _, c, d in steps if kind == "insert"}
        moved = {line.strip() for lines in added.values() for line in lines}
        if not gone:
            return {max(at, 1): "add after" for at in added}
        gone = [at for at in gone if old[at].strip() not in ("else:", "")] or gone
        return {at + 1: "move" if old[at].strip() in moved else "change" for at in gone}


def find_repair(
    exercise: Exercise,
    definitions: Sequence[Definition],
    trials: Sequence[Trial],
    lead: Trial,
    ran: Mapping[Definition, Set[int]],
) -> Repair | None:
    """Find a fix. `ran` maps each definition that may be edited to its lines that ran on `lead`."""
    if isinstance(lead.error, Refused) or any(_is_risky(each.text) for each in definitions):
        return None
    with Runner() as runner:
        try:
            bench = _Bench(exercise, definitions, trials, lead, runner)
        except NOT_PYTHON:
            return None
        if bench.passes(definitions[0], definitions[0].text, [lead.case]):
            return None  # the unedited twin passes, so it can't be trusted
        for code, group in _groups(exercise, ran, definitions[0]):
            if runner.budget.spent > LIMITS.steps_in_all:
                break
            text = code.text
            for edit in reversed(group):
                text = text[: edit.start] + edit.new + text[edit.end :]
            repair = Repair(code, replace(code, text=text), group[0].why)
            if text != code.text and not _is_risky(text) and bench.accepts(repair):
                return repair
    return None


def _groups(
    exercise: Exercise, ran: Mapping[Definition, Set[int]], main: Definition
) -> Iterator[tuple[Definition, list[Edit]]]:
    """Give each edit alone, and then the same edit made at all of its places at once."""
    function = main.node if main in ran and isinstance(main.node, ast.FunctionDef) else None
    own = parameters_of(function) if function else []
    if function and own != exercise.parameters and sorted(own) == sorted(exercise.parameters):
        first, *_, last = map(main.span, function.args.args)
        yield main, [Edit(first[0], last[1], ", ".join(exercise.parameters))]
    sites = {code: list(_sites(code, exercise.source or "")) for code in ran}
    for kind, code in product(KINDS, ran):
        alike: dict[object, dict[int, Edit]] = defaultdict(dict)
        for site in sites[code]:
            # Only code that ran can be at fault, but a statement that didn't may need to move.
            may_help = site.node.lineno in ran[code] or isinstance(site.node, ast.stmt)
            for edit in dict.fromkeys(kind(site)):
                if may_help:
                    yield code, [edit]
                alike[edit.kind or (code.text[edit.start : edit.end], edit.new)][edit.start] = edit
        for group in (sorted(each.values()) for each in alike.values() if len(each) > 1):
            if all(one.end <= next_one.start for one, next_one in pairwise(group)):
                yield code, group
    if function and (test := exercise.first_refusal(own)):
        yield main, [line_edits.new_guard(main, function, test)]


def _sites(code: Definition, solution: str) -> Iterator[Site]:
    for function in code.node.body if isinstance(code.node, ast.ClassDef) else [code.node]:
        words = Vocabulary(code, function, solution)
        for parent in ast.walk(function):
            for node in ast.iter_child_nodes(parent):
                if isinstance(node, ast.expr | ast.stmt):
                    yield Site(code, words, node, parent)


class _Bench:
    """Tries edited versions of a definition on a twin, so the learner's code is never touched."""

    def __init__(
        self,
        exercise: Exercise,
        definitions: Sequence[Definition],
        trials: Sequence[Trial],
        lead: Trial,
        runner: Runner,
    ) -> None:
        self._exercise, self._runner = exercise, runner
        self._codes = {definition: compile_copy(definition) for definition in definitions}
        self._twins = Twins(definitions, {}, may_share=False)
        self._first_try = FIRST_TRY_AFTER_A_STOP if isinstance(lead.error, Stopped) else FIRST_TRY
        self._earlier = [lead, *trials[:: len(trials) // 40 + 1]]
        # Interleaving the cases rejects a wrong edit sooner. Those that expect True go first,
        # because a move rule has few of them.
        cases = [case for start in range(97) for case in exercise.key.cases[start::97]]
        rare = [case for case in cases if case.expected is True][:100]
        wrong = [trial.case for trial in trials if not trial.passed]
        self._cases = [lead.case, *wrong[:: len(wrong) // 20 + 1], *rare, *cases]
        self._solution = ast.dump(parse(exercise.source or ""))

    def accepts(self, repair: Repair) -> bool:
        code, text, hidden = repair.before, repair.after.text, self._exercise.hidden
        return (
            self.passes(code, text, self._cases[:VETTING_CASES])
            and not _has_dead_code(repair.after)
            # A fix of `x == 1 or 2` keeps the learner's values, even if one isn't needed.
            and (repair.reason == BARE_VALUE or not self._leaves_a_part_idle(repair))
            and self.passes(code, text, self._cases[VETTING_CASES:])
            and (not hidden or self.passes(code, text, hidden.key.cases, hidden))
        )

    def passes(
        self, code: Definition, text: str, cases: list[Case], exercise: Exercise | None = None
    ) -> bool:
        for trial in self._trials(code, text, cases, exercise or self._exercise):
            right = trial.expected.value if type(trial.expected) is Effects else trial.expected
            if not trial.passed or trial.remark or (type(right), trial.value_type) in LOOSE_TYPES:
                if not exercise and trial.case is not cases[0]:
                    self._cases.insert(1, trial.case)  # try it early on the next edit
                return False
        return True

    def _leaves_a_part_idle(self, repair: Repair) -> bool:
        """Whether the fixed code would pass without one of its conditions or assignments.

        Such a fix passes by accident. A part is excused if the solution has it too, or if it was
        just as needless before the fix.
        """
        code, cases = repair.before, self._cases[:VETTING_CASES]
        before = {
            (ast.dump(node), new): text
            for node, new, text in _without_each_part(code)
            if isinstance(node, ast.expr) or is_literal(node.value)
        }
        for node, new, simpler in _without_each_part(repair.after):
            old = before.get((ast.dump(node), new))
            if ast.dump(node) in self._solution or (old and not self._changes_an_answer(code, old)):
                continue
            if self.passes(code, simpler, cases):
                return True
        return False

    def _changes_an_answer(self, code: Definition, text: str) -> bool:
        trials = self._trials(code, text, [t.case for t in self._earlier], self._exercise)
        pairs = zip(trials, self._earlier, strict=False)
        return any(a.actual != b.actual or type(a.error) is not type(b.error) for a, b in pairs)

    def _trials(
        self, code: Definition, text: str, cases: Sequence[Case], exercise: Exercise
    ) -> Iterator[Trial]:
        runner, budget = self._runner, self._runner.budget
        runner.rest()
        budget.spent += STEPS_FOR_A_CHARACTER * len(text)
        budget.limits = LIMITS._replace(steps=self._first_try)
        try:
            codes = self._codes | {code: compile_copy(code, text)}
        except NOT_PYTHON:
            codes = {}
        twin, _ = runner.call(self._twins.make, [list(codes.values())])  # None if it can't be made
        for case in cases:
            budget.spent += STEPS_FOR_A_TYPED_LINE * len(case.typed)
            before = budget.spent
            trial = exercise.attempt(runner, twin, case)
            if isinstance(trial.error, Stopped) and budget.spent - before < budget.limits.steps:
                budget.spent += LIMITS.steps  # it ran out of time or memory, so charge it in full
            yield trial
            budget.limits = LIMITS


def _has_dead_code(code: Definition) -> bool:
    """Whether it has a constant condition, or a line that can't be reached."""
    inner = (each for block in blocks_of(code.node, nested=True) for each in block[:-1])
    is_cut_off = any(isinstance(each, Jump) for each in inner)
    return is_cut_off or any(map(is_literal, _conditions(code.node)))


def _without_each_part(code: Definition) -> Iterator[tuple[Any, str, str]]:
    """Disable each condition and assignment in turn. Yield (node, replacement, new code)."""
    nodes, conditions = list(ast.walk(code.node)), list(_conditions(code.node))
    # Learners often end with an `elif` where `else` would do, so that test may be redundant.
    ifs = [node for node in nodes if isinstance(node, ast.If)]
    last_tests = [b.test for a in ifs for b in ifs if _is_below(b, a) and not b.orelse]
    parts: list[tuple[ast.AST, str]] = [(each, "False") for each in conditions]
    parts += [(each, "True") for each in conditions if each not in last_tests]
    parts += [(node, "pass") for node in nodes if isinstance(node, ast.Assign | ast.AugAssign)]
    for node, new in parts:
        start, end = code.span(node)
        yield node, new, code.text[:start] + new + code.text[end:]


def _conditions(function: ast.AST) -> Iterator[ast.expr]:
    for node in ast.walk(function):
        if isinstance(node, ast.BoolOp):
            yield from node.values
        elif isinstance(node, ast.If | ast.IfExp):
            yield node.test
        elif isinstance(node, ast.comprehension):
            yield from node.ifs


def _is_below(lower: ast.If, upper: ast.If) -> bool:
    return upper.lineno < lower.lineno and upper.col_offset == lower.col_offset


def _is_risky(code: str) -> bool:
    """Tell whether editing this code could do harm, or make one endless step that we can't stop."""
    with suppress(*NOT_PYTHON):
        for node in ast.walk(parse(code)) if re.search(r"\*\*|<<", code) else ():
            match node:
                case ast.BinOp(_, op, power) | ast.AugAssign(_, op, power):
                    is_small = re.fullmatch(r"[\d.]{1,3}", ast.unparse(power))
                    if isinstance(op, ast.Pow | ast.LShift) and not is_small:
                        return True
    return bool(RISKY.search(code))
